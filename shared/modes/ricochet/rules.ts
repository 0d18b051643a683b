import { all, NOBODY, only, remove, SEAT } from '../../engine/world/entities.ts';
import { defineRules } from '../../engine/world/rules.ts';
import { BALL } from '../../physics/grid/ball.ts';
import { BLOCKS_LAW, placeBlock } from './blocks.ts';
import { BALL_LAW, ROUND_LAW } from './board.ts';
import { SCORING_LAW } from './scoring.ts';
import { BLOCK, COLLECT, isTogether } from './state.ts';

export const RULES = defineRules({
  name: 'ricochet',
  version: 1,
  laws: [BLOCKS_LAW, BALL_LAW, ROUND_LAW, SCORING_LAW],
  order: {
    layers: ['tiles'],
    kinds: ['ball', 'block', 'corner', 'round'],
    events: ['bounce', 'touch', 'push', 'jam', 'collect', 'score', 'relight', 'blast', 'cleared'],
  },
  awaited: [COLLECT],
  join(world, seat) {
    placeBlock(world, seat.id);
    if (isTogether(world)) seat.score = Math.max(...all(world, SEAT).map(({ score }) => score));
  },
  leave(world, seat) {
    const ball = only(world, BALL);
    if (ball.owner === seat.id) ball.owner = NOBODY;
    remove(world, BLOCK, seat.id);
  },
});
