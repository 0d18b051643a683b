import { clampLength, length, type Vec2, vec } from '../../shared/math/vec2.ts';
import { Button } from '../../shared/world/input.ts';
import { buttonsWhere } from './bindings.ts';
import { aim, clearAim, type Devices, hold, STICK_DEAD_ZONE, stickButtons } from './devices.ts';

const TOOLS = Button.Primary | Button.Secondary | Button.Tertiary;
/** An aim is kept this long after the stick and the tools are let go. */
const AIM_MEMORY_MS = 600;

export interface GamepadState {
  /** The left stick and the buttons, as `Button`s. */
  readonly buttons: number;
  readonly right: Vec2;
  isDown(index: number): boolean;
}

/** All gamepads as one, or null if there is none. Without a secure context, a browser may offer none. */
export function readGamepads(): GamepadState | null {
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
export function pollGamepad(devices: Devices, nowMs: number): void {
  const pad = devices.isActive() && document.hasFocus() ? readGamepads() : null;
  const isAiming = pad !== null && length(pad.right) >= STICK_DEAD_ZONE;
  if (isAiming || (devices.held.get('gamepad') ?? 0) & TOOLS) devices.aimedAtMs = nowMs;
  else if (devices.kind === 'gamepad' && nowMs - devices.aimedAtMs > AIM_MEMORY_MS) clearAim(devices);
  if (pad && (pad.buttons || isAiming)) {
    Object.assign(devices, { kind: 'gamepad', pointer: null, isPointing: false });
    aim(devices, pad.right);
  }
  hold(devices, 'gamepad', pad?.buttons ?? 0);
}
