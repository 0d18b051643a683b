// Hoops are seen almost edge on. The far half is drawn before the balls and the near half after, so they fly through.
import { fromFixed, positionOf } from '../../../shared/engine/math/fixed.ts';
import { clamp, modulo, TAU } from '../../../shared/engine/math/scalar.ts';
import { angleOf, contains, sub, vec } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { CHECKPOINT, type Hoop, headingOf, RING } from '../../../shared/modes/swing/state.ts';
import { isScaleOverridden, setWorldTransform, toScreen, visibleArea } from '../../render/camera.ts';
import { COLOURS } from '../../render/palette.ts';
import { safeArea, setScreenTransform, type Viewport } from '../../render/viewport.ts';

export type HoopHalf = 'far' | 'near';

export const RING_COLOUR = '#5fe3d0';
const BULB_GAP_TILES = 1.7;
const EDGE_PIXELS = 34;

type Context = CanvasRenderingContext2D;

/** Draws with the hoop's centre as the origin and its heading along x, if it is in sight. */
function atHoop(viewport: Viewport, hoop: Hoop, draw: (radius: number) => void): void {
  const { x, y, width, height } = visibleArea(viewport);
  const centre = positionOf(hoop);
  const radius = fromFixed(hoop.radius);
  const margin = radius + 4;
  if (
    !contains(
      { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin },
      centre,
    )
  )
    return;
  viewport.ctx.save();
  viewport.ctx.translate(centre.x, centre.y);
  viewport.ctx.rotate(angleOf(headingOf(hoop)));
  viewport.ctx.lineCap = viewport.ctx.lineJoin = 'round';
  draw(radius);
  viewport.ctx.restore();
}

const startOf = (half: HoopHalf): number => (half === 'far' ? TAU / 4 : -TAU / 4);

function strokeHalf(
  ctx: Context,
  half: HoopHalf,
  depth: number,
  radius: number,
  colour: string,
  width: number,
): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.beginPath();
  ctx.ellipse(0, 0, depth, radius, 0, startOf(half), startOf(half) + TAU / 2);
  ctx.stroke();
}

function fillOpening(ctx: Context, depth: number, radius: number, colour: string): void {
  ctx.save();
  ctx.globalAlpha *= 0.13;
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.ellipse(0, 0, depth, radius, 0, 0, TAU);
  ctx.fill();
  ctx.restore();
}

/** Three chevrons that march through the hoop. */
function drawChevrons({ ctx, seconds, reducesMotion }: Viewport, colour: string, size: number): void {
  ctx.save();
  ctx.strokeStyle = colour;
  ctx.lineWidth = 0.28 * size;
  const alpha = ctx.globalAlpha;
  for (let chevron = 0; chevron < 3; chevron++) {
    const fraction = modulo((chevron + 0.5) / 3 + (reducesMotion ? 0 : seconds * 0.9), 1);
    const x = (fraction - 0.5) * 4.5 * size;
    ctx.globalAlpha = alpha * 0.85 * Math.sin(fraction * Math.PI);
    ctx.beginPath();
    for (const [dx, dy] of [
      [-0.4, -0.8],
      [0.4, 0],
      [-0.4, 0.8],
    ])
      ctx.lineTo(x + dx * size, dy * size);
    ctx.stroke();
  }
  ctx.restore();
}

function drawRing(viewport: Viewport, half: HoopHalf, radius: number): void {
  const depth = radius * 0.3;
  if (half === 'far') fillOpening(viewport.ctx, depth, radius, RING_COLOUR);
  strokeHalf(viewport.ctx, half, depth, radius, half === 'far' ? '#2f9c9c' : RING_COLOUR, 0.45);
  if (half === 'far') drawChevrons(viewport, RING_COLOUR, 1);
  else strokeHalf(viewport.ctx, half, depth, radius, '#e6fffa', 0.1);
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
      strokeHalf(ctx, half, depth + offset, radius + offset, COLOURS.paper, 0.62);
      ctx.setLineDash([0.8, 0.8]);
      ctx.lineDashOffset = row * 0.8;
      strokeHalf(ctx, half, depth + offset, radius + offset, COLOURS.ink, 0.6);
    }
    return;
  }
  strokeHalf(ctx, half, depth, radius, isNext ? COLOURS.ember : COLOURS.stone, 0.22);
  const bulbs = Math.ceil((2 * radius) / BULB_GAP_TILES);
  for (let bulb = 0; bulb < bulbs; bulb++) {
    const angle = startOf(half) + Math.acos(1 - (2 * (bulb + 0.5)) / bulbs);
    const isBright = isNext && (viewport.reducesMotion || modulo(bulb - viewport.seconds * 7, 4) < 2);
    ctx.fillStyle = isBright ? COLOURS.paper : isNext ? COLOURS.gold : COLOURS.stone;
    ctx.beginPath();
    ctx.arc(depth * Math.cos(angle), radius * Math.sin(angle), isBright ? 0.4 : 0.32, 0, TAU);
    ctx.fill();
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

/** An arrow at the edge of the screen, toward a checkpoint that is beyond it. */
export function drawCheckpointMarker(viewport: Viewport, hoop: Hoop): void {
  if (isScaleOverridden(viewport)) return;
  const { ctx } = viewport;
  const area = safeArea(viewport);
  const middle = vec(area.x + area.width / 2, area.y + area.height / 2);
  const offset = sub(toScreen(viewport, positionOf(hoop)), middle);
  const beyond = Math.max(
    Math.abs(offset.x) / (area.width / 2 - EDGE_PIXELS),
    Math.abs(offset.y) / (area.height / 2 - EDGE_PIXELS),
  );
  if (beyond <= 1) return;
  setScreenTransform(viewport);
  ctx.save();
  ctx.globalAlpha = clamp((beyond - 1) * 5, 0, 1);
  ctx.translate(middle.x + offset.x / beyond, middle.y + offset.y / beyond);
  ctx.rotate(angleOf(offset));
  ctx.beginPath();
  for (const [x, y] of [
    [16, 0],
    [-10, -13],
    [-4, 0],
    [-10, 13],
  ])
    ctx.lineTo(x, y);
  ctx.closePath();
  Object.assign(ctx, { fillStyle: COLOURS.gold, strokeStyle: COLOURS.ink, lineWidth: 5, lineJoin: 'round' });
  ctx.stroke();
  ctx.fill();
  ctx.restore();
  setWorldTransform(viewport);
}
