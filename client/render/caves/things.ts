// What moves or changes, drawn afresh in every picture.

import { type Vec2, vec } from '../../../shared/math/vec2.ts';
import { type Board, cellsWith, isResting, look, stateAt } from '../../../shared/physics/board.ts';
import { OPEN_DOOR_STAGE } from '../../../shared/physics/hero.ts';
import { centreOf, Tile } from '../../../shared/world/tiles.ts';
import { drawThings, type Moment } from '../falling.ts';
import { COLOURS } from '../kit/palette.ts';
import { drawGlow, drawSprite } from '../kit/sprite.ts';
import type { Pen } from '../kit/stage.ts';
import { ART } from './art.ts';

const MOVERS = [Tile.Rock, Tile.Heart, Tile.Bomb, Tile.Balloon];

/** `openness` runs from 0 to 1. The leaf swings on its left edge. */
export function drawDoor(pen: Pen, cell: Vec2, openness: number, { seconds }: Moment): void {
  const { ctx } = pen;
  const at = centreOf(cell);
  if (openness > 0) drawGlow(pen, at, 2 + 0.25 * Math.sin(seconds * 4), COLOURS.gold, 0.6 * openness);
  drawSprite(pen, ART.doorway, at);
  ctx.save();
  ctx.translate(cell.x + 10 / 64, at.y);
  ctx.scale(1 - 0.85 * openness, 1);
  drawSprite(pen, ART.door, vec(22 / 64, 0));
  ctx.restore();
}

/** What heroes pass in front of. */
export function drawBehind(pen: Pen, board: Board, moment: Moment): void {
  for (const cell of cellsWith(board, Tile.Door))
    drawDoor(pen, cell, stateAt(board, cell) / OPEN_DOOR_STAGE, moment);
  drawThings(pen, board, moment, MOVERS);
}

/** What hides a hero. */
export function drawInFront(pen: Pen, board: Board, moment: Moment): void {
  for (const cell of cellsWith(board, Tile.TunnelLeft, Tile.TunnelRight)) {
    const isBusy = !isResting(board, cell);
    const flip = look(board, cell) === Tile.TunnelLeft;
    drawSprite(pen, ART.tunnel, centreOf(cell), {
      flip,
      scale: isBusy ? 1.08 : 1,
      stretch: isBusy ? 1.08 : 1,
    });
  }
  drawThings(pen, board, moment, [Tile.Blast]);
}
