import { MARKS } from '../../physics/board.ts';
import { defineRules, type Rules } from '../../world/rules.ts';
import { TILES } from '../../world/tiles.ts';
import { join, leave, restartCaves } from './attempts.ts';
import { controlTime, playFrames, steer } from './frames.ts';
import { judgeRounds, keepScore } from './rounds.ts';
import { tendScramble } from './scramble.ts';
import { CAVE, EVENTS, HERO, MATCH } from './state.ts';

export const RULES: Rules = defineRules({
  name: 'caves',
  version: 1,
  needs: [TILES, MARKS, MATCH, CAVE, HERO, ...Object.values(EVENTS)],
  laws: [restartCaves, controlTime, steer, playFrames, tendScramble, judgeRounds, keepScore],
  join,
  leave,
});
