// What a view sees of keyboard, mouse, gamepad and touch, and what it says of its controls.
import { clampLength, scale, sub, type Vec2, ZERO } from '../../shared/math/vec2.ts';
import { Button } from '../../shared/world/input.ts';
import type { Frame } from '../render/frame.ts';

export const RUN = Button.Left | Button.Right;
export const MOVE = RUN | Button.Up | Button.Down;

export type DeviceKind = 'keyboard' | 'gamepad' | 'touch';

export interface Control {
  /**
   * One `Button`, or RUN or MOVE, which on a touch screen is a stick under the left thumb.
   * With `Button.Point` added to MOVE, the pointer steers too, and a finger points instead.
   */
  readonly button: number;
  /** A word or two, which must fit on a touch button: "Jump". */
  readonly label: string;
  /** What its hint says, if more than the label: "Hold to draw, let go to shoot". */
  readonly hint?: string;
  /** Its touch button is also an aiming stick. The first such control also works by touching the world. */
  readonly aims?: boolean;
  /** Its hint waits until this holds, and goes for good once the control has been used. */
  matters?(frame: Frame): boolean;
}

export interface DeviceState {
  /** The one that was used last. */
  readonly kind: DeviceKind;
  /** Held `Button`s. Directions are the world's, even when the board is turned. `Point` is never set. */
  readonly buttons: number;
  /** The mouse or a finger, in tiles. Null until there is one, and while a stick aims. */
  readonly pointer: Vec2 | null;
  /** Whether the pointer has moved since a direction was last pressed. */
  readonly isPointing: boolean;
  /** The aiming stick, up to length 1. Its last place outlasts the tool, so a release shoots true. */
  readonly stick: Vec2 | null;
}

/** The aim as an offset in tiles from `origin`, at most `reach` long. ZERO when nothing has aimed yet. */
export function aimFrom({ pointer, stick }: DeviceState, origin: Vec2, reach: number): Vec2 {
  if (pointer) return clampLength(sub(pointer, origin), reach);
  return stick ? scale(stick, reach) : ZERO;
}
