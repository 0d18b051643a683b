// How a mode turns what a player holds into an input. A page runs this for its own players, and the server runs it
// for controllers, which have no world. It only chooses an input, and is no law.
import { clampLength, scale, sub, type Vec2, ZERO } from '../math/vec2.ts';
import type { Input } from '../world/input.ts';
import type { World } from '../world/world.ts';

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

export interface InputMapping<State = unknown> {
  /** Each player has a state of their own, which lasts for a match. */
  createState(): State;
  /** It is called once a frame or tick, and at each change of a device. `seconds` is the time on any steady clock. */
  read(state: State, device: DeviceState, world: World, seat: number, seconds: number): Input;
}
