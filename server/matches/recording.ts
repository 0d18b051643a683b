// Records a match as it runs: segments often enough that a crash loses little, and checkpoints often enough
// that recovering is quick.
import { MAX_REPLAY_BYTES, MAX_REPLAY_TICKS } from '../../shared/engine/replay/format.ts';
import {
  createRecorder,
  cutSegment,
  type Recorder,
  recordSnapshot,
  staggerTicks,
} from '../../shared/engine/replay/recorder.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import type { Continuity } from '../store/backlog.ts';
import type { RoomChange } from '../store/rooms.ts';
import { newToken } from '../store/secrets.ts';
import { enqueue } from '../store/write-queue.ts';
import type { Match, MatchOwner, MatchStatus } from './match.ts';
import { encodeSave, type PreparedWorld } from './saves.ts';

/** Together with the write queue's delay, this makes a crash lose about a second. */
const SEGMENT_TICKS = seconds(0.7);
/** Leaves room under a replay's limits for its last segment. */
const FULL_SHARE = 0.9;

export interface RecordingStatus {
  /** It cannot be guessed, because it becomes the replay's link. */
  readonly id: string;
  readonly continuity: Continuity;
  checkpointTick: number;
  isEnded: boolean;
}

export interface Recording extends RecordingStatus {
  readonly firstTick: number;
  size: number;
  readonly recorder: Recorder;
  isSaving: boolean;
}

export function queueWrite(owner: MatchOwner, change: RoomChange, recording?: RecordingStatus): void {
  enqueue(owner.services.writeQueue, owner, change, recording?.continuity);
}

export function startRecording(
  { owner, policy, writer }: Pick<Match, 'owner' | 'policy' | 'writer'>,
  save: Uint8Array,
  progress?: PreparedWorld['progress'],
): Recording {
  const { hasReplay, hasThread, checkpointTicks } = policy;
  const { tick } = writer.world;
  const recording: Recording = {
    ...(progress ?? { id: newToken(owner.services), firstTick: tick, size: 0 }),
    recorder: createRecorder(writer, hasReplay ? save : undefined),
    continuity: { hasGap: false },
    checkpointTick: hasThread ? tick : tick - staggerTicks(writer.world, checkpointTicks),
    isSaving: false,
    isEnded: false,
  };
  if (progress) queueWrite(owner, { type: 'rewind', match: recording.id, tick });
  queueCheckpoint({ owner, policy, recording }, tick, save);
  return recording;
}

/** Whether the write queue has given up a part of the replay, for lack of space. */
export const hasGap = ({ recording }: Pick<MatchStatus, 'recording'>): boolean => recording.continuity.hasGap;

/** The world must not have stepped since the last snapshot. */
export function writeSegment(match: Match): void {
  const { owner, recording, world } = match;
  const { isPersistent } = match.policy;
  if (world.tick === recording.recorder.from) return;
  const segment = cutSegment(recording.recorder);
  recording.size += segment.bytes.length;
  if (hasGap(match)) return;
  queueWrite(owner, { type: 'segment', match: recording.id, isPersistent, ...segment }, recording);
}

/** A segment must end at that tick. */
export function queueCheckpoint(
  { owner, recording, policy: { isPersistent } }: Pick<MatchStatus, 'owner' | 'recording' | 'policy'>,
  tick: number,
  bytes: Uint8Array,
): void {
  if (!recording.isEnded && !hasGap({ recording }))
    queueWrite(owner, { type: 'checkpoint', match: recording.id, isPersistent, tick, bytes }, recording);
}

export function discardRecording({ owner, recording }: MatchStatus): void {
  recording.isEnded = true;
  queueWrite(owner, { type: 'discard', match: recording.id });
}

/** The world must not have stepped since the last segment. */
export function restartRecording(match: Match): void {
  discardRecording(match);
  match.recording = startRecording(match, encodeSave(match.writer.rules, match.world));
}

/** Call it after every snapshot. It replaces a recording that is full or has a gap. Returns whether to make a checkpoint now. */
export function updateRecording(match: Match): boolean {
  const { recording, world, policy } = match;
  recordSnapshot(recording.recorder);
  if (world.tick - recording.recorder.from < SEGMENT_TICKS) return false;
  writeSegment(match);
  const isFull =
    recording.size > MAX_REPLAY_BYTES * FULL_SHARE ||
    world.tick - recording.firstTick > MAX_REPLAY_TICKS * FULL_SHARE;
  if (hasGap(match) || (isFull && policy.hasReplay)) {
    restartRecording(match);
    return false;
  }
  const isDue = !recording.isSaving && world.tick - recording.checkpointTick >= policy.checkpointTicks;
  if (isDue) recording.checkpointTick = world.tick;
  return isDue;
}
