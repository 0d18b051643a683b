// What never moves: grass and walls.
import { hashStep } from '../../../shared/math/hash.ts';
import { add, contains, type Rect, type Vec2, vec } from '../../../shared/math/vec2.ts';
import { above, type Board, DOWN, LEFT, look, RIGHT, UP } from '../../../shared/physics/board.ts';
import { cellsOf, centreOf, Tile } from '../../../shared/world/tiles.ts';
import { COLOURS } from '../kit/palette.ts';
import { drawSprite, type Sprite } from '../kit/sprite.ts';
import type { Pen } from '../kit/stage.ts';
import { ART, GRASS, HOLLOW } from './art.ts';

const CORNER_TILES = 0.24;
const SIDE_TILES = 0.13;

const WALLS: Partial<Record<Tile, Sprite>> = {
  [Tile.Brick]: ART.brick,
  [Tile.Plasma]: ART.plasma,
  [Tile.Metal]: ART.metal,
};
const ORNAMENTS = [ART.blades, undefined, ART.blades, undefined, ART.daisy, undefined, undefined];

function paintGrass(pen: Pen, board: Board, cell: Vec2): void {
  const { ctx } = pen;
  const isJoined = (side: Vec2): boolean =>
    [Tile.Grass, Tile.Metal].some((tile) => tile === look(board, add(cell, side)));
  const corners = [
    [UP, LEFT],
    [UP, RIGHT],
    [DOWN, RIGHT],
    [DOWN, LEFT],
  ].map((sides) => (sides.some(isJoined) ? 0 : CORNER_TILES));
  const fill = (colour: string, height: number): void => {
    ctx.fillStyle = colour;
    ctx.beginPath();
    ctx.roundRect(cell.x, cell.y, 1, height, corners);
    ctx.fill();
  };
  if (isJoined(DOWN)) fill(GRASS.face, 1);
  else {
    fill(GRASS.side, 1);
    fill(GRASS.face, 1 - SIDE_TILES);
  }
  const luck = hashStep(cell.x, cell.y - board.area.y) >>> 1;
  const ornament = ORNAMENTS[luck % ORNAMENTS.length];
  const flip = (luck & 64) === 0;
  if (ornament) drawSprite(pen, ornament, centreOf(cell), { flip });
  if (!isJoined(UP)) drawSprite(pen, ART.fringe, vec(cell.x + 0.5, cell.y - 0.02), { flip });
}

/** Paints the part of the board that lies in `area`. */
export function paintGround(pen: Pen, board: Board, area: Rect): void {
  const { ctx } = pen;
  const cells = cellsOf(area).filter((cell) => contains(board.area, cell));
  for (const cell of cells) {
    ctx.fillStyle = HOLLOW;
    ctx.fillRect(cell.x, cell.y, 1, 1);
    const roof = look(board, above(cell));
    if (roof !== Tile.Grass && roof !== Tile.Metal) continue;
    ctx.fillStyle = '#0c0c21';
    ctx.fillRect(cell.x, cell.y, 1, 0.2);
  }
  for (const cell of cells) {
    const tile = look(board, cell);
    const wall = WALLS[tile];
    if (wall) drawSprite(pen, wall, centreOf(cell));
    else if (tile === Tile.Grass) paintGrass(pen, board, cell);
  }
}

/** The edge of the board, which is as hard as metal. */
export function drawRim(
  { ctx }: Pen,
  { x, y, width, height }: Rect,
  colour: string,
  thickness: number,
): void {
  for (const [fill, drop] of [
    [COLOURS.shadow, thickness],
    [colour, 0],
  ] as const) {
    ctx.fillStyle = fill;
    ctx.beginPath();
    ctx.roundRect(
      x - thickness,
      y - thickness + drop,
      width + 2 * thickness,
      height + 2 * thickness,
      thickness * 1.5,
    );
    ctx.fill();
  }
}
