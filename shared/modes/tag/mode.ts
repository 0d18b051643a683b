import { emptyWorld, outcomeByScore } from '../../engine/mode/match.ts';
import type { Mode } from '../../engine/mode/mode.ts';
import { seconds } from '../../engine/world/units.ts';
import { RULES } from './rules.ts';

const YARD = {
  mode: 'tag',
  name: 'Yard',
  author: '',
  width: 24,
  height: 14,
  rows: [],
  things: [],
  settings: {},
};

export const TAG: Mode = {
  rules: RULES,
  title: 'Tag',
  blurb: 'Score a point for every second in which you are not it.',
  seats: { min: 2, max: 8 },
  maps: [{ id: 'yard', name: YARD.name, make: () => YARD }],
  build: (setup, map) => emptyWorld(RULES, setup, map),
  outcome: (world) => (world.tick < seconds(30) ? null : outcomeByScore(world)),
};
