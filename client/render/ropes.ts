// The players' ropes, for any mode that runs the rope law.
import type { Vec2 } from '../../shared/math/vec2.ts';
import { BODY } from '../../shared/physics/body.ts';
import { Hook, ROPE, ROPE_CAUGHT, ROPE_RELEASED, ROPE_THROWN, type Rope } from '../../shared/physics/rope.ts';
import { anchorOf } from '../../shared/physics/tether.ts';
import { all } from '../../shared/world/entities.ts';
import { type Sound, Wave } from '../audio/sound.ts';
import { pointOnPose } from './bodies.ts';
import { drawRope } from './cord.ts';
import { type Frame, poseOf } from './frame.ts';
import { identityOf } from './kit/identity.ts';
import type { Viewport } from './kit/stage.ts';

export const ROPE_SOUNDS: Readonly<Record<string, Sound>> = {
  [ROPE_THROWN.name]: {
    volume: 0.16,
    frequency: 500,
    attack: 0.02,
    release: 0.08,
    shape: Wave.Noise,
    slide: 25,
    filter: 900,
  },
  [ROPE_CAUGHT.name]: {
    volume: 0.4,
    frequency: 170,
    sustain: 0.02,
    release: 0.17,
    shape: Wave.Triangle,
    slide: 2,
    modulation: 24,
  },
  [ROPE_RELEASED.name]: { volume: 0.2, frequency: 330, release: 0.09, slide: 14 },
};

/** Where a seat holds its rope in this picture. */
export type HandOf = (seat: number) => Vec2 | undefined;

function hookOf(frame: Frame, rope: Rope, handOf: HandOf): Vec2 | undefined {
  if (rope.hook === Hook.Rival) return handOf(rope.target);
  if (rope.hook !== Hook.Body) return poseOf(frame, ROPE, rope.id);
  const body = poseOf(frame, BODY, rope.target);
  return body && pointOnPose(body, anchorOf(rope));
}

export function drawRopes(
  viewport: Viewport,
  frame: Frame,
  handOf: HandOf,
  alphaOf = (_seat: number): number => 1,
): void {
  for (const rope of all(frame.world, ROPE)) {
    const [hand, hook] = [handOf(rope.id), hookOf(frame, rope, handOf)];
    if (!hand || !hook) continue;
    const ageTicks = Math.max(0, frame.tick - rope.since);
    viewport.ctx.globalAlpha = alphaOf(rope.id);
    drawRope(viewport.ctx, rope, hand, hook, ageTicks, identityOf(frame.world, rope.id).colour);
  }
  viewport.ctx.globalAlpha = 1;
}
