// A clip is a stretch of a replay. This chooses one, and writes and reads the link to its start.
import { clamp } from '../../../shared/engine/math/scalar.ts';
import type { Replay } from '../../../shared/engine/replay/format.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { seconds, TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { holderAt } from '../../render/replay-player.ts';
import type { Highlight } from './controls.ts';

/** The lengths to choose from, in seconds. */
export const CLIP_LENGTHS = [3, 5, 8, 15, 30];
export const DEFAULT_CLIP_TICKS = seconds(8);
/** A clip goes on for this long after its highlight. At the end of a replay, it holds the last picture as long. */
const TAIL_TICKS = seconds(1.5);

export interface Moment {
  readonly from: number;
  /** A seat, or NOBODY for the automatic camera. */
  readonly followed: number;
}

export interface Clip extends Moment {
  readonly ticks: number;
}

/** The end of the replay may cut a clip short. */
export const durationTicks = ({ to }: Replay, { from, ticks }: Clip): number =>
  Math.min(ticks, to + TAIL_TICKS - from);

/** Where a clip of this length starts, if it is to lead up to a tick. */
export const startBefore = ({ from, to }: Replay, tick: number, ticks: number): number =>
  clamp(tick + TAIL_TICKS - ticks, from, to);

/**
 * Takes the gains of whoever had the seat last, or else anybody's gains, or else the losses. Of these it returns the one
 * that ends the busiest stretch, and the latest of equals, since that tends to decide a match.
 */
export function bestHighlight(
  replay: Replay,
  highlights: readonly Highlight[],
  seat: number,
): Highlight | undefined {
  const since = holderAt(replay, seat, replay.to)?.from ?? Infinity;
  const gains = highlights.filter(({ isLoss }) => !isLoss);
  const own = gains.filter((gain) => gain.seat === seat && gain.tick >= since);
  const candidates = [own, gains, highlights].find(({ length }) => length > 0) ?? [];
  let [best, first] = [{ index: -1, count: 0 }, 0];
  candidates.forEach(({ tick }, index) => {
    while (candidates[first].tick < tick + TAIL_TICKS - DEFAULT_CLIP_TICKS) first++;
    if (index - first >= best.count) best = { index, count: index - first };
  });
  return candidates[best.index];
}

/** The link counts seconds from the start of the replay, as the timeline does. */
export function addressOfMoment(id: string, replay: Replay, { from, followed }: Moment): string {
  const time = Number(((from - replay.from) / TICKS_PER_SECOND).toFixed(2));
  return `#replay/${id}?t=${time}${followed === NOBODY ? '' : `&follow=${followed}`}`;
}

export interface LinkedMoment extends Moment {
  /** The link asks for the clip dialog. */
  readonly opensClip: boolean;
  /** Says what the link names and the replay lacks. */
  readonly problem?: string;
}

/** `query` follows the `?` of the address. What trails a number is ignored, since chat programs add full stops. */
export function readMoment(replay: Replay, query: string): LinkedMoment {
  const fields = new URLSearchParams(query);
  const from = replay.from + seconds(Number.parseFloat(fields.get('t') ?? '0'));
  const followed = Number.parseInt(fields.get('follow') ?? `${NOBODY}`, 10);
  const hasTime = from >= replay.from && from <= replay.to;
  const hasSeat = followed === NOBODY || replay.players.some(({ seat }) => seat === followed);
  const lacking = hasTime ? !hasSeat && 'player' : 'time';
  return {
    from: hasTime ? from : replay.from,
    followed: hasSeat ? followed : NOBODY,
    opensClip: fields.has('clip'),
    problem: lacking ? `The link names a ${lacking} that is not in this replay.` : undefined,
  };
}
