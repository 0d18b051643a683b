// All the rooms of a server, and the clock that ticks them.

import { flush, flushIfDue } from '../archive/archive.ts';
import { sayGoodbye } from './connection.ts';
import { tendConnection } from './gate.ts';
import { OVERLOADED } from './load.ts';
import type { Hall, Room, Services } from './model.ts';
import { noteRoom } from './record.ts';
import { endForFault, publishRoom, tickRoom } from './room.ts';
import { SLOTS, startScheduler, type Timer } from './scheduler.ts';
import { saveMatch } from './staging.ts';

export function createHall(services: Services): Hall {
  return {
    services,
    cluster: null,
    rooms: new Map(),
    connections: new Set(),
    bans: new Map(),
    waking: new Map(),
    endings: new Map(),
  };
}

/** What its operator should know of, if anything. */
export function troubleOf({ cluster, services: { archive, isOverloaded } }: Hall): string | undefined {
  if (archive.trouble) return `Saving fails: ${archive.trouble}`;
  return cluster?.trouble() ?? (isOverloaded() ? OVERLOADED : undefined);
}

function runGuarded(room: Room, work: () => void): void {
  try {
    if (!room.isClosed) work();
  } catch (error) {
    endForFault(room, error);
  }
}

/** All its rooms step before any sends: writing to sockets pushes the simulation out of the processor's caches. */
function tickSlot({ rooms, services }: Hall, slot: number, deadlineMs: number): void {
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
        flushIfDue(services.archive, startMs);
      }
      tickSlot(hall, slot, deadlineMs);
      busyMs += services.nowMs() - startMs;
    },
  });
  return () => {
    stop();
    const reason = hall.cluster?.nodes().some(({ isSelf }) => !isSelf) ? 'moved' : 'shutdown';
    for (const connection of connections) sayGoodbye(services, connection, reason);
  };
}

async function saveRoom(room: Room): Promise<void> {
  noteRoom(room);
  if (room.match && !room.match.recording.isEnded && !room.isClosed) await saveMatch(room, room.match);
}

/**
 * After the clock has stopped. The commands are stored first, which is quick and enough to come back at
 * this very tick. The whole state follows, which newer rules can resume too.
 */
export async function saveHall({ rooms, services: { archive } }: Hall): Promise<void> {
  const saving = Promise.all([...rooms.values()].map(saveRoom));
  await flush(archive);
  await saving;
  await flush(archive);
}
