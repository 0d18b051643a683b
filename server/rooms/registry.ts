import type { MapCatalogue } from '../matches/config.ts';
import { type HostServices, saveMatch } from '../matches/running.ts';
import { SLOTS, skipStalls, startScheduler, type Timer } from '../matches/scheduler.ts';
import { hasUnstoredTicks } from '../matches/thread/saving.ts';
import { lastSaves } from '../matches/thread/threads.ts';
import type { MemoryBudget } from '../memory/budget.ts';
import type { Ban } from '../store/bans.ts';
import type { ListedRoom, StoredRoom } from '../store/rooms.ts';
import { labelOf } from '../store/secrets.ts';
import { failureOf, flush, flushIfDue, STALLED, type Unsaved, watchUnsaved } from '../store/write-queue.ts';
import { checkLiveness } from './admission.ts';
import { type Connection, disconnect } from './connection.ts';
import { allowForStall, type ServerLimits } from './limits.ts';
import { OVERLOADED } from './overload.ts';
import { removeMember } from './presence.ts';
import { unfinishedMatch } from './record.ts';
import { closeForFault, closeRoom, type Room } from './room.ts';
import { queueRecord } from './storage.ts';
import { publishRoom, tickRoom } from './tick.ts';
import { runsThisTick } from './usage.ts';

export interface RoomServices extends HostServices, MapCatalogue {
  /** The rooms that hold a rationed world, or are loading one, each with the memory that it may take. */
  readonly loadedWorlds: Map<Room, number>;
  readonly memory: MemoryBudget;
  readonly limits: ServerLimits;
  readonly maxStoredBytes: number;
  isOverloaded(): boolean;
}

/** What the registry needs of the nodes that share its database. */
export interface Cluster {
  nodes(): { readonly url: string; readonly load: number; readonly isSelf: boolean }[];
  /** Lists every node that this one has ever seen, since a page outlives the node that served it. */
  origins(): string[];
  /** Says why the database cannot be reached, while that lasts. */
  failure(): string | undefined;
  /** Stores a new room, and gives it to the least loaded node. */
  create(room: ListedRoom, address: string): Promise<void>;
  /** Takes a room that is this node's to run, or throws RoomElsewhere. A visitor's address also opens a parked one. */
  claim(code: string, address: string | null): Promise<StoredRoom | undefined>;
  /** Lists the other nodes' public rooms, or none while the database is away. */
  listedElsewhere(): Promise<string[]>;
}

export interface RoomRegistry {
  readonly services: RoomServices;
  /** A lone server has none. */
  cluster: Cluster | null;
  readonly rooms: Map<string, Room>;
  readonly connections: Set<Connection>;
  /** By address. */
  readonly bans: Map<string, Ban>;
  /** The stored rooms that are being loaded, by code. */
  readonly loading: Map<string, Promise<Room | undefined>>;
  /** The address that is waking each of those, once the limits have allowed it. They count as open rooms. */
  readonly waking: Map<string, string>;
  /** Why a room could not be brought back, by code. */
  readonly restoreFailures: Map<string, string>;
}

export function createRegistry(services: Omit<RoomServices, 'realMs'>): RoomRegistry {
  const connections = new Set<Connection>();
  const nowMs = skipStalls(services.nowMs, (stallMs) => {
    for (const { messageBucket, requestBucket } of connections) {
      allowForStall(messageBucket, stallMs);
      allowForStall(requestBucket, stallMs);
    }
  });
  return {
    services: { ...services, nowMs, realMs: services.nowMs },
    cluster: null,
    rooms: new Map(),
    connections,
    bans: new Map(),
    loading: new Map(),
    waking: new Map(),
    restoreFailures: new Map(),
  };
}

/** Says what the server's operator should know of, if anything. */
export function healthProblemOf({ cluster, rooms, services }: RoomRegistry): string | undefined {
  const { writeQueue, isOverloaded } = services;
  const failure = failureOf(writeQueue);
  if (failure) return `Saving fails: ${failure}`;
  if (writeQueue.isStalled) return `${STALLED}.`;
  const slowed = [...rooms.values()].filter(({ usage }) => usage.speed < 1).length;
  const overload = slowed > 0 ? `${OVERLOADED} It has slowed ${slowed} of its rooms.` : OVERLOADED;
  return cluster?.failure() ?? (isOverloaded() ? overload : undefined);
}

function runGuarded(room: Room, work: (room: Room, nowMs: number) => void, nowMs = 0): void {
  try {
    if (!room.isClosed) work(room, nowMs);
  } catch (error) {
    closeForFault(room, error);
  }
}

/** All of a slot's rooms step before any sends, because writing to sockets evicts the simulation from the caches. */
function tickSlot({ rooms, services }: RoomRegistry, slot: number, timer: Timer, deadlineMs: number): void {
  const due: Room[] = [];
  for (const room of rooms.values()) if (room.slot === slot && runsThisTick(room.usage)) due.push(room);
  let startMs = timer.nowMs();
  function charge({ usage }: Room): void {
    const endMs = timer.nowMs();
    usage.busyMs += endMs - startMs;
    startMs = endMs;
  }
  for (const room of due) {
    services.meter.lateness(startMs - deadlineMs);
    runGuarded(room, tickRoom, services.nowMs());
    charge(room);
  }
  for (const room of due) {
    runGuarded(room, publishRoom);
    charge(room);
    if (room.isClosed) rooms.delete(room.code);
  }
}

/** Starts the clock. Returns a function that stops it and disconnects everyone. */
export function startTicking(registry: RoomRegistry, timer: Timer): () => void {
  const { services, rooms, connections } = registry;
  let busyMs = 0;
  const stop = startScheduler(timer, {
    isInUse: (slot) => rooms.size > SLOTS || [...rooms.values()].some((room) => room.slot === slot),
    run(slot, deadlineMs) {
      const startMs = timer.nowMs();
      if (slot === 0) {
        services.meter.frame(busyMs);
        busyMs = 0;
        const nowMs = services.nowMs();
        for (const connection of connections) checkLiveness(registry, connection, nowMs);
        flushIfDue(services.writeQueue, nowMs);
      }
      tickSlot(registry, slot, timer, deadlineMs);
      busyMs += timer.nowMs() - startMs;
    },
  });
  return () => {
    stop();
    const reason = registry.cluster?.nodes().some(({ isSelf }) => !isSelf) ? 'moved' : 'shutdown';
    for (const connection of connections) disconnect(connection, reason);
  };
}

export interface FinalSave {
  readonly done: Promise<void>;
  /** Says what would be lost if the process ended now. */
  unsaved(): Unsaved | undefined;
}

async function saveRoom(room: Room): Promise<void> {
  if (room.isClosed) return;
  const match = unfinishedMatch(room);
  queueRecord(room);
  if (match) await saveMatch(match);
}

/** Adds the rooms whose worlds' own threads have yet to hand over their last ticks. */
function withLateWorlds(unsaved: Unsaved | undefined, rooms: readonly Room[]): Unsaved | undefined {
  const {
    rooms: named = [],
    results = 0,
    worlds = 0,
    cause = "a world's thread did not answer in time",
  } = unsaved ?? {};
  const late = rooms.flatMap((room) => {
    const match = unfinishedMatch(room);
    return match?.link && hasUnstoredTicks(match) && !named.includes(labelOf(room)) ? labelOf(room) : [];
  });
  return late.length > 0
    ? { rooms: [...named, ...late], results, worlds: worlds + late.length, cause }
    : unsaved;
}

/**
 * Call it after the clock has stopped. The commands are stored first, which is quick and enough to come back
 * at this very tick. The whole worlds follow, since newer rules can resume only those.
 */
export function saveRooms({ rooms, services: { writeQueue, threads } }: RoomRegistry): FinalSave {
  const checkpoints = Promise.all([...[...rooms.values()].map(saveRoom), lastSaves(threads)]);
  const open = [...rooms.values()].filter(({ isClosed }) => !isClosed);
  const queued = watchUnsaved(writeQueue);
  const unsaved = (): Unsaved | undefined => withLateWorlds(queued(), open);
  return { done: Promise.all([flush(writeQueue), checkpoints]).then(() => flush(writeQueue)), unsaved };
}

export const openRooms = ({ rooms }: RoomRegistry): Room[] =>
  [...rooms.values()].filter(({ isClosed }) => !isClosed);

export function enforceBan({ bans, connections }: RoomRegistry, ban: Ban): void {
  bans.set(ban.address, ban);
  for (const connection of connections) {
    const { address, isClosed, membership } = connection;
    if (address !== ban.address || isClosed) continue;
    if (membership) removeMember(membership.room, membership.member, 'banned');
    else disconnect(connection, 'banned');
  }
}

/** Rooms that have chosen a removed map would go on showing it, so they close. */
export function closeRoomsOnMap(registry: RoomRegistry, id: string): void {
  for (const room of openRooms(registry)) if (room.config.map.id === id) closeRoom(room, 'closed');
}
