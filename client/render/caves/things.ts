// What moves or changes, drawn afresh in every picture.

import { type Vec2, vec } from '../../../shared/math/vec2.ts';
import { type Board, cellsWith, getTile, isResting, stateAt } from '../../../shared/physics/board.ts';
import { OPEN_DOOR_STAGE } from '../../../shared/physics/hero.ts';
import { centreOf, Tile } from '../../../shared/world/tiles.ts';
import { type BoardTiming, drawFallingTiles } from '../falling.ts';
import { COLOURS } from '../kit/palette.ts';
import { drawGlow, drawSprite } from '../kit/sprite.ts';
import type { Surface } from '../kit/stage.ts';
import { SPRITES } from './art.ts';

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

/** What heroes pass in front of. */
export function drawBehind(surface: Surface, board: Board, timing: BoardTiming): void {
  for (const cell of cellsWith(board, Tile.Door))
    drawDoor(surface, cell, stateAt(board, cell) / OPEN_DOOR_STAGE, timing);
  drawFallingTiles(surface, board, timing, MOVERS);
}

/** What hides a hero. */
export function drawInFront(surface: Surface, board: Board, timing: BoardTiming): void {
  for (const cell of cellsWith(board, Tile.TunnelLeft, Tile.TunnelRight)) {
    const isBusy = !isResting(board, cell);
    const flip = getTile(board, cell) === Tile.TunnelLeft;
    drawSprite(surface, SPRITES.tunnel, centreOf(cell), {
      flip,
      scale: isBusy ? 1.08 : 1,
      stretch: isBusy ? 1.08 : 1,
    });
  }
  drawFallingTiles(surface, board, timing, [Tile.Blast]);
}
