// The sea round the overview, with shallows and a beach that soften the map's straight edges.
import { TAU } from '../../../../shared/engine/math/scalar.ts';
import {
  addScaled,
  contains,
  fromAngle,
  inflate,
  mix,
  type Rect,
  vec,
} from '../../../../shared/engine/math/vec2.ts';
import { visibleArea } from '../../../render/camera.ts';
import { type Canvas2D, stroke } from '../../../render/shapes.ts';
import { sway, type Viewport } from '../../../render/viewport.ts';
import { noiseAt } from '../cells.ts';

/** From the outside in. Each reaches beyond the coast by a fraction of the land's longer side. */
const SHALLOWS = [
  { colour: '#1b2c60', reach: 0.062, swell: 0.002 },
  { colour: '#213d74', reach: 0.036, swell: 0.002 },
  { colour: '#2c5f9c', reach: 0.018, swell: 0.0015 },
  { colour: '#8fbcd9', reach: 0.007, swell: 0.001 },
  { colour: '#948680', reach: 0.0045, swell: 0 },
];
/** The coast cuts at most this far into the map, as a fraction of the same. */
const DEEPEST_BAY = 0.022;
const DEEP_SEA = '#16224e';
const POINTS_PER_SIDE = 90;
const POINTS_PER_CORNER = 6;
const WAVE_SPACING = 0.11;

/** Goes round the land, `reach` beyond a coast that wanders in and out. Further out, it wanders more. */
function traceCoast(ctx: Canvas2D, land: Rect, reach: number): void {
  const bay = DEEPEST_BAY * Math.max(land.width, land.height);
  const [right, bottom] = [land.width - bay, land.height - bay];
  const corners = [vec(bay, bay), vec(right, bay), vec(right, bottom), vec(bay, bottom)];
  const steps = POINTS_PER_SIDE + POINTS_PER_CORNER;
  for (let point = 0; point < 4 * steps; point++) {
    const [side, step] = [Math.floor(point / steps), point % steps];
    const along = Math.min(1, step / POINTS_PER_SIDE);
    const angle = ((side - 1 + Math.max(0, step - POINTS_PER_SIDE) / POINTS_PER_CORNER) * TAU) / 4;
    const turn = ((side + along) * TAU) / 4;
    const wander = 0.5 * Math.sin(13 * turn) + 0.32 * Math.sin(29 * turn + 1) + 0.18 * Math.sin(67 * turn);
    const out = (bay * (1 + wander)) / 2 + reach * (1 + 0.3 * Math.sin(8 * turn + 2));
    const { x, y } = addScaled(mix(corners[side], corners[(side + 1) % 4], along), fromAngle(angle), out);
    if (point === 0) ctx.moveTo(x, y);
    else ctx.lineTo(x, y);
  }
  ctx.closePath();
}

function drawWaves(viewport: Viewport, view: Rect, land: Rect, spacing: number): void {
  const { ctx } = viewport;
  const size = spacing / 12;
  ctx.beginPath();
  for (let row = Math.floor(view.y / spacing); row * spacing < view.y + view.height; row++) {
    for (let column = Math.floor(view.x / spacing); column * spacing < view.x + view.width; column++) {
      const x = (column + noiseAt(column, row)) * spacing + size * sway(viewport, 0.8, column + 2 * row);
      const y = (row + noiseAt(column, row, 1)) * spacing;
      if (contains(inflate(land, spacing / 3), vec(x, y))) continue;
      ctx.moveTo(x, y);
      for (const crest of [1, 3]) ctx.quadraticCurveTo(x + crest * size, y + size, x + (crest + 1) * size, y);
    }
  }
  ctx.lineCap = 'round';
  stroke(ctx, '#263c78', size / 3.5);
}

/** It goes over the land's picture, and leaves a hole for it. */
export function drawSea(viewport: Viewport, land: Rect): void {
  const { ctx } = viewport;
  const side = Math.max(land.width, land.height);
  const view = inflate(visibleArea(viewport), side / 20);
  const fillOutsideCoast = (colour: string): void => {
    traceCoast(ctx, land, 0);
    ctx.fillStyle = colour;
    ctx.fill('evenodd');
  };
  ctx.beginPath();
  ctx.rect(view.x, view.y, view.width, view.height);
  fillOutsideCoast(DEEP_SEA);
  drawWaves(viewport, view, land, side * WAVE_SPACING);
  for (const [index, { colour, reach, swell }] of SHALLOWS.entries()) {
    ctx.beginPath();
    traceCoast(ctx, land, side * (reach + swell * sway(viewport, 1.2, index)));
    fillOutsideCoast(colour);
  }
}
