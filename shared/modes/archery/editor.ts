import { positionOf } from '../../engine/math/fixed.ts';
import { type EditorSpec, thingAt } from '../../engine/mode/editor.ts';
import { type BotMatches, placesOf } from '../../engine/mode/playtest.ts';
import { all } from '../../engine/world/entities.ts';
import { ARROW, ArrowState } from '../../physics/gnomes/arrow.ts';
import { GNOME } from '../../physics/gnomes/gnome.ts';
import { below, blankTerrain, curve, fill } from '../../physics/terrain/paint.ts';
import { completeThings, OBSTACLE_SHAPES, START_TEAMS } from './build.ts';
import { LENGTHS } from './scoring.ts';
import { STRUCK } from './state.ts';

function starter(): ReturnType<EditorSpec['starter']> {
  const canvas = blankTerrain(64, 36);
  fill(canvas, below(curve([18, 28], [32, 23], [46, 28])));
  return {
    ...canvas,
    things: [thingAt('sun-start', 11, 27), thingAt('moon-start', 53, 27), thingAt('lantern', 32, 13)],
  };
}

const PLAYTEST: BotMatches = {
  matches: 24,
  bots: 4,
  options: { length: 'quick' },
  ticks: LENGTHS.quick.ticks,
  places: (world) => [
    ...placesOf(world, GNOME),
    ...all(world, ARROW).flatMap((arrow) => (arrow.state === ArrowState.Flying ? positionOf(arrow) : [])),
  ],
  score: { event: STRUCK, name: 'hit' },
  sides: ['Sun', 'Moon'],
};

export const EDITOR: EditorSpec = {
  starter,
  things: Object.fromEntries([
    ...Object.entries(START_TEAMS).map(([kind, flag]) => [kind, { flag }]),
    ...Object.keys(OBSTACLE_SHAPES).map((kind) => [kind, { reach: 2 }]),
  ]),
  opposites: [['sun-start', 'moon-start']],
  requiredThings: Object.keys(START_TEAMS),
  playtest: () => PLAYTEST,
  materialize: (map, build) => ({ ...map, things: completeThings(build(map), map.things) }),
};
