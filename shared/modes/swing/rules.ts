import { BODY } from '../../physics/body.ts';
import { BUMP } from '../../physics/body-contact.ts';
import { BODY_LAW } from '../../physics/body-law.ts';
import { TETHER } from '../../physics/bungee.ts';
import { dropRopes, ROPE, ROPE_EVENTS, ropeLaw } from '../../physics/rope.ts';
import { remove, spawn } from '../../world/entities.ts';
import { defineRules, type Rules } from '../../world/rules.ts';
import { TERRAIN } from '../../world/terrain.ts';
import { COURSE_LAW, STEER_LAW } from './ball.ts';
import { SCORING_LAW } from './race.ts';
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
} from './racer.ts';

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
