// All the rooms of a server, and the clock that ticks them.

import { flush, flushIfDue } from '../archive/archive.ts';
import { disconnect } from './connection.ts';
import { checkLiveness } from './gate.ts';
import { OVERLOADED } from './load.ts';
import type { Room, RoomRegistry, RoomServices } from './model.ts';
import { queueRecord } from './record.ts';
import { closeForFault, publishRoom, tickRoom } from './room.ts';
import { SLOTS, startScheduler, type Timer } from './scheduler.ts';
import { saveMatch } from './staging.ts';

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
