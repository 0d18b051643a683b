// The land, as sheets of paper cut out and laid one on another, with all that stands still on it.
import { TAU } from '../../../shared/math/trig.ts';
import { type Rect, vec } from '../../../shared/math/vec2.ts';
import { FLOOR, Floor } from '../../../shared/modes/wildfire/land.ts';
import { TILES, Tile } from '../../../shared/world/tiles.ts';
import { layerOf, type World } from '../../../shared/world/world.ts';
import { createGrid, type Grid } from '../kit/grid.ts';
import { COLOURS } from '../kit/palette.ts';
import { drawSprite } from '../kit/sprite.ts';
import type { Pen } from '../kit/stage.ts';
import { chooseBy, eachTile, lotOf } from './cells.ts';
import { BOULDER, BUSH, FENCE, OAK, PINE, STUMP, WELL } from './sprites.ts';

export const LAND_COLOURS = {
  meadow: '#4b8266',
  forest: '#33645a',
  water: '#3576ab',
  road: '#a38a78',
  ash: '#2e2a40',
} as const;

interface Sheet {
  readonly floors: readonly number[];
  readonly colour: string;
  /** What shows just below its edge: a shadow for a raised sheet, and a lit lip for a sunken one. */
  readonly edge: string;
}

const SHADE = 'rgba(10, 10, 32, 0.2)';
/** From the bottom up, over the meadow. */
const SHEETS: readonly Sheet[] = [
  { floors: [Floor.Woodland], colour: LAND_COLOURS.forest, edge: SHADE },
  { floors: [Floor.Crop], colour: '#a88c4c', edge: SHADE },
  { floors: [Floor.Ash, Floor.Stump], colour: LAND_COLOURS.ash, edge: '#54473f' },
  { floors: [Floor.Sand, Floor.Water, Floor.Bridge], colour: '#b5a184', edge: SHADE },
  { floors: [Floor.Water, Floor.Bridge], colour: LAND_COLOURS.water, edge: '#b8e2ee' },
  { floors: [Floor.Dug], colour: '#6b4a40', edge: '#96705a' },
  { floors: [Floor.Road], colour: LAND_COLOURS.road, edge: SHADE },
  { floors: [Floor.Bridge], colour: '#b47c50', edge: '#4a2f30' },
  { floors: [Floor.Cobbles], colour: '#77749b', edge: SHADE },
  { floors: [Floor.Cellar], colour: '#6b4a40', edge: SHADE },
];
const EDGE_TILES = 0.11;
const SCISSOR_WOBBLE_TILES = 0.36;
const CORNERS = [vec(0, 0), vec(1, 0), vec(1, 1), vec(0, 1)];
const PINE_TINTS = ['#2f7a6a', '#276a66', '#3a8a6c'];
const OAK_TINTS = ['#5a9c62', '#6fa85e', '#4a8f68', '#b9974a'];
const FLOWER_TINTS = [COLOURS.paper, COLOURS.rose, COLOURS.gold];

/** Marching squares over the tiles' centres. Each cut strays a little, the same from either side. */
function cutOut(world: World, area: Rect, floors: readonly number[]): Path2D {
  const cells = layerOf(world, FLOOR).cells;
  const covers = (x: number, y: number): boolean =>
    floors.includes(
      cells[
        Math.max(0, Math.min(world.height - 1, y)) * world.width + Math.max(0, Math.min(world.width - 1, x))
      ],
    );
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
        const lot = lotOf(2 * x + corner.x + next.x, 2 * y + corner.y + next.y);
        const along = 0.5 + (lot - 0.5) * SCISSOR_WOBBLE_TILES;
        if (corner.y === next.y) cutTo(along, corner.y);
        else cutTo(corner.x, along);
      });
    }
  }
  return path;
}

function dab({ ctx }: Pen, colour: string, x: number, y: number, across: number, down = across): void {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.ellipse(x, y, across, down, 0, 0, TAU);
  ctx.fill();
}

function tuft({ ctx }: Pen, colour: string, x: number, y: number, height: number): void {
  ctx.fillStyle = colour;
  ctx.beginPath();
  for (const lean of [-1, 0, 1]) {
    ctx.moveTo(x + lean * 0.08 - 0.05, y);
    ctx.lineTo(x + lean * 0.2, y - height * (lean === 0 ? 1 : 0.72));
    ctx.lineTo(x + lean * 0.08 + 0.05, y);
  }
  ctx.fill();
}

function paintTexture(pen: Pen, floor: number, column: number, row: number): void {
  const lot = lotOf(column, row, 1);
  const [x, y] = [column + 0.3 + 0.4 * lotOf(column, row, 2), row + 0.35 + 0.4 * lotOf(column, row, 3)];
  switch (floor) {
    case Floor.Grass:
      if (lot < 0.34) tuft(pen, lot < 0.2 ? '#5f9870' : '#3f735f', x, y, 0.34);
      else if (lot > 0.955) dab(pen, chooseBy(lotOf(column, row, 4), FLOWER_TINTS), x, y, 0.07);
      break;
    case Floor.Woodland:
      if (lot < 0.3) tuft(pen, '#43795f', x, y, 0.4);
      break;
    case Floor.Crop:
      for (const offset of [0.27, 0.73]) tuft(pen, '#e0bb62', column + offset, row + 0.75, 0.55 + 0.2 * lot);
      break;
    case Floor.Water:
      if (lot < 0.2) dab(pen, '#5a9cc9', x, y, 0.28, 0.04);
      break;
    case Floor.Cobbles:
      dab(pen, lot < 0.5 ? '#8683a9' : '#6a6790', x, y - 0.05, 0.2 + 0.1 * lot, 0.16);
      break;
    case Floor.Bridge:
      dab(pen, '#8a5a3c', column + 0.5, row + 0.5, 0.03, 0.46);
      break;
    case Floor.Ash:
    case Floor.Stump:
      if (lot < 0.3) dab(pen, '#443f58', x, y, 0.1 + lot * 0.6, 0.06 + lot * 0.2);
      else if (lot > 0.85) tuft(pen, '#1d1a2f', x, y, 0.22);
      break;
    case Floor.Dug:
    case Floor.Cellar:
      dab(pen, lot < 0.5 ? '#573a38' : '#7f5a48', x, y, 0.18, 0.07);
      break;
    default:
      if (lot < 0.3) dab(pen, '#8d7670', x, y, 0.09, 0.06);
  }
}

function paintStanding(pen: Pen, tile: number, floor: number, x: number, y: number): void {
  const at = vec(x + 0.5, y + 0.5);
  const lot = lotOf(x, y, 5);
  if (tile === Tile.Tree) {
    const isPine = floor === Floor.Woodland && lotOf(x, y, 6) < 0.75;
    const style = {
      tint: chooseBy(lot, isPine ? PINE_TINTS : OAK_TINTS),
      scale: 0.82 + 0.18 * lotOf(x, y, 7),
    };
    drawSprite(pen, isPine ? PINE : OAK, at, style);
  } else if (tile === Tile.Bush)
    drawSprite(pen, BUSH, at, { tint: chooseBy(lot, FLOWER_TINTS), flip: lot < 0.5 });
  else if (tile === Tile.Stone) drawSprite(pen, BOULDER, at);
  else if (tile === Tile.Fence) drawSprite(pen, FENCE, at);
  else if (tile === Tile.Well) drawSprite(pen, WELL, at);
  else if (floor === Floor.Stump) drawSprite(pen, STUMP, at, { flip: lot < 0.5, scale: 0.7 + 0.3 * lot });
}

function paint(pen: Pen, world: World, area: Rect): void {
  const { ctx } = pen;
  const [tiles, floors] = [TILES, FLOOR].map((layer) => layerOf(world, layer).cells);
  const present = new Set<number>();
  eachTile(world, area, (_x, _y, index) => present.add(floors[index]));
  ctx.beginPath();
  ctx.rect(0, 0, world.width, world.height);
  ctx.clip();
  ctx.fillStyle = LAND_COLOURS.meadow;
  ctx.fillRect(area.x, area.y, area.width, area.height);
  for (const sheet of SHEETS.filter((candidate) => candidate.floors.some((floor) => present.has(floor)))) {
    const path = cutOut(world, area, sheet.floors);
    ctx.translate(0, EDGE_TILES);
    ctx.fillStyle = sheet.edge;
    ctx.fill(path);
    ctx.translate(0, -EDGE_TILES);
    ctx.fillStyle = sheet.colour;
    ctx.fill(path);
  }
  eachTile(world, area, (x, y, index) => {
    if (tiles[index] === Tile.Empty) paintTexture(pen, floors[index], x, y);
    if (tiles[index] !== Tile.Metal) return;
    ctx.fillStyle = COLOURS.ink;
    ctx.fillRect(x, y, 1, 1);
  });
  eachTile(world, area, (x, y, index) => paintStanding(pen, tiles[index], floors[index], x, y));
}

export function createGround(): Grid {
  return createGrid({ layers: [TILES, FLOOR], reach: 2, chunkTiles: 6, paint });
}
