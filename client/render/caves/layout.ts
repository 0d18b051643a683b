import type { Rect } from '../../../shared/math/vec2.ts';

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
