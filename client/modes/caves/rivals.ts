// In a race, each rival's cave is shown as a small picture beside the player's own.
import { type Rect, vec } from '../../../shared/engine/math/vec2.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { type Cave, caveBoard, HeroStatus, heroesIn } from '../../../shared/modes/caves/state.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import { type Frame, nameOf } from '../../render/frame.ts';
import { drawLabel } from '../../render/labels.ts';
import { seatIdentity } from '../../render/palette.ts';
import type { BoardTiming } from '../../render/physics/falling.ts';
import type { Canvas2D } from '../../render/shapes.ts';
import { createOffscreen, type Viewport } from '../../render/viewport.ts';
import { drawDigger, headingOf } from './hero.ts';
import { drawBehind, drawInFront, drawRim, paintGround, RIM_TILES } from './tiles.ts';

/** These two are in the main cave's tiles. */
const GAP = 0.7;
const NAME_BAND = 0.75;
/** The most of the main cave's size that a rival's may have. */
const MAX_RIVAL_SCALE = 0.36;

/** Puts the rivals' caves beside the main one, or under it on a tall screen. `whole` holds them all. */
export function layOut(main: Rect, rivalCount: number, isTall: boolean): { whole: Rect; rivals: Rect[] } {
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
  const [x, y] = [main.x - GAP, main.y - GAP];
  return { rivals, whole: { x, y, width: right + GAP - x, height: bottom + GAP - y } };
}

const AT_REST: BoardTiming = { fraction: 1, seconds: 0, stretchOf: () => 1 };
/** A hero is enlarged, or he would be lost at this size. */
const HERO_SCALE = 1.7;

interface CavePreview {
  readonly offscreen: Canvas2D;
  /** The frame that it shows, or -1 while sprites are still loading. */
  frameTick: number;
}

/** Repaints a preview only when its cave has played a frame. */
function previewOf(world: World, cave: Cave, pixelsPerTile: number, before?: CavePreview): CavePreview {
  const board = caveBoard(world, cave);
  const { area } = board;
  const [width, height] = [area.width * pixelsPerTile, area.height * pixelsPerTile];
  const isSameSize = before?.offscreen.canvas.width === width;
  if (isSameSize && before.frameTick === cave.frameTick) return before;

  const ctx = isSameSize ? before.offscreen : createOffscreen(width, height);
  const surface = { ctx, pixelsPerTile, upright: 0, isIncomplete: false };
  ctx.setTransform(pixelsPerTile, 0, 0, pixelsPerTile, 0, -area.y * pixelsPerTile);
  paintGround(surface, board, area);
  drawBehind(surface, board, AT_REST);
  drawInFront(surface, board, AT_REST);
  for (const hero of heroesIn(world, cave)) {
    const style = { timing: AT_REST, at: centreOf(hero), isFacingLeft: headingOf(hero).x < 0 };
    if (hero.status !== HeroStatus.Dead) drawDigger(surface, board, hero, { ...style, scale: HERO_SCALE });
  }
  return { offscreen: ctx, frameTick: surface.isIncomplete ? -1 : cave.frameTick };
}

/** The previews by the id of their cave. */
export type CavePreviews = Map<number, CavePreview>;

/** Pass the confirmed cave, since a guess at a rival's moves would mostly be wrong. */
export function drawRival(
  viewport: Viewport,
  frame: Frame,
  previews: CavePreviews,
  cave: Cave,
  box: Rect,
): void {
  const { confirmed } = frame;
  const [hero] = heroesIn(confirmed, cave);
  const pixelsPerTile = Math.ceil((viewport.pixelsPerTile * box.width) / confirmed.width);
  const preview = previewOf(confirmed, cave, pixelsPerTile, previews.get(cave.id));
  previews.set(cave.id, preview);
  const { colour } = seatIdentity(hero.id);
  drawRim(viewport, box, colour, RIM_TILES / 3);
  viewport.ctx.drawImage(preview.offscreen.canvas, box.x, box.y, box.width, box.height);
  const progress = cave.heartsLeft > 0 ? `${cave.heartsLeft} left` : 'door open';
  const text = `${nameOf(frame, hero.id)} · ${hero.status === HeroStatus.Out ? 'out!' : progress}`;
  const size = viewport.camera.scale > 30 ? 14 : 11;
  drawLabel(viewport, text, vec(box.x + box.width / 2, box.y), { colour, size, lift: size * 0.9 });
}
