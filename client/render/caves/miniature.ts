// A rival's whole cave as a small picture.
import { type Cave, caveBoard, heroesIn, Status } from '../../../shared/modes/caves/state.ts';
import { centreOf } from '../../../shared/world/tiles.ts';
import type { World } from '../../../shared/world/world.ts';
import type { Moment } from '../falling.ts';
import { createSheet } from '../kit/stage.ts';
import { drawDigger, headingOf } from './digger.ts';
import { paintGround } from './ground.ts';
import { drawBehind, drawInFront } from './things.ts';

const AT_REST: Moment = { share: 1, seconds: 0, stretchOf: () => 1 };
/** Or he would be lost at this size. */
const HERO_SCALE = 1.7;

export interface Miniature {
  readonly sheet: CanvasRenderingContext2D;
  /** The frame that it shows, or -1 while sprites are still loading. */
  frameTick: number;
}

/** Repaints it only when the cave has played a frame. */
export function miniatureOf(world: World, cave: Cave, pixelsPerTile: number, before?: Miniature): Miniature {
  const board = caveBoard(world, cave);
  const { area } = board;
  const isSameSize = before?.sheet.canvas.width === area.width * pixelsPerTile;
  if (isSameSize && before.frameTick === cave.frameTick) return before;

  const ctx = isSameSize
    ? before.sheet
    : createSheet(area.width * pixelsPerTile, area.height * pixelsPerTile);
  const pen = { ctx, pixelsPerTile, upright: 0, isIncomplete: false };
  ctx.setTransform(pixelsPerTile, 0, 0, pixelsPerTile, 0, -area.y * pixelsPerTile);
  paintGround(pen, board, area);
  drawBehind(pen, board, AT_REST);
  drawInFront(pen, board, AT_REST);
  for (const hero of heroesIn(world, cave)) {
    const stance = { at: centreOf(hero), isFacingLeft: headingOf(hero).x < 0, scale: HERO_SCALE };
    if (hero.status !== Status.Dead) drawDigger(pen, board, hero, stance, AT_REST);
  }
  return { sheet: ctx, frameTick: pen.isIncomplete ? -1 : cave.frameTick };
}
