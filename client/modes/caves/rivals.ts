import type { Rect } from '../../../shared/engine/math/vec2.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { type Cave, caveBoard, HeroStatus, heroesIn } from '../../../shared/modes/caves/state.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import type { BoardTiming } from '../../render/physics/falling.ts';
import { createOffscreen } from '../../render/viewport.ts';
import { drawDigger, headingOf } from './hero.ts';
import { drawBehind, drawInFront, paintGround } from './tiles.ts';

/** In the main cave's tiles. */
const GAP = 0.7;
const NAME_BAND = 0.75;
/** The most of the main cave's size that a rival's may have. */
const MAX_RIVAL_SCALE = 0.36;

export interface RaceLayout {
  /** All that must be on the screen. */
  readonly whole: Rect;
  readonly rivals: readonly Rect[];
}

/** Puts the rivals' caves in a block beside the main one, or under it on a tall screen. */
export function layOut(main: Rect, rivalCount: number, isTall: boolean): RaceLayout {
  const lines = rivalCount > 3 ? 2 : 1;
  const perLine = Math.ceil(rivalCount / lines);
  const [columns, rows] = isTall
    ? [Math.min(rivalCount, lines + 1), Math.ceil(rivalCount / (lines + 1))]
    : [lines, perLine];
  const fraction = isTall
    ? (main.width - GAP * lines) / (lines + 1) / main.width
    : Math.min(MAX_RIVAL_SCALE, (main.height / rows - NAME_BAND) / main.height);
  const [width, height] = [main.width * fraction, main.height * fraction];
  const left = main.x + (isTall ? (main.width + GAP - columns * (width + GAP)) / 2 : main.width + GAP);
  const top = main.y + (isTall ? main.height + GAP : 0);
  const pitch = height + NAME_BAND * (isTall ? 2 : 1);
  const rivals = Array.from({ length: rivalCount }, (_, index) => ({
    x: left + (index % columns) * (width + GAP),
    y: top + Math.floor(index / columns) * pitch + pitch - height,
    width,
    height,
  }));
  const right = Math.max(...[main, ...rivals].map((area) => area.x + area.width));
  const bottom = Math.max(...[main, ...rivals].map((area) => area.y + area.height));
  // The band at the top is for the level's name and hint.
  const [x, y] = [main.x - GAP, main.y - GAP - NAME_BAND];
  return { rivals, whole: { x, y, width: right + GAP - x, height: bottom + GAP - y } };
}

// A rival's whole cave as a small picture.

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
