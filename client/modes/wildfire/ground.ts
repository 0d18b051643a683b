// The land, as layers of cut paper with all that stands still on them, and the sea or rock beyond its edge.
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { contains, inflate, type Rect, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { only } from '../../../shared/engine/world/entities.ts';
import { layerOf, type World } from '../../../shared/engine/world/world.ts';
import { cellsAround, FLOOR, Floor } from '../../../shared/modes/wildfire/land.ts';
import { SEASON } from '../../../shared/modes/wildfire/state.ts';
import { FLAMES, Flame } from '../../../shared/physics/fire/state.ts';
import { TILES, Tile, tileAt } from '../../../shared/physics/grid/tiles.ts';
import { visibleArea } from '../../render/camera.ts';
import { type ChunkCache, createChunkCache } from '../../render/chunk-cache.ts';
import { COLOURS } from '../../render/palette.ts';
import { type Canvas2D, fillEllipse, fillPath, fillRect, fillRounded } from '../../render/shapes.ts';
import { drawSprite } from '../../render/sprite.ts';
import { type Surface, sway, type Viewport } from '../../render/viewport.ts';
import { eachTile, noiseAt, pickBy } from './cells.ts';
import { BOULDER, BUSH, CRATE, FENCE, OAK, PINE, STUMP, WELL } from './sprites.ts';

export const LAND_COLOURS = {
  meadow: '#35665e',
  forest: '#254b52',
  water: '#2c5f9c',
  road: '#80707a',
  ash: '#252238',
} as const;

interface FloorStyle {
  readonly floors: readonly number[];
  readonly colour: string;
  /** What shows just below its edge: a shadow for a raised floor, and a lit lip for a sunken one. */
  readonly edge: string;
}

const SHADE = 'rgba(10, 10, 32, 0.2)';
/** From the bottom up, over the meadow. */
const FLOOR_STYLES: readonly FloorStyle[] = [
  { floors: [Floor.Woodland], colour: LAND_COLOURS.forest, edge: SHADE },
  { floors: [Floor.Crop], colour: '#87744c', edge: SHADE },
  { floors: [Floor.Ash, Floor.Stump], colour: LAND_COLOURS.ash, edge: '#54473f' },
  { floors: [Floor.Sand, Floor.Water, Floor.Bridge], colour: '#948680', edge: SHADE },
  { floors: [Floor.Water, Floor.Bridge], colour: LAND_COLOURS.water, edge: '#b8e2ee' },
  { floors: [Floor.Dug], colour: '#5e4240', edge: '#86655a' },
  { floors: [Floor.Road, Floor.Bridge], colour: LAND_COLOURS.road, edge: SHADE },
  { floors: [Floor.Bridge], colour: '#b47c50', edge: '#4a2f30' },
  { floors: [Floor.Cobbles], colour: '#5b5a88', edge: SHADE },
  { floors: [Floor.Cellar], colour: '#6b4a40', edge: SHADE },
];
/** It dims the land and its plants, so that houses, wells, flames and firefighters stand out. */
const DUSK = 'rgba(22, 26, 58, 0.28)';
const EDGE_TILES = 0.11;
const JITTER_TILES = 0.36;
const CORNERS = [vec(0, 0), vec(1, 0), vec(1, 1), vec(0, 1)];
const PINE_TINTS = ['#2f7a6a', '#276a66', '#3a8a6c'];
const OAK_TINTS = ['#4f9164', '#629b5e', '#438468', '#ad8a4a'];
const FLOWER_TINTS = [COLOURS.paper, COLOURS.rose, COLOURS.gold];

type FloorAt = (x: number, y: number) => number;

/** The floors as they look: what burns is black already, and the map's last row and column go on for ever. */
function floorsSeen(world: World): FloorAt {
  const [floors, flames] = [FLOOR, FLAMES].map((layer) => layerOf(world, layer).cells);
  return (x, y) => {
    const index = clamp(y, 0, world.height - 1) * world.width + clamp(x, 0, world.width - 1);
    return flames[index] === Flame.Burning ? Floor.Ash : floors[index];
  };
}

/** Marching squares over the tiles' centres. Each cut strays a little, the same from either side. */
function floorOutline(floorAt: FloorAt, area: Rect, floors: readonly number[]): Path2D {
  const covers = (x: number, y: number): boolean => floors.includes(floorAt(x, y));
  const path = new Path2D();
  for (let y = area.y - 1; y < area.y + area.height; y++) {
    for (let x = area.x - 1; x < area.x + area.width; x++) {
      const inside = CORNERS.map((corner) => covers(x + corner.x, y + corner.y));
      if (!inside.includes(true)) continue;
      let isStarted = false;
      const cutTo = (across: number, down: number): void => {
        if (isStarted) path.lineTo(x + across + 0.5, y + down + 0.5);
        else path.moveTo(x + across + 0.5, y + down + 0.5);
        isStarted = true;
      };
      CORNERS.forEach((corner, i) => {
        const next = CORNERS[(i + 1) % 4];
        if (inside[i]) cutTo(corner.x, corner.y);
        if (inside[i] === inside[(i + 1) % 4]) return;
        const noise = noiseAt(2 * x + corner.x + next.x, 2 * y + corner.y + next.y);
        const along = 0.5 + (noise - 0.5) * JITTER_TILES;
        if (corner.y === next.y) cutTo(along, corner.y);
        else cutTo(corner.x, along);
      });
    }
  }
  return path;
}

function paintTuft(ctx: Canvas2D, colour: string, { x, y }: Vec2, height: number): void {
  ctx.fillStyle = colour;
  ctx.beginPath();
  for (const lean of [-1, 0, 1]) {
    ctx.moveTo(x + lean * 0.08 - 0.05, y);
    ctx.lineTo(x + lean * 0.2, y - height * (lean === 0 ? 1 : 0.72));
    ctx.lineTo(x + lean * 0.08 + 0.05, y);
  }
  ctx.fill();
}

function paintTexture({ ctx }: Surface, floor: number, column: number, row: number): void {
  const noise = noiseAt(column, row, 1);
  const at = vec(column + 0.3 + 0.4 * noiseAt(column, row, 2), row + 0.35 + 0.4 * noiseAt(column, row, 3));
  switch (floor) {
    case Floor.Grass:
      if (noise < 0.34) paintTuft(ctx, noise < 0.2 ? '#4a8068' : '#2b5655', at, 0.34);
      else if (noise > 0.955) fillEllipse(ctx, pickBy(noiseAt(column, row, 4), FLOWER_TINTS), at, 0.07);
      break;
    case Floor.Woodland:
      if (noise < 0.3) paintTuft(ctx, '#336258', at, 0.4);
      break;
    case Floor.Crop:
      for (const offset of [0.27, 0.73])
        paintTuft(ctx, '#c9a85c', vec(column + offset, row + 0.75), 0.55 + 0.2 * noise);
      break;
    case Floor.Water:
      if (noise < 0.2) fillEllipse(ctx, '#4f86bd', at, 0.28, 0.04);
      break;
    case Floor.Cobbles:
      fillEllipse(ctx, noise < 0.5 ? '#6a6998' : '#4f4e7b', vec(at.x, at.y - 0.05), 0.2 + 0.1 * noise, 0.16);
      break;
    case Floor.Bridge:
      fillEllipse(ctx, '#8a5a3c', vec(column + 0.5, row + 0.5), 0.03, 0.46);
      break;
    case Floor.Ash:
    case Floor.Stump:
      if (noise < 0.3) fillEllipse(ctx, '#38344e', at, 0.1 + noise * 0.6, 0.06 + noise * 0.2);
      else if (noise > 0.85) paintTuft(ctx, '#161428', at, 0.22);
      break;
    case Floor.Dug:
    case Floor.Cellar:
      fillEllipse(ctx, noise < 0.5 ? '#4b3338' : '#735246', at, 0.18, 0.07);
      break;
    default:
      if (noise < 0.3) fillEllipse(ctx, '#6c5e6c', at, 0.09, 0.06);
  }
}

function paintStanding(surface: Surface, tile: number, floor: number, x: number, y: number): void {
  const at = vec(x + 0.5, y + 0.5);
  const noise = noiseAt(x, y, 5);
  if (tile === Tile.Tree) {
    const isPine = floor === Floor.Woodland && noiseAt(x, y, 6) < 0.75;
    const tint = pickBy(noise, isPine ? PINE_TINTS : OAK_TINTS);
    drawSprite(surface, isPine ? PINE : OAK, at, { tint, scale: 0.82 + 0.18 * noiseAt(x, y, 7) });
  } else if (tile === Tile.Bush)
    drawSprite(surface, BUSH, at, { tint: pickBy(noise, FLOWER_TINTS), flip: noise < 0.5 });
  else if (tile === Tile.Stone) drawSprite(surface, BOULDER, at);
  else if (tile === Tile.Crate) drawSprite(surface, CRATE, at);
  else if (tile === Tile.Fence) drawSprite(surface, FENCE, at);
  else if (floor === Floor.Stump)
    drawSprite(surface, STUMP, at, { flip: noise < 0.5, scale: 0.7 + 0.3 * noise });
}

/** Bedrock is dark, except where it is the wall of a cellar. */
function paintRock({ ctx }: Surface, world: World, x: number, y: number): void {
  const isOpen = (cell: Vec2): boolean => tileAt(world, cell) !== Tile.Metal;
  ctx.fillStyle = COLOURS.ink;
  ctx.fillRect(x, y, 1, 1);
  if (!cellsAround(vec(x, y), 1.5).some(isOpen)) return;
  for (const course of [0, 1]) {
    const shades = isOpen(vec(x, y + 1)) ? ['#6b6f98', '#5b5f88'] : ['#3a3d66', '#31345a'];
    const joint = 0.3 + 0.4 * noiseAt(x, y, course);
    ctx.fillStyle = pickBy(noiseAt(x, y, 2 + course), shades);
    ctx.beginPath();
    ctx.roundRect(x + 0.03, y + course / 2 + 0.03, joint - 0.06, 0.44, 0.1);
    ctx.roundRect(x + joint + 0.03, y + course / 2 + 0.03, 0.94 - joint, 0.44, 0.1);
    ctx.fill();
  }
}

function paint(surface: Surface, world: World, area: Rect): void {
  const { ctx } = surface;
  const [tiles, floors] = [TILES, FLOOR].map((layer) => layerOf(world, layer).cells);
  const floorAt = floorsSeen(world);
  const present = new Set<number>();
  eachTile(world, area, (x, y) => present.add(floorAt(x, y)));
  ctx.beginPath();
  ctx.rect(0, 0, world.width, world.height);
  ctx.clip();
  fillRect(ctx, LAND_COLOURS.meadow, area);
  for (const style of FLOOR_STYLES) {
    if (!style.floors.some((floor) => present.has(floor))) continue;
    const path = floorOutline(floorAt, area, style.floors);
    ctx.translate(0, EDGE_TILES);
    fillPath(ctx, style.edge, path);
    ctx.translate(0, -EDGE_TILES);
    fillPath(ctx, style.colour, path);
  }
  eachTile(world, area, (x, y, index) => {
    if (tiles[index] === Tile.Empty) paintTexture(surface, floorAt(x, y), x, y);
    if (tiles[index] === Tile.Metal) paintRock(surface, world, x, y);
  });
  eachTile(world, area, (x, y, index) => paintStanding(surface, tiles[index], floors[index], x, y));
  fillRect(ctx, DUSK, area);
  eachTile(world, area, (x, y, index) => {
    if (tiles[index] === Tile.Well) drawSprite(surface, WELL, vec(x + 0.5, y + 0.5));
  });
}

/** Panes can show several fires at once. Flames hide the ground that they blacken, so it can lag a little. */
const PANE_REPAINT_SECONDS = 0.3;

export function createGround({ pane }: Viewport): ChunkCache {
  const repaintSeconds = pane ? PANE_REPAINT_SECONDS : 0;
  return createChunkCache({ layers: [TILES, FLOOR, FLAMES], reach: 2, chunkTiles: 6, repaintSeconds, paint });
}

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

/** The area of the open country, or of the rock with the cellars. Only one of them is shown at a time. */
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
  // The extra tile is for the camera's shake.
  const view = inflate(visibleArea(viewport), 1);
  if (contains(land, view) && contains(land, vec(view.x + view.width, view.y + view.height))) return;
  ctx.save();
  ctx.beginPath();
  for (const rect of [view, land]) ctx.rect(rect.x, rect.y, rect.width, rect.height);
  ctx.clip('evenodd');
  fillRect(ctx, isBelow ? COLOURS.ink : SEA, view);
  if (!isBelow) {
    drawWaves(viewport, view);
    for (const { colour, reach, swell } of SHORE) {
      const margin = reach + swell * sway(viewport, 1.2);
      fillRounded(ctx, colour, inflate(land, margin), margin);
    }
  }
  ctx.restore();
}
