// What shows of the brushes over the land: where each one is, the player's latest stroke, and the painted wind.
import { addScaled, perpendicular, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all, SEAT } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { radiusOf, touchOf } from '../../../shared/modes/wildfire/brushes.ts';
import { PAINTED_WIND, paintedWindAt } from '../../../shared/modes/wildfire/wind.ts';
import { visibleArea } from '../../render/camera.ts';
import { type Frame, screenPlayerAt } from '../../render/frame.ts';
import { drawLabel } from '../../render/labels.ts';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import { stroke, strokeArc, strokeLine } from '../../render/shapes.ts';
import { ambientSeconds, type Viewport } from '../../render/viewport.ts';
import { type BrushState, brushRadius, brushStateOf } from './brush-input.ts';
import { noiseAt } from './cells.ts';

/** The server's answer takes a moment, and the stroke shows until it has come. */
const TRAIL_SECONDS = 0.7;
const WIND_MARK_SPACING_PIXELS = 30;

export type Trail = (Vec2 & { readonly at: number })[];

function drawRing(viewport: Viewport, at: Vec2, radius: number, colour: string): void {
  const pixel = 1 / viewport.camera.scale;
  strokeArc(viewport.ctx, COLOURS.shadow, 5 * pixel, at, Math.max(radius, 3 * pixel));
  strokeArc(viewport.ctx, colour, 2 * pixel, at, Math.max(radius, 3 * pixel));
}

function drawTrail(
  viewport: Viewport,
  trail: Trail,
  { cursor, isPainting, held }: BrushState,
  radius: number,
): void {
  const { ctx, seconds } = viewport;
  if (isPainting && cursor) trail.push({ ...cursor, at: seconds });
  else trail.length = 0;
  while (trail[0]?.at < seconds - TRAIL_SECONDS) trail.shift();
  if (!held || trail.length === 0) return;
  Object.assign(ctx, { globalAlpha: 0.25, lineCap: 'round', lineJoin: 'round' });
  strokeLine(ctx, held.colour, 2 * radius, [vec(trail[0].x + 0.01, trail[0].y), ...trail]);
  ctx.globalAlpha = 1;
}

export function drawBrushes(viewport: Viewport, frame: Frame, trail: Trail): void {
  const isOwn = (seat: number): boolean =>
    seat === frame.seat && screenPlayerAt(frame, seat)?.local !== undefined;
  for (const seat of all(frame.confirmed, SEAT)) {
    const touch = isOwn(seat.id) ? undefined : touchOf(frame.confirmed, seat);
    if (touch) drawRing(viewport, touch, radiusOf(touch), seatIdentity(seat.id).colour);
  }
  if (!isOwn(frame.seat)) return;
  const state = brushStateOf(frame, frame.seat);
  const radius = brushRadius(state, frame.confirmed);
  drawTrail(viewport, trail, state, radius);
  if (!state.cursor) return;
  if (state.held) drawRing(viewport, state.cursor, radius, state.held.colour);
  else if (state.isZoomedOut) {
    drawRing(viewport, state.cursor, 0, COLOURS.paper);
    drawLabel(viewport, 'Go here', state.cursor, { lift: 20 });
  }
}

/** Small arrows slide the way that the painted wind blows. */
export function drawPaintedWind(viewport: Viewport, world: World): void {
  const { ctx, camera } = viewport;
  const spacing = Math.max(
    PAINTED_WIND.tilesPerCell / 4,
    2 ** Math.round(Math.log2(WIND_MARK_SPACING_PIXELS / camera.scale)),
  );
  const area = visibleArea(viewport);
  const size = Math.min(spacing / 7, 7 / camera.scale);
  ctx.beginPath();
  for (let y = Math.floor(area.y / spacing) * spacing; y < area.y + area.height; y += spacing) {
    for (let x = Math.floor(area.x / spacing) * spacing; x < area.x + area.width; x += spacing) {
      const middle = vec(x + spacing * noiseAt(x, y, 1), y + spacing * noiseAt(x, y, 2));
      const wind = paintedWindAt(world, middle);
      if (wind.x === 0 && wind.y === 0) continue;
      const fraction = (0.6 * ambientSeconds(viewport) + noiseAt(x, y)) % 1;
      const tip = addScaled(middle, wind, (fraction - 0.5) * spacing);
      const reach = size * Math.sin(Math.PI * fraction);
      for (const [back, aside] of [
        [3, 0],
        [1, 0.7],
        [1, -0.7],
      ]) {
        const end = addScaled(addScaled(tip, wind, -back * reach), perpendicular(wind), aside * reach);
        ctx.moveTo(tip.x, tip.y);
        ctx.lineTo(end.x, end.y);
      }
    }
  }
  ctx.lineCap = 'round';
  stroke(ctx, 'rgba(255, 243, 220, 0.55)', 1.5 / camera.scale);
}
