// Plays a replay back from its keyframes and diffs. It needs no rules, so a change to them cannot break it.
import { Malformed } from '../net/codec/bytes.ts';
import { applyDiff, createSnapshotReader, type SnapshotReader } from '../net/snapshot-reader.ts';
import type { Replay } from './format.ts';

export interface Playback {
  readonly replay: Replay;
  /** A seek replaces it. Its world's `events` are those of the latest diff. */
  reader: SnapshotReader;
  /** The next diff to apply. */
  segment: number;
  diff: number;
}

export function createPlayback(replay: Replay): Playback {
  return { replay, reader: createSnapshotReader(replay.segments[0].keyframe), segment: 0, diff: 0 };
}

/** The tick of the next frame, or undefined at the end. */
export function nextTick({ replay: { segments }, segment, diff }: Playback): number | undefined {
  return (segments[segment].diffs[diff] ?? segments[segment + 1]?.diffs[0])?.[1];
}

/** Moves on by one frame, which is one snapshot. False at the end. */
export function stepForward(playback: Playback): boolean {
  const { segments } = playback.replay;
  if (nextTick(playback) === undefined) return false;
  if (playback.diff === segments[playback.segment].diffs.length) {
    const { save, keyframe } = segments[++playback.segment];
    playback.diff = 0;
    // A server that resumed the match began a new stream.
    if (save) playback.reader = createSnapshotReader(keyframe);
  }
  if (!applyDiff(playback.reader, segments[playback.segment].diffs[playback.diff++])) {
    throw new Malformed(
      `The replay is damaged: it does not match its hash at tick ${playback.reader.clock}.`,
    );
  }
  return true;
}

/** Goes to the last frame at or before a tick. Going back restores a keyframe and goes forward. */
export function seek(playback: Playback, tick: number): void {
  const { segments } = playback.replay;
  let start = 0;
  segments.forEach(({ keyframe, from }, index) => {
    if (keyframe && from <= tick) start = index;
  });
  if (tick < playback.reader.clock || segments[start].from > playback.reader.clock) {
    Object.assign(playback, {
      reader: createSnapshotReader(segments[start].keyframe),
      segment: start,
      diff: 0,
    });
  }
  while ((nextTick(playback) ?? Infinity) <= tick) stepForward(playback);
}
