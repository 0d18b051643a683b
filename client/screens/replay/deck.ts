// What the viewer's controls work on: a reel, its pace, and the camera.
import { clamp } from '../../../shared/math/scalar.ts';
import type { Replay } from '../../../shared/net/replay/format.ts';
import { seconds, TICK_MS } from '../../../shared/world/units.ts';
import type { Frame } from '../../render/frame.ts';
import { createStage } from '../../render/kit/stage.ts';
import { type Projector, project } from '../../render/projector.ts';
import { createReel, jumpTo, playOn, type Reel, stepFrame, takeFrame } from '../../render/reel.ts';
import type { View } from '../../render/view.ts';
import { createOperator, keepInSight, type Operator } from './operator.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** Any faster, and the sounds are only a din. */
const LOUDEST_SPEED = 2;
/** After a stall, or a hidden tab, it goes on from where it was. */
const MAX_GAP_MS = 250;
/** A highlight is shown from this long before it. */
const RUN_UP_TICKS = seconds(2);

export interface Highlight {
  readonly tick: number;
  readonly label: string;
  readonly seat: number;
  readonly isLoss: boolean;
}

export interface Deck {
  readonly replay: Replay;
  readonly reel: Reel;
  readonly highlights: readonly Highlight[];
  readonly projector: Projector;
  readonly operator: Operator;
  isPlaying: boolean;
  speed: number;
  /** A jump waits for the next picture, so that dragging along the timeline costs at most one for each. */
  jump: number | null;
  drawnAtMs: number | null;
  /** The stage's clock, which keeps the replay's pace so that particles and trails do too. */
  clockMs: number;
}

function highlightsOf({ segments }: Replay, { gains = {}, losses = {} }: View['replay']): Highlight[] {
  const labels = new Map(Object.entries({ ...gains, ...losses }));
  return segments
    .flatMap(({ marks }) => marks)
    .flatMap(([tick, name, seat]) => {
      const label = labels.get(name);
      return label ? [{ tick, label, seat, isLoss: Object.hasOwn(losses, name) }] : [];
    });
}

export function createDeck(canvas: HTMLCanvasElement, replay: Replay, view: View): Deck {
  const reel = createReel(replay, view.rules);
  const stage = createStage(canvas);
  const operator = createOperator(stage, view.replay.avatar);
  const source = (): Frame => {
    const frame = takeFrame(reel, operator.followed);
    keepInSight(operator, frame);
    return frame;
  };
  return {
    replay,
    reel,
    highlights: highlightsOf(replay, view.replay),
    projector: { stage, source, showing: null },
    operator,
    isPlaying: true,
    speed: 1,
    jump: null,
    drawnAtMs: null,
    clockMs: 0,
  };
}

export const tickOf = ({ jump, reel }: Deck): number => jump ?? reel.tick;
export const isAtEnd = (deck: Deck): boolean => tickOf(deck) >= deck.replay.to;

export function seekTo(deck: Deck, tick: number): void {
  deck.jump = clamp(tick, deck.replay.from, deck.replay.to);
}

function settleJump(deck: Deck): void {
  if (deck.jump !== null) jumpTo(deck.reel, deck.jump);
  deck.jump = null;
}

export function togglePlay(deck: Deck): void {
  deck.isPlaying = !deck.isPlaying;
  if (deck.isPlaying && isAtEnd(deck)) seekTo(deck, deck.replay.from);
}

export function step(deck: Deck, direction: 1 | -1): void {
  deck.isPlaying = false;
  settleJump(deck);
  stepFrame(deck.reel, direction);
}

export function shiftSpeed(deck: Deck, direction: 1 | -1): void {
  deck.speed = SPEEDS[SPEEDS.indexOf(deck.speed) + direction] ?? deck.speed;
}

/** Going back passes over the one that is under way, so that pressing again goes further. */
export function skipToHighlight(deck: Deck, direction: 1 | -1): void {
  const starts = deck.highlights.map(({ tick }) => tick - RUN_UP_TICKS);
  const now = tickOf(deck);
  const ahead = starts.find((start) => start > now + seconds(0.25)) ?? deck.replay.to;
  const behind = starts.filter((start) => start < now - seconds(1)).at(-1) ?? deck.replay.from;
  seekTo(deck, direction > 0 ? ahead : behind);
}

/** Throws where the recording turns out to be damaged. */
export function drawDeck(deck: Deck, nowMs: number): void {
  const elapsedMs = clamp(nowMs - (deck.drawnAtMs ?? nowMs), 0, MAX_GAP_MS);
  const pacedMs = elapsedMs * (deck.isPlaying ? deck.speed : 1);
  deck.drawnAtMs = nowMs;
  deck.clockMs += pacedMs;
  if (deck.jump !== null) settleJump(deck);
  else deck.isPlaying &&= playOn(deck.reel, pacedMs / TICK_MS);
  deck.projector.stage.isSilent = deck.isPlaying && deck.speed > LOUDEST_SPEED;
  project(deck.projector, deck.clockMs);
}
