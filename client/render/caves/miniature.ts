// A rival's whole cave as a small picture.
import { type Cave, caveBoard, HeroStatus, heroesIn } from '../../../shared/modes/caves/state.ts';
import { centreOf } from '../../../shared/world/tiles.ts';
import type { World } from '../../../shared/world/world.ts';
import type { BoardTiming } from '../falling.ts';
import { createOffscreen } from '../kit/stage.ts';
import { drawDigger, headingOf } from './digger.ts';
import { paintGround } from './ground.ts';
import { drawBehind, drawInFront } from './things.ts';

const AT_REST: BoardTiming = { fraction: 1, seconds: 0, stretchOf: () => 1 };
/** Or he would be lost at this size. */
const HERO_SCALE = 1.7;

export interface CavePreview {
  readonly offscreen: CanvasRenderingContext2D;
  /** The frame that it shows, or -1 while sprites are still loading. */
  frameTick: number;
}

/** Repaints it only when the cave has played a frame. */
export function previewOf(
  world: World,
  cave: Cave,
  pixelsPerTile: number,
  before?: CavePreview,
): CavePreview {
  const board = caveBoard(world, cave);
  const { area } = board;
  const isSameSize = before?.offscreen.canvas.width === area.width * pixelsPerTile;
  if (isSameSize && before.frameTick === cave.frameTick) return before;

  const ctx = isSameSize
    ? before.offscreen
    : createOffscreen(area.width * pixelsPerTile, area.height * pixelsPerTile);
  const surface = { ctx, pixelsPerTile, upright: 0, isIncomplete: false };
  ctx.setTransform(pixelsPerTile, 0, 0, pixelsPerTile, 0, -area.y * pixelsPerTile);
  paintGround(surface, board, area);
  drawBehind(surface, board, AT_REST);
  drawInFront(surface, board, AT_REST);
  for (const hero of heroesIn(world, cave)) {
    const style = { at: centreOf(hero), isFacingLeft: headingOf(hero).x < 0, scale: HERO_SCALE };
    if (hero.status !== HeroStatus.Dead) drawDigger(surface, board, hero, style, AT_REST);
  }
  return { offscreen: ctx, frameTick: surface.isIncomplete ? -1 : cave.frameTick };
}
