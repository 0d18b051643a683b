// All the rooms of a server: opening them, ticking them, and closing them.
import { BadInput } from '../../shared/world/bad-input.ts';
import { checkPlayerCount, choose, type Wish } from './choice.ts';
import { sayGoodbye } from './connection.ts';
import { tendConnection } from './gate.ts';
import { beginMatch } from './match.ts';
import { addBot, DEFAULT_STRENGTH } from './members.ts';
import type { Choice, Hall, Room, Services } from './model.ts';
import { endForFault, tickRoom } from './room.ts';
import { SLOTS, startScheduler, type Timer } from './scheduler.ts';
import { newRoomCode, newToken } from './secrets.ts';

/** A request that is fine in itself, and for which there is no room now. */
export class OverLimit extends BadInput {
  constructor(
    message: string,
    readonly scope: 'server' | 'address',
  ) {
    super(message);
  }
}

export interface RoomWish extends Wish {
  readonly seed?: number;
  readonly bots?: number;
  readonly public?: boolean;
  readonly start?: boolean;
}

export function createHall(services: Services): Hall {
  return { services, rooms: new Map(), connections: new Set() };
}

function checkLimits({ rooms, services: { limits } }: Hall, address: string): void {
  if (rooms.size >= limits.maxRooms) {
    throw new OverLimit(
      `This server is full, at ${limits.maxRooms} rooms. Its host can raise --max-rooms.`,
      'server',
    );
  }
  if ([...rooms.values()].filter((room) => room.creatorAddress === address).length >= limits.maxPerAddress) {
    throw new OverLimit(
      'Your address has too many rooms open. The host can raise --max-per-address.',
      'address',
    );
  }
}

function emptiestSlot({ rooms }: Hall): number {
  const counts = new Array<number>(SLOTS).fill(0);
  for (const { slot } of rooms.values()) counts[slot]++;
  return counts.indexOf(Math.min(...counts));
}

function createRoom(hall: Hall, choice: Choice, wish: RoomWish, creatorAddress: string): Room {
  const { services } = hall;
  return {
    code: newRoomCode(services),
    hostToken: newToken(services),
    services,
    creatorAddress,
    slot: emptiestSlot(hall),
    isPublic: wish.public ?? false,
    choice,
    seed: wish.seed,
    phase: 'lobby',
    members: [],
    host: null,
    nextMemberId: 0,
    epoch: 0,
    match: null,
    result: null,
    chores: Promise.resolve(),
    choreCount: 0,
    hasNews: false,
    occupiedAtMs: services.nowMs(),
    isClosed: false,
  };
}

/** Whoever asks will want a seat, unless the match starts without them. With no word of bots, so will a friend. */
function expectedPlayers({ bots, start }: RoomWish): number {
  if (bots === undefined) return 2;
  return start ? Math.max(1, bots) : bots + 1;
}

export async function openRoom(hall: Hall, wish: RoomWish, address: string): Promise<Room> {
  const { bots = 0, start = false } = wish;
  const choice = await choose(hall.services.findMap, wish, expectedPlayers(wish));
  checkPlayerCount(choice, bots);
  checkLimits(hall, address);
  const room = createRoom(hall, choice, wish, address);
  for (let count = 0; count < bots; count++) addBot(room, DEFAULT_STRENGTH);
  hall.rooms.set(room.code, room);
  try {
    if (start) await beginMatch(room);
  } catch (error) {
    hall.rooms.delete(room.code);
    throw error;
  }
  return room;
}

function tickSlot({ rooms, services }: Hall, slot: number, deadlineMs: number): void {
  for (const room of rooms.values()) {
    if (room.slot !== slot) continue;
    const nowMs = services.nowMs();
    services.meter.lateness(nowMs - deadlineMs);
    try {
      if (!room.isClosed) tickRoom(room, nowMs);
    } catch (error) {
      endForFault(room, error);
    }
    if (room.isClosed) rooms.delete(room.code);
  }
}

/** Starts the clock. Returns a function that stops it and says goodbye to everyone. */
export function runHall(hall: Hall, timer: Timer): () => void {
  const { services, rooms, connections } = hall;
  let busyMs = 0;
  const stop = startScheduler(timer, {
    isInUse: (slot) => rooms.size > SLOTS || [...rooms.values()].some((room) => room.slot === slot),
    run(slot, deadlineMs) {
      const startMs = services.nowMs();
      if (slot === 0) {
        services.meter.frame(busyMs);
        busyMs = 0;
        for (const connection of connections) tendConnection(hall, connection, startMs);
      }
      tickSlot(hall, slot, deadlineMs);
      busyMs += services.nowMs() - startMs;
    },
  });
  return () => {
    stop();
    for (const connection of connections) sayGoodbye(services, connection, 'shutdown');
  };
}
