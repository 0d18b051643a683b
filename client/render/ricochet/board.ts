// The lawn, its frame, and the tiles that stand on it.
import { chance, createRandom, pick, randomBetween } from '../../../shared/math/random.ts';
import { add, equals, mix, type Rect, rotate, type Vec2, vec } from '../../../shared/math/vec2.ts';
import { cellsOf, centreOf, TILES, Tile, tileAt } from '../../../shared/world/tiles.ts';
import type { World } from '../../../shared/world/world.ts';
import type { Frame } from '../frame.ts';
import { easeOut, wobble } from '../kit/effects.ts';
import { createGrid, drawGrid, type Grid, repaintCell } from '../kit/grid.ts';
import { COLOURS } from '../kit/palette.ts';
import { drawSprite, type Sprite } from '../kit/sprite.ts';
import type { Pen, Stage } from '../kit/stage.ts';
import { SPRITES } from './sprites.ts';

export const FRAME_TILES = 0.42;
const SLIDE_SECONDS = 0.16;
const SETTLE_SECONDS = 0.4;
const LAWN = ['#21405c', '#254763'];
const PLANTS = [SPRITES.tuft, SPRITES.tuft, SPRITES.tuft, SPRITES.bells, SPRITES.toadstools];
const PLANT_SHARE = 0.16;
const SHADOW_OFFSET = vec(0.07, 0.12);

const TILE_SPRITES: Partial<Record<Tile, Sprite>> = {
  [Tile.Crate]: SPRITES.crate,
  [Tile.Stone]: SPRITES.stone,
  [Tile.Metal]: SPRITES.hedge,
};

/** A tile that has just slid or jammed. It is drawn apart from the cached board until it has settled. */
interface Stir {
  readonly cell: Vec2;
  readonly from: Vec2;
  readonly at: number;
}

export interface Board {
  readonly grid: Grid;
  readonly stirs: Stir[];
}

export function fillRounded({ ctx }: Pen, area: Rect, margin: number, radius: number, colour: string): void {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.roundRect(area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin, radius);
  ctx.fill();
}

export function drawShadow(pen: Pen, centre: Vec2, side: number, radius: number): void {
  const area = { ...add(centre, rotate(SHADOW_OFFSET, pen.upright)), width: 0, height: 0 };
  fillRounded(pen, area, side / 2, radius, COLOURS.shadow);
}

function paintLawn(pen: Pen, cell: Vec2): void {
  pen.ctx.fillStyle = LAWN[(cell.x + cell.y) % 2];
  pen.ctx.fillRect(cell.x, cell.y, 1, 1);
  const random = createRandom(cell.x, cell.y);
  if (!chance(random, PLANT_SHARE)) return;
  const root = add(cell, vec(randomBetween(random, 0.3, 0.7), randomBetween(random, 0.3, 0.7)));
  drawSprite(pen, pick(random, PLANTS), root, { flip: chance(random, 0.5) });
}

function drawTile(pen: Pen, tile: Tile, centre: Vec2, stretch = 1): void {
  const sprite = TILE_SPRITES[tile];
  if (!sprite) return;
  drawShadow(pen, centre, 0.94, 0.18);
  drawSprite(pen, sprite, centre, { stretch });
}

export function createBoard(): Board {
  const stirs: Stir[] = [];
  const paint = (pen: Pen, world: World, area: Rect): void => {
    const cells = cellsOf(area);
    for (const cell of cells) paintLawn(pen, cell);
    for (const cell of cells) {
      if (!stirs.some((stir) => equals(stir.cell, cell))) drawTile(pen, tileAt(world, cell), centreOf(cell));
    }
  };
  return { grid: createGrid({ layers: [TILES], paint }), stirs };
}

export function stirTile(stage: Stage, { grid, stirs }: Board, cell: Vec2, from: Vec2): void {
  stirs.push({ cell, from, at: stage.seconds });
  repaintCell(grid, cell);
}

function drawFrame(stage: Stage, { width, height }: World): void {
  const { ctx } = stage;
  const strokeRim = (offset: Vec2, lineWidth: number, colour: string): void => {
    const { x, y } = rotate(offset, stage.upright);
    ctx.strokeStyle = colour;
    ctx.lineWidth = lineWidth;
    ctx.beginPath();
    ctx.roundRect(x - FRAME_TILES / 2, y - FRAME_TILES / 2, width + FRAME_TILES, height + FRAME_TILES, 0.3);
    ctx.stroke();
  };
  strokeRim(vec(0.14, 0.26), FRAME_TILES, COLOURS.shadow);
  strokeRim(vec(0, 0.08), FRAME_TILES, COLOURS.bark);
  strokeRim(vec(0, 0), FRAME_TILES, COLOURS.wood);
  strokeRim(vec(0, -0.03), 0.1, '#e6b277');
  const [near, farX, farY] = [-FRAME_TILES / 2, width + FRAME_TILES / 2, height + FRAME_TILES / 2];
  for (const [quarter, post] of [
    vec(near, near),
    vec(farX, near),
    vec(farX, farY),
    vec(near, farY),
  ].entries()) {
    drawSprite(stage, SPRITES.ivy, post, { angle: (quarter * Math.PI) / 2 - stage.upright });
  }
}

export function drawBoard(stage: Stage, { grid, stirs }: Board, frame: Frame): void {
  while (stirs.length > 0 && stage.seconds - stirs[0].at > SETTLE_SECONDS) {
    repaintCell(grid, stirs[0].cell);
    stirs.shift();
  }
  drawGrid(stage, grid, frame);
  drawFrame(stage, frame.world);
  for (const { cell, from, at } of stirs) {
    const age = stage.seconds - at;
    const centre = centreOf(mix(from, cell, easeOut(age / SLIDE_SECONDS)));
    drawTile(stage, tileAt(frame.world, cell), centre, wobble(stage, age, equals(from, cell) ? 0.35 : 0.12));
  }
}
