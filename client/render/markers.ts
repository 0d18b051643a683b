// What tells a player at a glance where they are, where to go, and what has just happened to them.
import { clamp } from '../../shared/engine/math/scalar.ts';
import { add, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { isScaleOverridden, toScreen } from './camera.ts';
import type { Frame } from './frame.ts';
import { drawLabel, drawOffscreenMarker } from './labels.ts';
import { COLOURS } from './palette.ts';
import { type Canvas2D, fillPolygon, stroke, strokeArc } from './shapes.ts';
import { setScreenTransform, sway, type Viewport } from './viewport.ts';

const MARKED_SECONDS = 2.5;
/** A player who has not been drawn for this long has been away. */
const ABSENT_SECONDS = 0.5;
const CAUSE_SECONDS = 4;
/** More lines than this would hide the match. */
const MAX_CAUSES = 3;
/** The sizes below are in CSS pixels. */
const MIN_RING_RADIUS = 14;
const POINTER_SIZE = 15;
/** It clears the name tag. */
const PLAYER_ARROW_LIFT = 30;
const DOWN_ARROW = [
  [0, 0],
  [-13, -14],
  [-5, -14],
  [-5, -26],
  [5, -26],
  [5, -14],
  [13, -14],
].map(([x, y]) => vec(x, y));

/** Calls `draw` in CSS pixels, with the origin at a place in the world. */
function drawAt(viewport: Viewport, at: Vec2, draw: (ctx: Canvas2D) => void): void {
  if (isScaleOverridden(viewport)) return;
  const { ctx, camera } = viewport;
  const { x, y } = add(toScreen(viewport, at), camera.shakeOffset);
  ctx.save();
  setScreenTransform(viewport);
  ctx.translate(x, y);
  draw(ctx);
  ctx.restore();
}

function drawDownArrow(viewport: Viewport, colour: string, lift: number): void {
  const { ctx } = viewport;
  fillPolygon(ctx, colour, DOWN_ARROW, vec(0, -lift - 4 - 4 * sway(viewport, 7)));
  ctx.closePath();
  ctx.lineJoin = 'round';
  stroke(ctx, COLOURS.ink, 2);
}

const ringRadius = ({ camera }: Viewport, tiles: number): number =>
  Math.max(MIN_RING_RADIUS, tiles * camera.scale);

/**
 * Call it in every frame in which the player is in the world, with their middle and their radius in tiles. It shows
 * at the start, after the player has been away, and when `life` changes. The player is the frame's `seat`.
 */
export function drawPlayerMarker(viewport: Viewport, frame: Frame, at: Vec2, radius = 1, life = 0): void {
  const { playerMarkers, seconds, reducesMotion } = viewport;
  const last = playerMarkers.get(frame.seat);
  const goesOn = last?.life === life && seconds - last.seenAt < ABSENT_SECONDS && frame.countdownTicks === 0;
  const shownAt = goesOn ? last.shownAt : seconds;
  playerMarkers.set(frame.seat, { life, shownAt, seenAt: seconds });
  const alpha = clamp(2 * (shownAt + MARKED_SECONDS - seconds), 0, 1);
  if (alpha === 0) return;
  drawAt(viewport, at, (ctx) => {
    const fraction = reducesMotion ? 0.8 : seconds % 1;
    const pixels = ringRadius(viewport, radius);
    ctx.globalAlpha = alpha * fraction;
    strokeArc(ctx, COLOURS.paper, 4, vec(0, 0), pixels + 50 * (1 - fraction));
    ctx.globalAlpha = alpha;
    drawDownArrow(viewport, COLOURS.paper, pixels + PLAYER_ARROW_LIFT);
  });
}

interface PointerStyle {
  readonly colour?: string;
  /** A word or two, such as "Exit". */
  readonly label?: string;
}

/** While a goal is off the screen, points to it from the edge. Returns whether it did. */
export function drawGoalPointer(viewport: Viewport, at: Vec2, style: PointerStyle = {}): boolean {
  const { colour = COLOURS.gold, label } = style;
  const place = drawOffscreenMarker(viewport, at, colour, POINTER_SIZE + 2 * sway(viewport, 7));
  if (!place || !label) return !!place;
  const isLow = toScreen(viewport, place).y > viewport.height / 2;
  drawLabel(viewport, label, place, { colour, lift: (isLow ? 1 : -1) * (POINTER_SIZE + 12) });
  return true;
}

/** Rings a place that the player should reach or hit, and points to it while it is off the screen. */
export function drawGoal(viewport: Viewport, at: Vec2, radius = 0.8): void {
  drawAt(viewport, at, (ctx) => {
    const pixels = ringRadius(viewport, radius);
    strokeArc(ctx, COLOURS.ink, 7, vec(0, 0), pixels);
    strokeArc(ctx, COLOURS.gold, 4, vec(0, 0), pixels);
    drawDownArrow(viewport, COLOURS.gold, pixels + 2);
  });
  drawGoalPointer(viewport, at);
}

/** Shows a line for a few seconds that says why something has happened to the player: "A rock fell on you". */
export function showCause(viewport: Viewport, text: string, seat = NOBODY): void {
  viewport.causes.set(seat, { text, until: viewport.seconds + CAUSE_SECONDS });
}

/** The same for one of the screen's players. Where several share the picture, the line begins with their name. */
export function showCauseTo(viewport: Viewport, frame: Frame, seat: number, text: string): void {
  showCause(viewport, text, seat === frame.seat ? NOBODY : seat);
}

/** The latest lines that are still to be shown, oldest first. */
export function currentCauses({ causes, seconds }: Viewport): { seat: number; text: string }[] {
  return [...causes]
    .filter(([, { until }]) => seconds < until)
    .sort(([, a], [, b]) => a.until - b.until)
    .slice(-MAX_CAUSES)
    .map(([seat, { text }]) => ({ seat, text }));
}
