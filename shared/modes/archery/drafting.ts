import { below, blankTerrain, curve, fill } from '../../maps/shapes.ts';
import { type Drafting, thingAt } from '../drafting.ts';
import { furnish } from './build.ts';
import { OBSTACLE_SHAPES, START_TEAMS } from './things.ts';

function starter(): ReturnType<Drafting['starter']> {
  const canvas = blankTerrain(64, 36);
  fill(canvas, below(curve([18, 28], [32, 23], [46, 28])));
  return {
    ...canvas,
    things: [thingAt('sun-start', 11, 27), thingAt('moon-start', 53, 27), thingAt('lantern', 32, 13)],
  };
}

export const DRAFTING: Drafting = {
  starter,
  things: Object.fromEntries([
    ...Object.entries(START_TEAMS).map(([kind, flag]) => [kind, { flag }]),
    ...Object.keys(OBSTACLE_SHAPES).map((kind) => [kind, { reach: 2 }]),
  ]),
  opposites: [['sun-start', 'moon-start']],
  needs: Object.keys(START_TEAMS),
  spellOut: (map, build) => ({ ...map, things: furnish(build(map), map.things) }),
};
