// A recorder is one more client of a snapshot writer. It sees the whole world and is also told the commands.

import { hashStep } from '../math/hash.ts';
import type { Rect } from '../math/vec2.ts';
import type { Participant } from '../mode/result.ts';
import { type ByteWriter, createWriter, takeBytes } from '../net/codec/bytes.ts';
import { DIFF, type Diff, type Keyframe } from '../net/protocol.ts';
import { diffFor, keyframeFor, type SnapshotWriter } from '../net/snapshot-writer.ts';
import type { Command } from '../world/input.ts';
import { seconds } from '../world/units.ts';
import { saveHash, type World } from '../world/world.ts';
import { type ReplayInfo, seal, type TimelineMark, writeCommands } from './format.ts';

/** Seeking applies at most this much of diffs. */
const KEYFRAME_EVERY_TICKS = seconds(20);
/** Input acks concern only live clients, so a recording has an empty table of them and diffs of that. */
const NO_ACKS = Uint8Array.of(0);
const NO_ACK_CHANGES = Uint8Array.of(0, 0x80);

interface SealedSegment {
  readonly from: number;
  readonly to: number;
  readonly bytes: Uint8Array;
}

export interface Recorder {
  readonly snapshots: SnapshotWriter;
  /** If it is null, only commands are recorded, which is enough to recover a world but not to watch it. */
  readonly area: readonly Rect[] | null;
  readonly heldChunks: Set<number>;
  readonly commands: ByteWriter;
  from: number;
  keyframeAt: number;
  segmentStart: { save?: Uint8Array; keyframe?: Keyframe };
  diffs: Diff[];
  marks: TimelineMark[];
}

/** Returns how much earlier a periodic job first runs, so that matches which start together do not run it in one frame. */
export const staggerTicks = ({ setup }: World, intervalTicks: number): number =>
  (hashStep(setup.seed, intervalTicks) >>> 0) % intervalTicks;

function takeKeyframe(recorder: Recorder): Keyframe | undefined {
  const { snapshots, area, heldChunks } = recorder;
  if (!area) return undefined;
  recorder.keyframeAt = snapshots.world.tick;
  const { type, epoch, state, chunks } = keyframeFor(snapshots, heldChunks, area, Infinity);
  return { type, epoch, clock: snapshots.world.tick, state, receipts: NO_ACKS, chunks };
}

/** The world must not have stepped since the last snapshot. With no `save`, only commands are recorded. */
export function createRecorder(snapshots: SnapshotWriter, save?: Uint8Array): Recorder {
  const { width, height, tick } = snapshots.world;
  const recorder: Recorder = {
    snapshots,
    area: save ? [{ x: 0, y: 0, width, height }] : null,
    heldChunks: new Set(),
    commands: createWriter(),
    from: tick,
    keyframeAt: tick,
    segmentStart: {},
    diffs: [],
    marks: [],
  };
  recorder.segmentStart = { save, keyframe: takeKeyframe(recorder) };
  recorder.keyframeAt -= staggerTicks(snapshots.world, KEYFRAME_EVERY_TICKS);
  return recorder;
}

/** Call after every step. */
export function recordTick(
  { snapshots, area, commands, marks }: Recorder,
  applied: readonly Command[],
): void {
  writeCommands(commands, applied);
  if (!area) return;
  for (const { name, tick, seat } of snapshots.world.events) {
    if (snapshots.view.events.some((spec) => spec.name === name && spec.visibility === 'shown'))
      marks.push([tick, name, seat]);
  }
}

/** Call after every snapshot. */
export function recordSnapshot({ snapshots, area, heldChunks, diffs, from }: Recorder): void {
  if (!area) return;
  const [, clock, body, , hash = null, chunks = []] = diffFor(snapshots, heldChunks, area);
  // A countdown's snapshots hold nothing.
  if (clock > from) diffs.push([DIFF, clock, body, NO_ACK_CHANGES, hash, chunks]);
}

/** Closes the segment. Call it straight after a snapshot, so that its commands and diffs end together. */
export function cutSegment(recorder: Recorder): SealedSegment {
  const { from, segmentStart, diffs, marks } = recorder;
  const to = recorder.snapshots.world.tick;
  const bytes = seal({ from, to, ...segmentStart, commands: takeBytes(recorder.commands), diffs, marks });
  const keyframe = to - recorder.keyframeAt >= KEYFRAME_EVERY_TICKS ? takeKeyframe(recorder) : undefined;
  Object.assign(recorder, { from: to, segmentStart: { keyframe }, diffs: [], marks: [] });
  return { from, to, bytes };
}

/** Describes a match that has ended. Only these fields are taken, so that no member's secret gets into a replay. */
export function sealInfo(
  world: World,
  { name, author }: ReplayInfo['map'],
  participants: readonly Participant[],
  result: ReplayInfo['result'],
): Uint8Array {
  const players = participants.map(({ seat, name, outfit, bot, from, left }) => ({
    seat,
    name,
    outfit,
    bot,
    from,
    to: left?.tick,
  }));
  return seal({
    setup: world.setup,
    map: { name, author },
    players,
    result,
    to: world.tick,
    hash: saveHash(world),
  });
}
