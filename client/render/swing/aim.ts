import { positionOf } from '../../../shared/math/fixed.ts';
import { addScaled, normalize, rotate, type Vec2 } from '../../../shared/math/vec2.ts';
import { ballOf, ROPE_SPEC } from '../../../shared/modes/swing/racer.ts';
import { castHook, Hook, ROPE_REACH_TILES } from '../../../shared/physics/rope.ts';
import type { World } from '../../../shared/world/world.ts';

const RAY_GAP_RADIANS = 0.06;
/** How far a throw is bent toward something to hold: a little for a pointer, a lot for bare direction keys. */
export const POINTER_ASSIST_RADIANS = 0.45;
export const KEYS_ASSIST_RADIANS = 1;

export interface HookAim {
  /** Of unit length. */
  readonly heading: Vec2;
  /** Where the hook would catch. */
  readonly point?: Vec2;
}

/** The direction nearest to the wish in which the hook catches. It only chooses an input: the laws know nothing of it. */
export function assistedAim(world: World, seat: number, wanted: Vec2, assistRadians: number): HookAim {
  const ball = ballOf(world, seat);
  const straight = normalize(wanted);
  if (!ball) return { heading: straight };
  const from = positionOf(ball);
  const tryTurn = (turn: number): HookAim | undefined => {
    const heading = rotate(straight, turn);
    const found = castHook(world, ROPE_SPEC, seat, from, addScaled(from, heading, ROPE_REACH_TILES));
    // Nobody wants a throw bent onto a rival, or down into the ground.
    const isWanted =
      found && (turn === 0 || (found.hook !== Hook.Rival && heading.y < Math.max(0, straight.y)));
    return isWanted ? { heading, point: found.point } : undefined;
  };
  for (let turn = 0; turn <= assistRadians; turn += RAY_GAP_RADIANS) {
    for (const side of turn === 0 ? [0] : [-1, 1]) {
      const aim = tryTurn(side * turn);
      // One ray further in, so as not to graze the very edge of something that moves.
      if (aim) return (side !== 0 && tryTurn(side * (turn + RAY_GAP_RADIANS))) || aim;
    }
  }
  return { heading: straight };
}
