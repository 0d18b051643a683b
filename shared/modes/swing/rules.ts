import { remove, spawn } from '../../engine/world/entities.ts';
import { defineRules, type Rules } from '../../engine/world/rules.ts';
import { BODY } from '../../physics/bodies/body.ts';
import { TETHER } from '../../physics/bodies/bungee.ts';
import { BUMP } from '../../physics/bodies/contacts.ts';
import { dropRopes, ROPE, ROPE_EVENTS, ropeLaw } from '../../physics/bodies/rope.ts';
import { BODY_LAW } from '../../physics/bodies/solver.ts';
import { TERRAIN } from '../../physics/terrain/mask.ts';
import { COURSE_LAW, STEER_LAW } from './ball.ts';
import { SCORING_LAW } from './scoring.ts';
import {
  BOOSTED,
  CHECKPOINT,
  FINISHED,
  HOPPED,
  PASSED,
  POPPED,
  RACER,
  RING,
  ROPE_SPEC,
  SANK,
  spawnBall,
} from './state.ts';

export const RULES: Rules = defineRules({
  name: 'swing',
  version: 1,
  needs: [
    TERRAIN,
    RACER,
    BODY,
    TETHER,
    ROPE,
    CHECKPOINT,
    RING,
    ...ROPE_EVENTS,
    BUMP,
    HOPPED,
    POPPED,
    PASSED,
    FINISHED,
    BOOSTED,
    SANK,
  ],
  laws: [ropeLaw(ROPE_SPEC), STEER_LAW, BODY_LAW, COURSE_LAW, SCORING_LAW],
  join(world, seat) {
    spawnBall(world, spawn(world, RACER, { id: seat.id, startedAt: world.tick }));
  },
  leave(world, seat) {
    dropRopes(world, seat.id);
    remove(world, BODY, seat.id);
    remove(world, RACER, seat.id);
  },
});
