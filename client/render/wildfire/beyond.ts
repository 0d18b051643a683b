// What lies past the edge: round the country the sea, and round the cellars solid rock.
import { contains, type Rect, vec } from '../../../shared/math/vec2.ts';
import { SEASON } from '../../../shared/modes/wildfire/season.ts';
import { only } from '../../../shared/world/entities.ts';
import type { World } from '../../../shared/world/world.ts';
import { visibleArea } from '../kit/camera.ts';
import { COLOURS } from '../kit/palette.ts';
import type { Viewport } from '../kit/stage.ts';
import { noiseAt } from './cells.ts';

const SEA = '#1a2b5c';
/** From the outside in, each with how far it reaches beyond the land, in tiles. */
const SHORE = [
  { colour: '#213d74', reach: 3.4, swell: 0.3 },
  { colour: '#8fbcd9', reach: 1.7, swell: 0.22 },
  { colour: '#2c5f9c', reach: 1.55, swell: 0.16 },
  { colour: '#4f4e7b', reach: 0.8, swell: 0 },
  { colour: '#948680', reach: 0.35, swell: 0 },
];
const WAVE_SPACING_TILES = 3;

/** The open country, or the rock with the cellars. Only one is ever pictured. */
export function levelOf(world: World, isBelow: boolean): Rect {
  const { surfaceRows } = only(world, SEASON);
  const [y, bottom] = isBelow ? [surfaceRows, world.height] : [0, surfaceRows];
  return { x: 0, y, width: world.width, height: bottom - y };
}

function drawWaves({ ctx, seconds, reducesMotion }: Viewport, view: Rect): void {
  const first = (tiles: number): number => Math.floor(tiles / WAVE_SPACING_TILES - 1) * WAVE_SPACING_TILES;
  ctx.fillStyle = '#2c4a86';
  for (let y = first(view.y); y < view.y + view.height; y += WAVE_SPACING_TILES) {
    for (let x = first(view.x); x < view.x + view.width; x += WAVE_SPACING_TILES) {
      const drift = reducesMotion ? 0 : 0.3 * Math.sin(seconds + x + y);
      ctx.fillRect(x + 2 * noiseAt(x, y) + drift, y + 2 * noiseAt(x, y, 1), 0.9, 0.08);
    }
  }
}

export function drawBorder(viewport: Viewport, world: World, isBelow: boolean): void {
  const { ctx } = viewport;
  const land = levelOf(world, isBelow);
  const { x, y, width, height } = visibleArea(viewport);
  // A tile more each way, for the shake.
  const view = { x: x - 1, y: y - 1, width: width + 2, height: height + 2 };
  if (contains(land, view) && contains(land, vec(view.x + view.width, view.y + view.height))) return;
  ctx.save();
  ctx.beginPath();
  for (const rect of [view, land]) ctx.rect(rect.x, rect.y, rect.width, rect.height);
  ctx.clip('evenodd');
  ctx.fillStyle = isBelow ? COLOURS.ink : SEA;
  ctx.fillRect(view.x, view.y, view.width, view.height);
  if (!isBelow) {
    drawWaves(viewport, view);
    for (const { colour, reach, swell } of SHORE) {
      const by = reach + (viewport.reducesMotion ? 0 : swell * Math.sin(viewport.seconds * 1.2));
      ctx.fillStyle = colour;
      ctx.beginPath();
      ctx.roundRect(-by, -by, land.width + 2 * by, land.height + 2 * by, by);
      ctx.fill();
    }
  }
  ctx.restore();
}
