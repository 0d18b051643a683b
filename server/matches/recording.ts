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
import { enqueue, flushRoom } from '../store/write-queue.ts';
import type { Match, MatchOwner } from './match.ts';
import type { WorldPolicy } from './policy.ts';
import { encodeSave, moveWorld, type PreparedWorld } from './saves.ts';

/** Together with the write queue's delay, this makes a crash lose about a second. */
const SEGMENT_TICKS = seconds(0.7);
/** Leaves room under a replay's limits for its last segment. */
const FULL_SHARE = 0.9;

export interface Recording {
  /** It cannot be guessed, because it becomes the replay's link. */
  readonly id: string;
  readonly firstTick: number;
  size: number;
  readonly recorder: Recorder;
  readonly continuity: Continuity;
  checkpointTick: number;
  /** For a world that is not copyable: its last save and the segments since, from which the next save is made. */
  sinceSave: { readonly save: Uint8Array; readonly segments: Uint8Array[] } | null;
  isSaving: boolean;
  isEnded: boolean;
}

export function queueWrite(owner: MatchOwner, change: RoomChange, recording?: Recording): void {
  enqueue(owner.services.writeQueue, owner, change, recording?.continuity);
}

export function startRecording(
  { owner, policy, writer }: Pick<Match, 'owner' | 'policy' | 'writer'>,
  save: Uint8Array,
  progress?: PreparedWorld['progress'],
): Recording {
  const { hasReplay, isPersistent, isCopyable, checkpointTicks } = policy;
  const { tick } = writer.world;
  const recording: Recording = {
    ...(progress ?? { id: newToken(owner.services), firstTick: tick, size: 0 }),
    recorder: createRecorder(writer, hasReplay ? save : undefined),
    continuity: { hasGap: false },
    checkpointTick: isCopyable ? tick - staggerTicks(writer.world, checkpointTicks) : tick,
    sinceSave: isCopyable ? null : { save, segments: [] },
    isSaving: false,
    isEnded: false,
  };
  if (progress) queueWrite(owner, { type: 'rewind', match: recording.id, tick });
  queueWrite(owner, { type: 'checkpoint', match: recording.id, isPersistent, tick, bytes: save }, recording);
  return recording;
}

/** Whether the write queue has given up a part of the replay, for lack of space. */
export const hasGap = ({ recording }: Match): boolean => recording.continuity.hasGap;

/** The world must not have stepped since the last snapshot. */
export function writeSegment(match: Match): void {
  const { owner, recording, world } = match;
  const { isPersistent } = match.policy;
  if (world.tick === recording.recorder.from) return;
  const segment = cutSegment(recording.recorder);
  recording.size += segment.bytes.length;
  recording.sinceSave?.segments.push(segment.bytes);
  if (hasGap(match)) return;
  queueWrite(owner, { type: 'segment', match: recording.id, isPersistent, ...segment }, recording);
}

/** Resolves once the checkpoint is queued. A failure loses nothing, since the segments still lead to this tick. */
export async function saveCheckpoint(match: Match, isLast = false): Promise<void> {
  const { owner, recording, world } = match;
  const { isPersistent, isCopyable, worker } = match.policy;
  const { sinceSave } = recording;
  const { tick } = world;
  const covered = sinceSave?.segments.length ?? 0;
  Object.assign(recording, { checkpointTick: tick, isSaving: true });
  try {
    const bytes = await owner.services.workers[worker].call((jobs) =>
      sinceSave && !isLast
        ? jobs.advance(sinceSave.save, sinceSave.segments)
        : jobs.encode(isCopyable ? world : moveWorld(world, world)),
    );
    if (sinceSave) recording.sinceSave = { save: bytes, segments: sinceSave.segments.slice(covered) };
    if (!recording.isEnded && !hasGap(match))
      queueWrite(owner, { type: 'checkpoint', match: recording.id, isPersistent, tick, bytes }, recording);
  } catch (error) {
    if (!owner.isClosed) owner.services.log.error({ err: error }, 'A checkpoint failed');
  }
  recording.isSaving = false;
}

export function discardRecording({ owner, recording }: Match): void {
  recording.isEnded = true;
  queueWrite(owner, { type: 'discard', match: recording.id });
}

/** The world must not have stepped since the last segment. */
export function restartRecording(match: Match): void {
  discardRecording(match);
  match.recording = startRecording(match, encodeSave(match.writer.rules, match.world));
}

/** Call it after every snapshot. It replaces a recording that is full or has a gap. */
export function updateRecording(match: Match): void {
  const { recording, world, policy } = match;
  recordSnapshot(recording.recorder);
  if (world.tick - recording.recorder.from < SEGMENT_TICKS) return;
  writeSegment(match);
  const isFull =
    recording.size > MAX_REPLAY_BYTES * FULL_SHARE ||
    world.tick - recording.firstTick > MAX_REPLAY_TICKS * FULL_SHARE;
  if (hasGap(match) || (isFull && policy.hasReplay)) {
    restartRecording(match);
  } else if (!recording.isSaving && world.tick - recording.checkpointTick >= policy.checkpointTicks) {
    void saveCheckpoint(match);
  }
}

/** Loads the world that a stored recording leads to. Throws BadInput if it is damaged, and leaves it as it is. */
export async function recoverWorld(
  { code, services: { writeQueue, workers } }: MatchOwner,
  { worker, isPersistent }: WorldPolicy,
  id: string,
): Promise<PreparedWorld | undefined> {
  await flushRoom(writeQueue, code);
  const stored = await writeQueue.store.recording(id);
  if (!stored) return undefined;
  const { save, segments, firstTick, size } = stored;
  const resumed = await workers[worker].call((jobs) => jobs.resume(save, segments, isPersistent));
  return { ...resumed, progress: { id, firstTick, size } };
}
