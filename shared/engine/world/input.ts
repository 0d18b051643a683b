import { type Vec2, vec } from '../math/vec2.ts';

/** Every mode uses these same controls, and gives them its own meanings. */
export const Button = {
  Left: 1 << 0,
  Right: 1 << 1,
  Up: 1 << 2,
  Down: 1 << 3,
  Jump: 1 << 4,
  Primary: 1 << 5,
  Secondary: 1 << 6,
  Tertiary: 1 << 7,
  /** Held while the aim, rather than the direction keys, is steering. */
  Point: 1 << 8,
  Restart: 1 << 9,
  Pause: 1 << 10,
  Advance: 1 << 11,
  Slow: 1 << 12,
} as const;

export const RUN = Button.Left | Button.Right;
export const MOVE = RUN | Button.Up | Button.Down;
export const ALL_BUTTONS = (1 << 13) - 1;
export const MAX_AIM = 32767;

export interface Input {
  readonly buttons: number;
  /** Integers within ±MAX_AIM. The mode says whether they are a cell, an offset or a direction. */
  readonly aimX: number;
  readonly aimY: number;
}

export interface StampedInput extends Input {
  /** The tick that it is meant for. */
  readonly stamp: number;
}

export const NO_INPUT: Input = { buttons: 0, aimX: 0, aimY: 0 };

/** Commands are all that can reach a world from outside. A seat with no `input` command holds its last one. */
export type Command =
  /** With no team, the mode chooses one if it has teams. */
  | { readonly type: 'join'; readonly seat: number; readonly team?: number }
  | { readonly type: 'leave'; readonly seat: number }
  | { readonly type: 'input'; readonly seat: number; readonly input: Input };

export function sameInput(a: Input, b: Input): boolean {
  return a.buttons === b.buttons && a.aimX === b.aimX && a.aimY === b.aimY;
}

/** The direction buttons as -1, 0 or 1 on each axis. */
export const directionOf = (buttons: number): Vec2 => vec(horizontalOf(buttons), verticalOf(buttons));

export const horizontalOf = (buttons: number): number =>
  (buttons & Button.Right ? 1 : 0) - (buttons & Button.Left ? 1 : 0);
export const verticalOf = (buttons: number): number =>
  (buttons & Button.Down ? 1 : 0) - (buttons & Button.Up ? 1 : 0);

export function buttonsToward({ x, y }: Vec2): number {
  return (x < 0 ? Button.Left : x > 0 ? Button.Right : 0) | (y < 0 ? Button.Up : y > 0 ? Button.Down : 0);
}
