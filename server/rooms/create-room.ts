// A new room.

import { checkPlayerCount, type MatchConfig, type MatchRequest, resolveConfig } from '../matches/config.ts';
import { SLOTS } from '../matches/scheduler.ts';
import { checkLimits } from './limits.ts';
import { beginMatch } from './match-lifecycle.ts';
import { addBot, DEFAULT_STRENGTH } from './members.ts';
import { listingOf, recordOf } from './record.ts';
import type { RoomRegistry } from './registry.ts';
import { closeRoom, type Room } from './room.ts';
import { hashSecret, labelOf, newRoomCode, newToken } from '../store/secrets.ts';

export interface RoomRequest extends MatchRequest {
  readonly seed?: number;
  readonly bots?: number;
  readonly public?: boolean;
  readonly start?: boolean;
}

function emptiestSlot({ rooms }: RoomRegistry): number {
  const counts = new Array<number>(SLOTS).fill(0);
  for (const { slot } of rooms.values()) counts[slot]++;
  return counts.indexOf(Math.min(...counts));
}

export function createRoom(
  registry: RoomRegistry,
  given: Pick<Room, 'code' | 'leaseEpoch' | 'hostTokenHash' | 'creatorAddress'>,
  config: MatchConfig,
): Room {
  return {
    ...given,
    services: registry.services,
    slot: emptiestSlot(registry),
    isPublic: false,
    config,
    playlist: null,
    seed: undefined,
    phase: 'lobby',
    members: [],
    host: null,
    nextMemberId: 0,
    epoch: 0,
    match: null,
    result: null,
    replayId: undefined,
    savedWorlds: {},
    hostRequests: Promise.resolve(),
    pendingHostRequests: 0,
    isDirty: true,
    presenceCheckedAtMs: -Infinity,
    occupiedAtMs: registry.services.nowMs(),
    hasBeenOccupied: false,
    awaitsPeople: false,
    isClosed: false,
  };
}

/** Whoever asks will want a seat, unless the match starts without them. With no word of bots, so will a friend. */
function expectedPlayers({ bots, start }: RoomRequest): number {
  if (bots === undefined) return 2;
  return start ? Math.max(1, bots) : bots + 1;
}

/** With several nodes the room only goes into the database, from where its node loads it. */
export async function openRoom(
  registry: RoomRegistry,
  wish: RoomRequest,
  creatorAddress: string,
): Promise<{ room: Room; hostToken: string }> {
  const { services } = registry;
  const { bots = 0, start = false } = wish;
  const config = await resolveConfig(services, wish, expectedPlayers(wish));
  checkPlayerCount(config, bots);
  if (!registry.cluster) checkLimits(registry, creatorAddress);
  const hostToken = newToken(services);
  const room = createRoom(
    registry,
    { code: newRoomCode(services), leaseEpoch: 0, hostTokenHash: hashSecret(hostToken), creatorAddress },
    config,
  );
  Object.assign(room, { isPublic: wish.public ?? false, seed: wish.seed });
  for (let count = 0; count < bots; count++) addBot(room, DEFAULT_STRENGTH);
  const { code, leaseEpoch } = room;
  if (!registry.cluster) registry.rooms.set(code, room);
  else
    await registry.cluster.create(
      { code, leaseEpoch, record: recordOf(room, start), listing: listingOf(room) },
      creatorAddress,
    );
  services.log.info(
    { room: labelOf(room), mode: config.mode.rules.name, rooms: registry.rooms.size },
    'A room opened',
  );
  try {
    if (start && !registry.cluster) await beginMatch(room);
  } catch (error) {
    closeRoom(room, 'closed');
    registry.rooms.delete(room.code);
    throw error;
  }
  return { room, hostToken };
}
