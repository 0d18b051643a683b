// Hoops are seen almost edge on. The far half is drawn before the balls and the near half after them.
import { fromFixed, positionOf } from '../../../shared/engine/math/fixed.ts';
import { clamp, modulo, TAU } from '../../../shared/engine/math/scalar.ts';
import { angleOf, contains, inflate, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { CHECKPOINT, type Hoop, headingOf, RING } from '../../../shared/modes/swing/state.ts';
import { visibleArea } from '../../render/camera.ts';
import { drawGoalPointer } from '../../render/markers.ts';
import { COLOURS } from '../../render/palette.ts';
import { type Canvas2D, fillEllipse, stroke, strokeLine } from '../../render/shapes.ts';
import { ambientSeconds, type Viewport } from '../../render/viewport.ts';

type HoopHalf = 'far' | 'near';

export const RING_COLOUR = '#5fe3d0';
const BULB_GAP_TILES = 1.7;
const CHEVRON = [vec(-0.4, -0.8), vec(0.4, 0), vec(-0.4, 0.8)];

/** If the hoop is on the screen, draws with its centre as the origin and its heading along x. */
function atHoop(viewport: Viewport, hoop: Hoop, draw: (radius: number) => void): void {
  const { ctx } = viewport;
  const [centre, radius] = [positionOf(hoop), fromFixed(hoop.radius)];
  if (!contains(inflate(visibleArea(viewport), radius + 4), centre)) return;
  ctx.save();
  ctx.translate(centre.x, centre.y);
  ctx.rotate(angleOf(headingOf(hoop)));
  ctx.lineCap = ctx.lineJoin = 'round';
  draw(radius);
  ctx.restore();
}

const startOf = (half: HoopHalf): number => (half === 'far' ? TAU / 4 : -TAU / 4);

/** `radii` are the ellipse's, along the hoop's heading and across it. */
function strokeHalf(ctx: Canvas2D, half: HoopHalf, radii: Vec2, colour: string, width: number): void {
  ctx.beginPath();
  ctx.ellipse(0, 0, radii.x, radii.y, 0, startOf(half), startOf(half) + TAU / 2);
  stroke(ctx, colour, width);
}

function fillOpening(ctx: Canvas2D, depth: number, radius: number, colour: string): void {
  ctx.save();
  ctx.globalAlpha *= 0.13;
  fillEllipse(ctx, colour, ZERO, depth, radius);
  ctx.restore();
}

/** Three chevrons that march through the hoop. */
function drawChevrons(viewport: Viewport, colour: string, size: number): void {
  const { ctx } = viewport;
  const alpha = ctx.globalAlpha;
  for (let chevron = 0; chevron < 3; chevron++) {
    const fraction = modulo((chevron + 0.5) / 3 + ambientSeconds(viewport) * 0.9, 1);
    const points = CHEVRON.map(({ x, y }) => vec(((fraction - 0.5) * 4.5 + x) * size, y * size));
    ctx.globalAlpha = alpha * 0.85 * Math.sin(fraction * Math.PI);
    strokeLine(ctx, colour, 0.28 * size, points);
  }
  ctx.globalAlpha = alpha;
}

function drawRing(viewport: Viewport, half: HoopHalf, radius: number): void {
  const depth = radius * 0.3;
  if (half === 'far') fillOpening(viewport.ctx, depth, radius, RING_COLOUR);
  strokeHalf(viewport.ctx, half, vec(depth, radius), half === 'far' ? '#2f9c9c' : RING_COLOUR, 0.45);
  if (half === 'far') drawChevrons(viewport, RING_COLOUR, 1);
  else strokeHalf(viewport.ctx, half, vec(depth, radius), '#e6fffa', 0.1);
}

function drawCheckpoint(
  viewport: Viewport,
  half: HoopHalf,
  radius: number,
  isNext: boolean,
  isFinish: boolean,
): void {
  const { ctx } = viewport;
  const depth = clamp(radius * 0.16, 0.6, 2.2);
  if (half === 'far' && isNext) {
    fillOpening(ctx, depth, radius, COLOURS.gold);
    drawChevrons(viewport, COLOURS.gold, 1.3);
  }
  if (half === 'far') ctx.globalAlpha *= 0.6;
  if (isFinish) {
    ctx.lineCap = 'butt';
    for (const [row, offset] of [-0.3, 0.3].entries()) {
      ctx.setLineDash([]);
      strokeHalf(ctx, half, vec(depth + offset, radius + offset), COLOURS.paper, 0.62);
      ctx.setLineDash([0.8, 0.8]);
      ctx.lineDashOffset = row * 0.8;
      strokeHalf(ctx, half, vec(depth + offset, radius + offset), COLOURS.ink, 0.6);
    }
    return;
  }
  strokeHalf(ctx, half, vec(depth, radius), isNext ? COLOURS.ember : COLOURS.stone, 0.22);
  const bulbs = Math.ceil((2 * radius) / BULB_GAP_TILES);
  for (let bulb = 0; bulb < bulbs; bulb++) {
    const angle = startOf(half) + Math.acos(1 - (2 * (bulb + 0.5)) / bulbs);
    const isBright = isNext && (viewport.reducesMotion || modulo(bulb - viewport.seconds * 7, 4) < 2);
    const colour = isBright ? COLOURS.paper : isNext ? COLOURS.gold : COLOURS.stone;
    fillEllipse(ctx, colour, vec(depth * Math.cos(angle), radius * Math.sin(angle)), isBright ? 0.4 : 0.32);
  }
}

/** Only the next checkpoint is lit, and only its neighbours show at all, so that a course may cross itself. */
export function drawHoops(viewport: Viewport, world: World, half: HoopHalf, passed: number): void {
  const checkpoints = all(world, CHECKPOINT);
  for (const hoop of checkpoints.slice(Math.max(1, passed), passed + 3)) {
    const isFinish = hoop.id === checkpoints.length - 1;
    const isNext = hoop.id === passed + 1;
    atHoop(viewport, hoop, (radius) => {
      if (!isNext && !(isFinish && hoop.id === passed)) viewport.ctx.globalAlpha = 0.4;
      drawCheckpoint(viewport, half, radius, isNext, isFinish);
    });
  }
  for (const ring of all(world, RING)) atHoop(viewport, ring, (radius) => drawRing(viewport, half, radius));
}

export function drawNextHoopPointer(viewport: Viewport, world: World, passed: number): void {
  const [next, later] = all(world, CHECKPOINT).slice(passed + 1);
  if (next) drawGoalPointer(viewport, positionOf(next), { label: later ? 'Next hoop' : 'Finish' });
}
