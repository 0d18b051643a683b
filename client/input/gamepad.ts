import { clampLength, length, type Vec2, vec } from '../../shared/math/vec2.ts';
import { buttonsWhere } from './bindings.ts';
import { aim, type Devices, hold, STICK_DEAD_ZONE, stickButtons } from './devices.ts';

export interface Pad {
  /** The left stick and the buttons, as `Button`s. */
  readonly buttons: number;
  readonly right: Vec2;
  isDown(index: number): boolean;
}

/** All gamepads as one, or null if there is none. Without a secure context, a browser may offer none. */
export function readPad(): Pad | null {
  const pads = [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);
  if (pads.length === 0) return null;
  const stickAt = (axis: number): Vec2 =>
    pads
      .map(({ axes }) => clampLength(vec(axes[axis] ?? 0, axes[axis + 1] ?? 0), 1))
      .reduce((a, b) => (length(b) > length(a) ? b : a));
  const isDown = (index: number): boolean => pads.some(({ buttons }) => buttons[index]?.pressed);

  return {
    buttons: stickButtons(stickAt(0)) | buttonsWhere(({ pad }) => pad.some(isDown)),
    right: stickAt(2),
    isDown,
  };
}

/** Call it every frame: gamepads send no events. */
export function pollGamepad(devices: Devices): void {
  const pad = devices.isActive() && document.hasFocus() ? readPad() : null;
  if (pad && (pad.buttons || length(pad.right) >= STICK_DEAD_ZONE)) {
    Object.assign(devices, { kind: 'gamepad', pointer: null, isPointing: false });
    aim(devices, pad.right);
  }
  hold(devices, 'gamepad', pad?.buttons ?? 0);
}
