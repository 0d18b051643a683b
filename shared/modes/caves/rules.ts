import { defineRules, type Rules } from '../../engine/world/rules.ts';
import { MARKS } from '../../physics/grid/board.ts';
import { TILES } from '../../physics/grid/tiles.ts';
import { join, leave, restartCaves } from './attempts.ts';
import { controlTime, playFrames, steer } from './frames.ts';
import { judgeRounds, keepScore } from './scoring.ts';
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
