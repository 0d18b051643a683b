// A new room.

import { checkPlayerCount, choose, type Wish } from './choice.ts';
import { listingOf } from './listing.ts';
import { OVERLOADED } from './load.ts';
import { addBot, DEFAULT_STRENGTH } from './members.ts';
import type { Choice, Hall, Room } from './model.ts';
import { OverLimit } from './over-limit.ts';
import { recordOf } from './record.ts';
import { closeRoom } from './room.ts';
import { SLOTS } from './scheduler.ts';
import { hashSecret, labelOf, newRoomCode, newToken } from './secrets.ts';
import { beginMatch } from './staging.ts';

export interface RoomWish extends Wish {
  readonly seed?: number;
  readonly bots?: number;
  readonly public?: boolean;
  readonly start?: boolean;
}

export function checkRoomsOfAddress({ services }: Hall, count: number): void {
  if (count < services.limits.maxPerAddress) return;
  throw new OverLimit(
    'Your address has too many rooms open. The host can raise --max-per-address.',
    'address',
  );
}

export function checkLimits(hall: Hall, address: string): void {
  const { rooms } = hall;
  const { limits, isOverloaded } = hall.services;
  if (isOverloaded()) throw new OverLimit(`${OVERLOADED} Try again in a minute.`, 'server');
  if (rooms.size >= limits.maxRooms) {
    throw new OverLimit(
      `This server is full, at ${limits.maxRooms} rooms. Its host can raise --max-rooms.`,
      'server',
    );
  }
  checkRoomsOfAddress(hall, [...rooms.values()].filter((room) => room.creatorAddress === address).length);
}

function emptiestSlot({ rooms }: Hall): number {
  const counts = new Array<number>(SLOTS).fill(0);
  for (const { slot } of rooms.values()) counts[slot]++;
  return counts.indexOf(Math.min(...counts));
}

export function createRoom(
  hall: Hall,
  given: Pick<Room, 'code' | 'leaseEpoch' | 'hostTokenHash' | 'creatorAddress'>,
  choice: Choice,
): Room {
  return {
    ...given,
    services: hall.services,
    slot: emptiestSlot(hall),
    isPublic: false,
    choice,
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
    chores: Promise.resolve(),
    choreCount: 0,
    hasNews: true,
    tendedAtMs: -Infinity,
    occupiedAtMs: hall.services.nowMs(),
    hasBeenOccupied: false,
    awaitsPeople: false,
    isClosed: false,
  };
}

/** Whoever asks will want a seat, unless the match starts without them. With no word of bots, so will a friend. */
function expectedPlayers({ bots, start }: RoomWish): number {
  if (bots === undefined) return 2;
  return start ? Math.max(1, bots) : bots + 1;
}

/** With several nodes the room only goes into the database, from where its node loads it. */
export async function openRoom(
  hall: Hall,
  wish: RoomWish,
  creatorAddress: string,
): Promise<{ room: Room; hostToken: string }> {
  const { services } = hall;
  const { bots = 0, start = false } = wish;
  const choice = await choose(services, wish, expectedPlayers(wish));
  checkPlayerCount(choice, bots);
  if (!hall.cluster) checkLimits(hall, creatorAddress);
  const hostToken = newToken(services);
  const room = createRoom(
    hall,
    { code: newRoomCode(services), leaseEpoch: 0, hostTokenHash: hashSecret(hostToken), creatorAddress },
    choice,
  );
  Object.assign(room, { isPublic: wish.public ?? false, seed: wish.seed });
  for (let count = 0; count < bots; count++) addBot(room, DEFAULT_STRENGTH);
  const { code, leaseEpoch } = room;
  if (!hall.cluster) hall.rooms.set(code, room);
  else
    await hall.cluster.create(
      { code, leaseEpoch, record: recordOf(room, start), listing: listingOf(room) },
      creatorAddress,
    );
  services.log.info(
    { room: labelOf(room), mode: choice.mode.rules.name, rooms: hall.rooms.size },
    'A room opened',
  );
  try {
    if (start && !hall.cluster) await beginMatch(room);
  } catch (error) {
    closeRoom(room, 'closed');
    hall.rooms.delete(room.code);
    throw error;
  }
  return { room, hostToken };
}
