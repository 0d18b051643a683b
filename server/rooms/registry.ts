// All the rooms of a server, and the clock that ticks them.

import type { GameMap } from '../../shared/engine/maps/map.ts';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import type { Meter } from '../matches/match.ts';
import { SLOTS, startScheduler, type Timer } from '../matches/scheduler.ts';
import type { WorldWorkers } from '../matches/world-workers.ts';
import type { Ban } from '../store/bans.ts';
import type { Logger } from '../store/errors.ts';
import type { StoredRoom } from '../store/rooms.ts';
import { flush, flushIfDue, type WriteQueue } from '../store/write-queue.ts';
import { checkLiveness } from './admission.ts';
import { type CloseReason, type Connection, disconnect } from './connection.ts';
import { OVERLOADED, type ServerLimits } from './limits.ts';
import { saveMatch } from './match-lifecycle.ts';
import { removeMember } from './members.ts';
import { queueRecord } from './record.ts';
import { closeForFault, closeRoom, publishRoom, type Room, tickRoom } from './room.ts';

export function createRegistry(services: RoomServices): RoomRegistry {
  return {
    services,
    cluster: null,
    rooms: new Map(),
    connections: new Set(),
    bans: new Map(),
    loading: new Map(),
    restoreFailures: new Map(),
  };
}

/** What its operator should know of, if anything. */
export function healthProblemOf({
  cluster,
  services: { writeQueue, isOverloaded },
}: RoomRegistry): string | undefined {
  if (writeQueue.failure) return `Saving fails: ${writeQueue.failure}`;
  return cluster?.trouble() ?? (isOverloaded() ? OVERLOADED : undefined);
}

function runGuarded(room: Room, work: () => void): void {
  try {
    if (!room.isClosed) work();
  } catch (error) {
    closeForFault(room, error);
  }
}

/** All its rooms step before any sends: writing to sockets pushes the simulation out of the processor's caches. */
function tickSlot({ rooms, services }: RoomRegistry, slot: number, deadlineMs: number): void {
  const due: Room[] = [];
  for (const room of rooms.values()) if (room.slot === slot) due.push(room);
  for (const room of due) {
    const nowMs = services.nowMs();
    services.meter.lateness(nowMs - deadlineMs);
    runGuarded(room, () => tickRoom(room, nowMs));
  }
  for (const room of due) {
    runGuarded(room, () => publishRoom(room));
    if (room.isClosed) rooms.delete(room.code);
  }
}

/** Starts the clock. Returns a function that stops it and says goodbye to everyone. */
export function startTicking(registry: RoomRegistry, timer: Timer): () => void {
  const { services, rooms, connections } = registry;
  let busyMs = 0;
  const stop = startScheduler(timer, {
    isInUse: (slot) => rooms.size > SLOTS || [...rooms.values()].some((room) => room.slot === slot),
    run(slot, deadlineMs) {
      const startMs = services.nowMs();
      if (slot === 0) {
        services.meter.frame(busyMs);
        busyMs = 0;
        for (const connection of connections) checkLiveness(registry, connection, startMs);
        flushIfDue(services.writeQueue, startMs);
      }
      tickSlot(registry, slot, deadlineMs);
      busyMs += services.nowMs() - startMs;
    },
  });
  return () => {
    stop();
    const reason = registry.cluster?.nodes().some(({ isSelf }) => !isSelf) ? 'moved' : 'shutdown';
    for (const connection of connections) disconnect(services, connection, reason);
  };
}

async function saveRoom(room: Room): Promise<void> {
  queueRecord(room);
  if (room.match && !room.match.recording.isEnded && !room.isClosed) await saveMatch(room, room.match);
}

/**
 * After the clock has stopped. The commands are stored first, which is quick and enough to come back at
 * this very tick. The whole state follows, which newer rules can resume too.
 */
export async function saveRooms({ rooms, services: { writeQueue } }: RoomRegistry): Promise<void> {
  const saving = Promise.all([...rooms.values()].map(saveRoom));
  await flush(writeQueue);
  await saving;
  await flush(writeQueue);
}

export interface RoomServices {
  /** The first is the default. */
  readonly modes: readonly Mode[];
  nowMs(): number;
  /** Unguessable: 32 random bits. */
  randomWord(): number;
  findMap(id: string, mustWait?: boolean): Promise<GameMap | undefined>;
  readonly workers: WorldWorkers;
  readonly writeQueue: WriteQueue;
  /** The rooms that hold a vast world, or are loading one. */
  readonly loadedWorlds: Set<Room>;
  readonly limits: ServerLimits;
  isOverloaded(): boolean;
  readonly ticksPerSnapshot: number;
  readonly log: Logger;
  readonly meter: Meter;
}

/** What a hall needs of the nodes that share its database. */
export interface Cluster {
  nodes(): { readonly url: string; readonly load: number; readonly isSelf: boolean }[];
  /** Of every node that this one has seen, since a page outlives the node that served it. */
  origins(): string[];
  trouble(): string | undefined;
  /** Stores a new room, and gives it to the least loaded node. */
  create(room: StoredRoom & { readonly listing: string | null }, address: string): Promise<void>;
  /** Takes a room that is this node's to run, or throws Elsewhere. Asking with an address opens a parked one. */
  claim(code: string, address: string | null): Promise<StoredRoom | undefined>;
  /** The other nodes' public rooms, or none while the database is away. */
  listedElsewhere(): Promise<string[]>;
}

export interface RoomRegistry {
  readonly services: RoomServices;
  /** Null for a lone server. */
  cluster: Cluster | null;
  readonly rooms: Map<string, Room>;
  readonly connections: Set<Connection>;
  /** By address. */
  readonly bans: Map<string, Ban>;
  /** By code: stored rooms that are being loaded, and why rooms that did not survive a restart ended. */
  readonly loading: Map<string, Promise<Room | undefined>>;
  readonly restoreFailures: Map<string, string>;
}

export const openRooms = ({ rooms }: RoomRegistry): Room[] =>
  [...rooms.values()].filter(({ isClosed }) => !isClosed);

function expel({ services }: RoomRegistry, connection: Connection, reason: CloseReason): void {
  if (connection.membership) removeMember(connection.membership.room, connection.membership.member, reason);
  else disconnect(services, connection, reason);
}

export function enforceBan(registry: RoomRegistry, entry: Ban): void {
  registry.bans.set(entry.address, entry);
  for (const each of registry.connections)
    if (each.address === entry.address && !each.isClosed) expel(registry, each, 'banned');
}

/** Rooms that have chosen it would go on showing it, so they close. */
export function closeRoomsOnMap(registry: RoomRegistry, id: string): void {
  for (const room of openRooms(registry)) if (room.config.map.id === id) closeRoom(room, 'closed');
}
