import { remove, spawn } from '../../engine/world/entities.ts';
import { defineRules, type Rules } from '../../engine/world/rules.ts';
import { BODY } from '../../physics/bodies/body.ts';
import { dropRopes, ropeLaw } from '../../physics/bodies/rope.ts';
import { BODY_LAW } from '../../physics/bodies/solver.ts';
import { TERRAIN } from '../../physics/terrain/mask.ts';
import { COURSE_LAW, STEER_LAW } from './ball.ts';
import { SCORING_LAW } from './scoring.ts';
import { RACER, ROPE_SPEC, SANK, spawnBall } from './state.ts';

export const RULES: Rules = defineRules({
  name: 'swing',
  version: 1,
  needs: [TERRAIN],
  order: {
    kinds: 'racer body tether rope checkpoint ring'.split(' '),
    events: 'ropeThrown ropeCaught ropeReleased bump hopped popped passed finished boosted sank'.split(' '),
  },
  laws: [ropeLaw(ROPE_SPEC), STEER_LAW, BODY_LAW, COURSE_LAW, SCORING_LAW],
  awaited: [SANK],
  join(world, seat) {
    spawnBall(world, spawn(world, RACER, { id: seat.id, startedAt: world.tick }));
  },
  leave(world, seat) {
    dropRopes(world, seat.id);
    remove(world, BODY, seat.id);
    remove(world, RACER, seat.id);
  },
});
