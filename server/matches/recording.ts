// Records a room's match as it runs: segments often enough that a crash loses little, and checkpoints
// often enough that recovering is quick.
import { isVast } from '../../shared/engine/maps/map.ts';
import type { Outcome } from '../../shared/engine/mode/mode.ts';
import type { Result } from '../../shared/engine/net/protocol.ts';
import type { SnapshotWriter } from '../../shared/engine/net/snapshot-writer.ts';
import { MAX_REPLAY_BYTES, MAX_REPLAY_TICKS } from '../../shared/engine/replay/format.ts';
import {
  createRecorder,
  cutSegment,
  type Recorder,
  recordSnapshot,
  sealInfo,
  staggerTicks,
} from '../../shared/engine/replay/recorder.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import { seated } from '../rooms/members.ts';
import { queueRecord } from '../rooms/record.ts';
import type { Room } from '../rooms/room.ts';
import { newToken } from '../store/secrets.ts';
import type { FinishedMatch } from '../store/matches.ts';
import type { RoomChange } from '../store/rooms.ts';
import type { Match } from './match.ts';
import { encodeSave } from './saves.ts';

/** With the archive's own delay, a crash loses about a second. */
const SEGMENT_TICKS = seconds(0.7);
const CHECKPOINT_TICKS = seconds(10);
const VAST_CHECKPOINT_TICKS = seconds(30);
/** Leaves room under a replay's limits for its last segment. */
const FULL_SHARE = 0.9;

/** Where a recording that is taken up again has got to. */
export type RecordingProgress = Pick<Recording, 'id' | 'firstTick' | 'size'>;

function write({ services, code, leaseEpoch }: Room, change: RoomChange): void {
  services.writeQueue.pending.push({ ...change, code, leaseEpoch });
}

function writeCheckpoint(room: Room, { id, isVast }: Recording, tick: number, bytes: Uint8Array): void {
  write(room, { type: 'checkpoint', match: id, isVast, tick, bytes });
}

export function startRecording(
  room: Room,
  feed: SnapshotWriter,
  save: Uint8Array,
  progress?: RecordingProgress,
): Recording {
  const { tick } = feed.world;
  const vast = isVast(feed.world);
  const recording: Recording = {
    ...(progress ?? { id: newToken(room.services), firstTick: tick, size: 0 }),
    isVast: vast,
    recorder: createRecorder(feed, vast ? undefined : save),
    generation: room.services.writeQueue.generation,
    checkpointTick: vast ? tick : tick - staggerTicks(feed.world, CHECKPOINT_TICKS),
    sinceSave: vast ? { save, segments: [] } : null,
    isSaving: false,
    isEnded: false,
  };
  if (progress) write(room, { type: 'rewind', match: recording.id, tick });
  writeCheckpoint(room, recording, tick, save);
  queueRecord(room);
  return recording;
}

/** Whether the archive has given up a part of it. */
const hasGap = (room: Room, { isVast, generation }: Recording): boolean =>
  !isVast && generation !== room.services.writeQueue.generation;

/** The world must not have stepped since the last snapshot. */
export function writeSegment(room: Room, { recording, world }: Match): void {
  if (world.tick === recording.recorder.from) return;
  const segment = cutSegment(recording.recorder);
  recording.size += segment.bytes.length;
  recording.sinceSave?.segments.push(segment.bytes);
  if (hasGap(room, recording)) return;
  write(room, {
    type: 'segment',
    match: recording.id,
    isVast: recording.isVast,
    ...segment,
  });
}

/** Resolves once the checkpoint is queued. A failure loses nothing, since the segments still lead here. */
export async function saveCheckpoint(room: Room, { recording, world }: Match, isLast = false): Promise<void> {
  const { workers, log } = room.services;
  const { sinceSave } = recording;
  const { tick } = world;
  const covered = sinceSave?.segments.length ?? 0;
  Object.assign(recording, { checkpointTick: tick, isSaving: true });
  try {
    const save = await (sinceSave && !isLast
      ? workers.advance(sinceSave.save, sinceSave.segments)
      : workers.encode(world));
    if (sinceSave) recording.sinceSave = { save, segments: sinceSave.segments.slice(covered) };
    if (!recording.isEnded && !hasGap(room, recording)) writeCheckpoint(room, recording, tick, save);
  } catch (error) {
    if (!room.isClosed) log.error({ err: error }, 'A checkpoint failed');
  }
  recording.isSaving = false;
}

export function discardRecording(room: Room, recording: Recording): void {
  recording.isEnded = true;
  write(room, { type: 'discard', match: recording.id });
  queueRecord(room);
}

/** Call after every snapshot. */
export function updateRecording(room: Room, match: Match): void {
  const { recording, world, feed } = match;
  recordSnapshot(recording.recorder);
  if (world.tick - recording.recorder.from < SEGMENT_TICKS) return;
  writeSegment(room, match);
  const isFull =
    recording.size > MAX_REPLAY_BYTES * FULL_SHARE ||
    world.tick - recording.firstTick > MAX_REPLAY_TICKS * FULL_SHARE;
  if (hasGap(room, recording) || (isFull && !recording.isVast)) {
    // Its replay will start from here.
    discardRecording(room, recording);
    match.recording = startRecording(room, feed, encodeSave(feed.rules, world));
  } else if (!recording.isSaving) {
    const interval = recording.isVast ? VAST_CHECKPOINT_TICKS : CHECKPOINT_TICKS;
    if (world.tick - recording.checkpointTick >= interval) void saveCheckpoint(room, match);
  }
}

/** A time counts only if no bot stood in for any of it. */
function guestsOf(room: Room, { assistedSeats }: Match, { times = [] }: Outcome): FinishedMatch['guests'] {
  return seated(room)
    .filter(({ guestHash }) => guestHash)
    .map(({ guestHash, seat }) => ({
      guest: guestHash,
      seat,
      ticks: assistedSeats.has(seat) ? undefined : times.find((time) => time.seat === seat)?.ticks,
    }));
}

function replayOf(room: Room, { recording, world }: Match, result: Result): FinishedMatch['replay'] {
  if (recording.isVast || hasGap(room, recording)) return null;
  const info = sealInfo(world, room.config.map, seated(room), result);
  return { info, size: recording.size + info.length };
}

/** The result names its replay only once both are stored, so what is shown as saved is never lost. */
export function finishRecording(room: Room, match: Match, outcome: Outcome, result: Result): void {
  const { recording, world } = match;
  const { setup } = world;
  writeSegment(room, match);
  recording.isEnded = true;
  const replay = replayOf(room, match, result);
  const map = { id: setup.map, name: room.config.map.name };
  const summary = { mode: setup.mode, map, options: setup.options, ticks: world.tick, result };
  write(room, {
    type: 'finish',
    match: recording.id,
    setup,
    summary,
    replay,
    guests: guestsOf(room, match, outcome),
  });
  room.replayId = replay ? recording.id : undefined;
  queueRecord(room);
  room.services.writeQueue.onStored.push(() => {
    if (room.isClosed || room.result !== result || !replay || hasGap(room, recording)) return;
    Object.assign(room, { result: { ...result, replay: recording.id }, isDirty: true });
  });
}

export interface Recording {
  /** Unguessable, because it becomes the replay's link. */
  readonly id: string;
  readonly isVast: boolean;
  readonly recorder: Recorder;
  readonly firstTick: number;
  size: number;
  /** The archive's, when it began. */
  readonly generation: number;
  checkpointTick: number;
  /** For a vast world: its last save and the segments since, from which the next save is made. */
  sinceSave: { readonly save: Uint8Array; readonly segments: Uint8Array[] } | null;
  isSaving: boolean;
  isEnded: boolean;
}
