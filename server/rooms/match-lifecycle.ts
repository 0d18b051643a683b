// Putting a match into a room and taking it out again: new, resumed from the store, saved or given up.
import { createSnapshotWriter } from '../../shared/engine/net/snapshot-writer.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import { setupOf } from '../matches/config.ts';
import { flushSnapshot, type Match } from '../matches/match.ts';
import {
  discardRecording,
  type RecordingProgress,
  saveCheckpoint,
  startRecording,
  writeSegment,
} from '../matches/recording.ts';
import type { PreparedWorld } from '../matches/saves.ts';
import { OverLimit, StoreUnavailable } from '../store/errors.ts';
import { levelOf } from '../store/matches.ts';
import { flush } from '../store/write-queue.ts';
import { fillToMinimum, seated } from './members.ts';
import { queueRecord } from './record.ts';
import type { Room } from './room.ts';

const COUNTDOWN_TICKS = seconds(3);
/** Alone, there is nobody to wait for. */
const SOLO_COUNTDOWN_TICKS = seconds(1);
export const MAX_LOADED_WORLDS = 4;

const levelOfRoom = (room: Room): string => levelOf(setupOf(room.config, 0));

/** Records the match up to this very tick, and saves its world. A vast one cannot run on afterwards. */
export async function saveMatch(room: Room, match: Match): Promise<void> {
  flushSnapshot(room, match);
  writeSegment(room, match);
  queueRecord(room);
  await saveCheckpoint(room, match, true);
}

/** An unfinished match is given up, unless its world is vast: that is saved, for when the room returns to it. */
export function unloadMatch(room: Room): void {
  const { match } = room;
  room.services.loadedWorlds.delete(room);
  if (!match || match.recording.isEnded) return;
  if (match.recording.isVast) void saveMatch(room, match);
  else discardRecording(room, match.recording);
}

export function returnToLobby(room: Room): void {
  unloadMatch(room);
  Object.assign(room, { match: null, phase: 'lobby', result: null, isDirty: true });
  for (const { connection } of room.members) if (connection) connection.stream = null;
}

function install(room: Room, { world, save }: PreparedWorld, progress?: RecordingProgress): void {
  const { mode } = room.config;
  if (room.match && !room.match.recording.isEnded) discardRecording(room, room.match.recording);
  const clock = world.tick - (room.members.length > 1 || progress ? COUNTDOWN_TICKS : SOLO_COUNTDOWN_TICKS);
  const feed = createSnapshotWriter(mode.rules, world, ++room.epoch, clock);
  const recording = startRecording(room, feed, save, progress);
  if (recording.isVast) room.savedWorlds[levelOfRoom(room)] = recording.id;
  else room.services.loadedWorlds.delete(room);
  room.match = { mode, world, feed, clock, recording, bots: new Map(), assistedSeats: new Set() };
  Object.assign(room, { seed: undefined, phase: 'countdown', result: null, isDirty: true });
}

/** Holds one of the few places for a vast world while `load` runs, and afterwards if it succeeds. */
async function loadInto(
  room: Room,
  load: () => Promise<[PreparedWorld, RecordingProgress?] | undefined>,
): Promise<boolean> {
  const { loadedWorlds } = room.services;
  const hadPlace = loadedWorlds.has(room);
  if (room.config.map.isVast && !hadPlace && loadedWorlds.size >= MAX_LOADED_WORLDS) {
    throw new OverLimit(
      `This server already runs ${MAX_LOADED_WORLDS} worlds of this size. Try again later.`,
      'server',
    );
  }
  if (room.config.map.isVast) loadedWorlds.add(room);
  let isInstalled = false;
  try {
    const loaded = await load();
    isInstalled = loaded !== undefined && !room.isClosed;
    if (loaded && isInstalled) install(room, ...loaded);
  } finally {
    if (!isInstalled && !hadPlace) loadedWorlds.delete(room);
  }
  return isInstalled;
}

/** False if the store no longer has it. Throws BadInput if it is damaged, and leaves it as it is. */
export function resumeMatch(room: Room, id: string): Promise<boolean> {
  const { writeQueue, workers } = room.services;
  return loadInto(room, async () => {
    await flush(writeQueue);
    if (writeQueue.pending.some((write) => 'match' in write && write.match === id) && writeQueue.failure) {
      throw new StoreUnavailable(new Error(writeQueue.failure));
    }
    const stored = await writeQueue.store.recording(id);
    if (!stored) return undefined;
    const ready = await workers.resume(stored.save, stored.segments, room.config.map.isVast);
    return [ready, { id, firstTick: stored.firstTick, size: stored.size }];
  });
}

/** A vast world that the room has left is resumed. Starting it while it runs, or after its end, makes a new one. */
export async function beginMatch(room: Room): Promise<void> {
  const { config, services } = room;
  fillToMinimum(room);
  const saved = room.savedWorlds[levelOfRoom(room)];
  if (saved && saved !== room.match?.recording.id && (await resumeMatch(room, saved))) return;
  const seats = seated(room)
    .map(({ seat }) => seat)
    .sort((a, b) => a - b);
  const setup = setupOf(config, room.seed ?? services.randomWord());
  await loadInto(room, async () => [
    await services.workers.prepare(setup, config.map.upload, seats, config.map.isVast),
  ]);
}
