import { all, NOBODY, only, remove, SEAT } from '../../engine/world/entities.ts';
import { defineLaw, defineRules, type Rules } from '../../engine/world/rules.ts';
import { BALL, BALL_EVENTS } from '../../physics/grid/ball.ts';
import { TILES } from '../../physics/grid/tiles.ts';
import { placeBlock, steerBlocks } from './blocks.ts';
import { rollBall, runRound } from './round.ts';
import { keepScore } from './scoring.ts';
import { BLAST, BLOCK, CLEARED, COLLECT, CORNER, isTogether, RELIGHT, ROUND, SCORE } from './state.ts';

export const RULES: Rules = defineRules({
  name: 'ricochet',
  version: 1,
  needs: [TILES, BALL, BLOCK, CORNER, ROUND, ...BALL_EVENTS, COLLECT, SCORE, RELIGHT, BLAST, CLEARED],
  laws: [
    defineLaw('blocks', 'predicted', [], steerBlocks),
    defineLaw('ball', 'predicted', [], rollBall),
    defineLaw('round', 'predicted', [], runRound),
    defineLaw('score', 'shown', [], keepScore),
  ],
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
