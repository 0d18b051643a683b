// What all devices hold, gathered in one place. Keyboard, gamepad and touch each write their own part.
import { length, normalize, type Vec2, vec } from '../../shared/math/vec2.ts';
import { Button, buttonsToward, directionOf } from '../../shared/world/input.ts';
import { directionToWorld, toWorld } from '../render/kit/camera.ts';
import type { Viewport } from '../render/kit/stage.ts';
import { buttonsOfKey } from './bindings.ts';
import { type DeviceKind, type DeviceState, MOVE } from './controls.ts';

export const STICK_DEAD_ZONE = 0.3;
/** Wider than an eighth of a turn, so that a thumb that means "right" does not also get "up". */
const STICK_AXIS_THRESHOLD = 0.5;

export interface Devices {
  kind: DeviceKind;
  /** By what holds them: a key's code, a finger, or the gamepad. */
  readonly held: Map<string, number>;
  /** On the screen. */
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

export function createDevices(hooks: Pick<Devices, 'isActive' | 'onChange'>): Devices {
  const kind = matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard';
  return {
    kind,
    held: new Map(),
    pointer: null,
    isPointing: false,
    stick: null,
    aimedAtMs: 0,
    used: 0,
    ...hooks,
  };
}

/** No buttons means that the holder has let go. */
export function hold(devices: Devices, holder: string, buttons: number): void {
  if ((devices.held.get(holder) ?? 0) === buttons) return;
  if (buttons) devices.held.set(holder, buttons);
  else devices.held.delete(holder);
  if (buttons & MOVE) devices.isPointing = false;
  devices.used |= buttons;
  devices.onChange();
}

export function holdKey(devices: Devices, code: string): boolean {
  const buttons = buttonsOfKey(code);
  if (buttons) devices.kind = 'keyboard';
  hold(devices, code, buttons);
  return buttons !== 0;
}

export function point(devices: Devices, at: Vec2): void {
  Object.assign(devices, { pointer: at, isPointing: true, stick: null, used: devices.used | Button.Point });
  devices.onChange();
}

/** A stick near its middle leaves the aim where it was. */
export function aim(devices: Devices, stick: Vec2): void {
  if (length(stick) < STICK_DEAD_ZONE) return;
  Object.assign(devices, { pointer: null, isPointing: false, stick });
  devices.onChange();
}

/** Without this, one stray touch would take away a mode's own help with the aim for good. */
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
  if (length(stick) < STICK_DEAD_ZONE) return 0;
  const { x, y } = normalize(stick);
  return buttonsToward(
    vec(Math.abs(x) > STICK_AXIS_THRESHOLD ? x : 0, Math.abs(y) > STICK_AXIS_THRESHOLD ? y : 0),
  );
}

export function readDevices(
  { kind, held, pointer, isPointing, stick }: Devices,
  viewport: Viewport,
): DeviceState {
  const buttons = [...held.values()].reduce((all, some) => all | some, 0);
  const turned = (buttons & ~MOVE) | buttonsToward(directionToWorld(viewport, directionOf(buttons)));
  return {
    kind,
    buttons: viewport.camera.isRotated ? turned : buttons,
    pointer: pointer && toWorld(viewport, pointer),
    isPointing,
    stick: stick && directionToWorld(viewport, stick),
  };
}
