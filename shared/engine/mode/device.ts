// How a mode turns what a player holds into an input. A page runs this for its own players, and the server runs it
// for controllers, which have no world. It only chooses an input, and is no law.

import { clampLength, scale, sub, type Vec2, ZERO } from '../math/vec2.ts';
import { NOBODY } from '../world/entities.ts';
import { Button, type Input, MOVE } from '../world/input.ts';
import type { EventSpec } from '../world/schema.ts';
import type { GameEvent, World } from '../world/world.ts';

export type DeviceKind = 'keyboard' | 'gamepad' | 'touch';

/** What a mode sees of one player's devices, in the world's coordinates. */
export interface DeviceState {
  /** The device that was used last. */
  readonly kind: DeviceKind;
  /** Held `Button`s. Directions are the world's, even when the board is rotated. `Point` is never set. */
  readonly buttons: number;
  /** The mouse or a finger, in tiles. It is null until there is one, and while a stick aims. */
  readonly pointer: Vec2 | null;
  /** Whether the pointer has moved since a direction was last pressed. */
  readonly isPointing: boolean;
  /** The aiming stick, up to length 1. It stays when the button is let go, so that the shot keeps its aim. */
  readonly stick: Vec2 | null;
}

/** The aim as an offset in tiles from `origin`, at most `reach` long. It is ZERO until something has aimed. */
export function aimFrom({ pointer, stick }: DeviceState, origin: Vec2, reach: number): Vec2 {
  if (pointer) return clampLength(sub(pointer, origin), reach);
  return stick ? scale(stick, reach) : ZERO;
}

/** A mouse that has lain still for this long since a direction key was pressed is not in use. */
const MOUSE_REST_SECONDS = 3;
/** These are on the mouse's buttons, and a click counts as pointing. */
const MOUSE_TOOLS = Button.Primary | Button.Secondary;

export interface MouseUse {
  isResting: boolean;
  usedAt: number;
  buttons: number;
}

export const createMouseUse = (): MouseUse => ({ isResting: true, usedAt: 0, buttons: 0 });

/** Returns the device with no aim while its player uses keys alone, since a forgotten mouse must not aim for them. */
export function withoutRestingMouse(use: MouseUse, device: DeviceState, seconds: number): DeviceState {
  const tools = device.buttons & MOUSE_TOOLS;
  const isUsed = device.isPointing || device.kind !== 'keyboard';
  if (isUsed) use.isResting = false;
  else if (tools & ~use.buttons || (!tools && seconds - use.usedAt > MOUSE_REST_SECONDS))
    use.isResting = true;
  if (isUsed || tools) use.usedAt = seconds;
  use.buttons = device.buttons;
  return use.isResting ? { ...device, pointer: null, stick: null } : device;
}

export interface InputMapping<State = unknown> {
  /** Each player has a state of their own, which lasts for a match. */
  createState(): State;
  /** It is called once a frame or tick, and at each change of a device. `seconds` is the time on any steady clock. */
  read(state: State, device: DeviceState, world: World, seat: number, seconds: number): Input;
}

/** A stick or a button on a touch screen. */
export interface TouchControl {
  /** One `Button`, or RUN or MOVE, which is a stick under the left thumb. */
  readonly button: number;
  /** A word or two, which must fit on a button: "Jump". */
  readonly label: string;
  /** If set, its button is also an aiming stick. */
  readonly aims?: boolean;
  /** The aim counts only at the press, as a hook's does. A controller presses it again once the thumb has aimed. */
  readonly throws?: boolean;
}

/** How a mode is played on a controller: a phone that shows only controls. */
export interface ControllerSpec {
  /** The most important comes first. They must not change during a match. */
  controls(world: World): readonly TouchControl[];
  /** What the scene's `input` runs. Without it, the buttons are used with no aim. */
  readonly mapping?: InputMapping;
  /** Returns the seat whose controller vibrates for this event, or NOBODY. */
  hitSeat?(event: GameEvent): number;
}

export const DEFAULT_CONTROLLER: ControllerSpec = {
  controls: () => [
    { button: MOVE, label: 'Move' },
    { button: Button.Primary, label: 'Tool 1' },
    { button: Button.Secondary, label: 'Tool 2' },
    { button: Button.Tertiary, label: 'Tool 3' },
    { button: Button.Jump, label: 'Jump' },
  ],
};

/** A `hitSeat` for events whose subject is the seat that was hit. */
export const subjectOf =
  (...events: EventSpec[]) =>
  ({ name, subject }: GameEvent): number =>
    events.some((event) => event.name === name) ? subject : NOBODY;
