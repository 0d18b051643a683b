// A cave's tiles. Grass and walls are painted into cached chunks, and the rest is drawn in every frame.
import { hashStep } from '../../../shared/engine/math/hash.ts';
import { add, contains, type Rect, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import {
  above,
  type Board,
  cellsWith,
  DOWN,
  getTile,
  isResting,
  LEFT,
  RIGHT,
  stateAt,
  UP,
} from '../../../shared/physics/grid/board.ts';
import { OPEN_DOOR_STAGE } from '../../../shared/physics/grid/cave.ts';
import { cellsOf, centreOf, Tile } from '../../../shared/physics/grid/tiles.ts';
import { COLOURS } from '../../render/palette.ts';
import { type BoardTiming, drawFallingTiles } from '../../render/physics/falling.ts';
import { fillBorder, fillRounded } from '../../render/shapes.ts';
import { drawGlow, drawSprite, type Sprite } from '../../render/sprite.ts';
import type { Surface } from '../../render/viewport.ts';
import { GRASS, HOLLOW, SPRITES } from './sprites.ts';

const CORNER_TILES = 0.24;
const SIDE_TILES = 0.13;
const SHADOW_TILES = 0.2;
const ROOF_SHADOW = '#0c0c21';
export const RIM_TILES = 0.25;

const WALLS: Partial<Record<Tile, Sprite>> = {
  [Tile.Brick]: SPRITES.brick,
  [Tile.Plasma]: SPRITES.plasma,
  [Tile.Metal]: SPRITES.metal,
};
const DECORATIONS = [SPRITES.blades, null, SPRITES.blades, null, SPRITES.daisy, null, null];

/** The two sides that meet at each corner, in the order that `roundRect` takes. */
const CORNERS = [
  [UP, LEFT],
  [UP, RIGHT],
  [DOWN, RIGHT],
  [DOWN, LEFT],
];

function fillCell({ ctx }: Surface, cell: Vec2, colour: string, radii: number[], top = 0, bottom = 1): void {
  fillRounded(ctx, colour, { x: cell.x, y: cell.y + top, width: 1, height: bottom - top }, radii);
}

/** Paints the dark background of an open cell. A corner that grass surrounds is rounded. */
function paintHollow(surface: Surface, board: Board, cell: Vec2): void {
  const isGrass = (side: Vec2): boolean => getTile(board, add(cell, side)) === Tile.Grass;
  const radii = CORNERS.map(([a, b]) => ([a, b, add(a, b)].every(isGrass) ? CORNER_TILES : 0));
  const isRoofed = isGrass(UP) || getTile(board, above(cell)) === Tile.Metal;
  fillCell(surface, cell, GRASS.face, [0]);
  fillCell(surface, cell, isRoofed ? ROOF_SHADOW : HOLLOW, radii);
  fillCell(surface, cell, HOLLOW, radii, SHADOW_TILES);
}

function paintGrass(surface: Surface, board: Board, cell: Vec2): void {
  const isJoined = (side: Vec2): boolean =>
    [Tile.Grass, Tile.Metal].some((tile) => tile === getTile(board, add(cell, side)));
  const radii = CORNERS.map((sides) => (sides.some(isJoined) ? 0 : CORNER_TILES));
  const row = cell.y - board.area.y;
  fillCell(surface, cell, GRASS.side, radii);
  // A faint chequer pattern lets the player count cells.
  const face = (cell.x + row) % 2 ? GRASS.face : GRASS.check;
  fillCell(surface, cell, face, radii, 0, isJoined(DOWN) ? 1 : 1 - SIDE_TILES);
  const hash = hashStep(cell.x, row) >>> 1;
  const decoration = DECORATIONS[hash % DECORATIONS.length];
  const flip = (hash & 64) === 0;
  if (decoration) drawSprite(surface, decoration, centreOf(cell), { flip });
  if (!isJoined(UP)) drawSprite(surface, SPRITES.fringe, vec(cell.x + 0.5, cell.y - 0.02), { flip });
}

/** Paints the part of the board that lies in `area`, from the top, since blades reach into the cell above. */
export function paintGround(surface: Surface, board: Board, area: Rect): void {
  for (const cell of cellsOf(area).filter((each) => contains(board.area, each))) {
    const tile = getTile(board, cell);
    const wall = WALLS[tile];
    if (tile === Tile.Grass) {
      fillCell(surface, cell, HOLLOW, [0]);
      paintGrass(surface, board, cell);
    } else if (tile !== Tile.Metal) paintHollow(surface, board, cell);
    if (wall) drawSprite(surface, wall, centreOf(cell));
  }
}

/** The edge of the board, which is as hard as metal. */
export function drawRim({ ctx }: Surface, area: Rect, colour: string, thickness: number): void {
  fillBorder(ctx, colour, area, thickness, thickness * 1.5);
}

const MOVERS = [Tile.Rock, Tile.Heart, Tile.Bomb, Tile.Balloon];

/** `openness` runs from 0 to 1. The leaf swings on its left edge. */
export function drawDoor(surface: Surface, cell: Vec2, openness: number, { seconds }: BoardTiming): void {
  const { ctx } = surface;
  const at = centreOf(cell);
  if (openness > 0) drawGlow(surface, at, 2 + 0.25 * Math.sin(seconds * 4), COLOURS.gold, 0.6 * openness);
  drawSprite(surface, SPRITES.doorway, at);
  ctx.save();
  ctx.translate(cell.x + 10 / 64, at.y);
  ctx.scale(1 - 0.85 * openness, 1);
  drawSprite(surface, SPRITES.door, vec(22 / 64, 0));
  ctx.restore();
}

/** Draws the tiles that heroes pass in front of. */
export function drawBehind(surface: Surface, board: Board, timing: BoardTiming): void {
  for (const cell of cellsWith(board, Tile.Door))
    drawDoor(surface, cell, stateAt(board, cell) / OPEN_DOOR_STAGE, timing);
  drawFallingTiles(surface, board, timing, MOVERS);
}

/** Draws the tiles that hide a hero. */
export function drawInFront(surface: Surface, board: Board, timing: BoardTiming): void {
  for (const cell of cellsWith(board, Tile.TunnelLeft, Tile.TunnelRight)) {
    // A tunnel swells while a hero is inside.
    const swell = isResting(board, cell) ? 1 : 1.08;
    const flip = getTile(board, cell) === Tile.TunnelLeft;
    drawSprite(surface, SPRITES.tunnel, centreOf(cell), { flip, scale: swell, stretch: swell });
  }
  drawFallingTiles(surface, board, timing, [Tile.Blast]);
}
