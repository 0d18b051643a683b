// Opening a new room.
import type { Strength } from '../../shared/engine/mode/mode.ts';
import { checkPlayerCount, type MatchConfig, type MatchRequest, resolveConfig } from '../matches/config.ts';
import { SLOTS } from '../matches/scheduler.ts';
import { hashSecret, labelOf, newRoomCode, newToken } from '../store/secrets.ts';
import { checkLimits, checkPublicRoom } from './limits.ts';
import { beginMatch } from './match-lifecycle.ts';
import { recordOf } from './record.ts';
import type { RoomRegistry } from './registry.ts';
import { closeRoom, type Room } from './room.ts';
import { addBot } from './seats.ts';
import { listingOf } from './storage.ts';
import { createUsage } from './usage.ts';

interface RoomRequest extends MatchRequest {
  readonly seed?: number;
  readonly bots?: number;
  readonly strength?: Strength;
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
  identity: Pick<Room, 'code' | 'leaseEpoch' | 'hostTokenHash' | 'creatorAddress'>,
  config: MatchConfig,
  creator = hashSecret(identity.creatorAddress),
): Room {
  return {
    ...identity,
    services: registry.services,
    usage: createUsage(creator),
    slot: emptiestSlot(registry),
    isPublic: false,
    config,
    isLocked: false,
    rotation: 'turns',
    cup: null,
    startsAtMs: null,
    seed: undefined,
    state: { phase: 'lobby' },
    members: [],
    absent: [],
    queue: [],
    host: null,
    chosenHost: undefined,
    bans: [],
    chat: [],
    nextMemberId: 0,
    epoch: 0,
    savedWorlds: {},
    isUnsaved: false,
    hostRequests: Promise.resolve(),
    pendingHostRequests: 0,
    isDirty: true,
    presenceCheckedAtMs: -Infinity,
    occupiedAtMs: registry.services.nowMs(),
    hasBeenOccupied: false,
    isClosed: false,
    isAsleep: false,
  };
}

/** Returns a room with a new code, which nothing knows of yet, and the token that makes someone its host. */
export function createNewRoom(
  registry: RoomRegistry,
  config: MatchConfig,
  creatorAddress: string,
): { room: Room; hostToken: string } {
  const hostToken = newToken(registry.services);
  const code = newRoomCode(registry.services);
  const identity = { code, leaseEpoch: 0, hostTokenHash: hashSecret(hostToken), creatorAddress };
  return { room: createRoom(registry, identity, config), hostToken };
}

/** Whoever asks will want a seat, unless the match starts at once. If no bots are named, a friend is expected. */
function expectedPlayers({ bots, start }: RoomRequest): number {
  if (bots === undefined) return 2;
  return start ? Math.max(1, bots) : bots + 1;
}

/** With several nodes the room only goes into the database, from where its node loads it. */
export async function openRoom(
  registry: RoomRegistry,
  request: RoomRequest,
  address: string,
): Promise<{ room: Room; hostToken: string }> {
  const { services, rooms, cluster } = registry;
  const { bots = 0, start = false } = request;
  checkPublicRoom(services.limits, request);
  const config = await resolveConfig(services, request, expectedPlayers(request));
  checkPlayerCount(config, bots);
  if (!cluster) checkLimits(registry, address);
  const { room, hostToken } = createNewRoom(registry, config, address);
  const lease = { code: room.code, leaseEpoch: room.leaseEpoch };
  Object.assign(room, { isPublic: request.public ?? false, seed: request.seed });
  for (let count = 0; count < bots; count++) addBot(room, request.strength);
  if (!cluster) rooms.set(room.code, room);
  else await cluster.create({ ...lease, record: recordOf(room, start), listing: listingOf(room) }, address);
  const mode = config.mode.rules.name;
  services.log.info({ room: labelOf(room), mode, rooms: rooms.size }, 'A room opened');
  try {
    if (start && !cluster) await beginMatch(room);
  } catch (error) {
    closeRoom(room, 'closed');
    rooms.delete(room.code);
    throw error;
  }
  return { room, hostToken };
}
