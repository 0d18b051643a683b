import { defineRules } from '../../engine/world/rules.ts';
import { join, leave, RESTART_LAW } from './attempts.ts';
import { FRAME_LAW, STEERING_LAW, TIME_CONTROL_LAW } from './frames.ts';
import { ROUND_LAW, SCORING_LAW } from './scoring.ts';
import { SCRAMBLE_LAW } from './scramble.ts';
import { UNDO_LAW } from './undo.ts';

export const RULES = defineRules({
  name: 'caves',
  version: 2,
  laws: [
    RESTART_LAW,
    UNDO_LAW,
    TIME_CONTROL_LAW,
    STEERING_LAW,
    FRAME_LAW,
    SCRAMBLE_LAW,
    ROUND_LAW,
    SCORING_LAW,
  ],
  order: {
    layers: ['tiles', 'marks'],
    kinds: ['match', 'cave', 'hero'],
    events: 'dig collect push tunnel land explode unlock enter sprout exit knockout'.split(' '),
  },
  join,
  leave,
});
