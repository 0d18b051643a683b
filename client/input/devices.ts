// What one player's devices hold, gathered in one place. Keyboard, gamepad and touch each write their own part.
import { length, type Vec2 } from '../../shared/engine/math/vec2.ts';
import type { DeviceKind, DeviceState } from '../../shared/engine/mode/device.ts';
import { Button, buttonsToward, MOVE, RUN } from '../../shared/engine/world/input.ts';
import { buttonsOfKey, type KeySet } from './bindings.ts';
import type { Pad } from './pads.ts';

export type { DeviceKind, DeviceState };

export { MOVE, RUN };

const STICK_DEAD_ZONE = 0.3;
/** Wider than an eighth of a turn, so that a thumb that means "right" does not also get "up". */
const STICK_AXIS_THRESHOLD = 0.5;

export interface Devices {
  kind: DeviceKind;
  /** The player's part of the keyboard, if any. */
  keySet: KeySet | null;
  pad?: Pad;
  /** The held buttons, by what holds them: a key's code, a finger, or the gamepad. */
  readonly held: Map<string, number>;
  /** In CSS pixels. */
  pointer: Vec2 | null;
  isPointing: boolean;
  stick: Vec2 | null;
  /** When a gamepad last aimed or held a tool. */
  aimedAtMs: number;
  /** Every button that has been pressed, with `Point` for the pointer. Hints read it. */
  used: number;
  /** False while a menu or a text box has the keys. */
  isActive(): boolean;
  onChange(): void;
}

export function createDevices(isActive: () => boolean, onChange: () => void): Devices {
  const kind = matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard';
  const noAim = { pointer: null, isPointing: false, stick: null, aimedAtMs: 0 };
  return { kind, keySet: 'whole', held: new Map(), used: 0, ...noAim, isActive, onChange };
}

export const heldButtons = ({ held }: Devices): number =>
  [...held.values()].reduce((all, some) => all | some, 0);

/** Pass 0 when the holder has let go. */
export function hold(devices: Devices, holder: string, buttons: number): void {
  if ((devices.held.get(holder) ?? 0) === buttons) return;
  if (buttons) devices.held.set(holder, buttons);
  else devices.held.delete(holder);
  if (buttons & MOVE) devices.isPointing = false;
  devices.used |= buttons;
  devices.onChange();
}

export function holdKey(devices: Devices, code: string): boolean {
  const buttons = devices.keySet ? buttonsOfKey(code, devices.keySet) : 0;
  if (buttons) devices.kind = 'keyboard';
  hold(devices, code, buttons);
  return buttons !== 0;
}

export function point(devices: Devices, at: Vec2): void {
  Object.assign(devices, { pointer: at, isPointing: true, stick: null, used: devices.used | Button.Point });
  devices.onChange();
}

export const isPushed = (stick: Vec2): boolean => length(stick) >= STICK_DEAD_ZONE;

/** A stick near its middle leaves the aim where it was. */
export function aim(devices: Devices, stick: Vec2): void {
  if (!isPushed(stick)) return;
  Object.assign(devices, { pointer: null, isPointing: false, stick });
  devices.onChange();
}

/** Without this, one stray touch would turn off a mode's automatic aim for good. */
export function clearAim(devices: Devices): void {
  Object.assign(devices, { pointer: null, isPointing: false, stick: null });
}

export function releaseAll(devices: Devices): void {
  if (devices.held.size === 0 && !devices.isPointing) return;
  devices.held.clear();
  devices.isPointing = false;
  devices.onChange();
}

export function stickButtons(stick: Vec2): number {
  if (!isPushed(stick)) return 0;
  const axis = (part: number): number => (Math.abs(part) > STICK_AXIS_THRESHOLD * length(stick) ? part : 0);
  return buttonsToward({ x: axis(stick.x), y: axis(stick.y) });
}
