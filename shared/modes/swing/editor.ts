import { positionOf } from '../../engine/math/fixed.ts';
import type { EditorSpec, ThingSpec } from '../../engine/mode/editor.ts';
import type { BotMatches, Goal } from '../../engine/mode/playtest.ts';
import { all } from '../../engine/world/entities.ts';
import type { World } from '../../engine/world/world.ts';
import { blankTerrain, fill } from '../../physics/terrain/paint.ts';
import { HOOP_RADIUS_TILES, routeOf, SAILS_RADIANS_PER_S } from './build.ts';
import { island, route } from './map-parts.ts';
import { TIME_LIMIT_TICKS } from './scoring.ts';
import { ballOf, CHECKPOINT, hasFinished, PASSED, RACER } from './state.ts';

function starter(): ReturnType<EditorSpec['starter']> {
  const canvas = blankTerrain(120, 50);
  fill(canvas, ...[22, 42, 62, 82, 102].map((x, index) => island(x, index % 2 ? 9 : 12, 6)));
  return { ...canvas, things: route([14, 26], [60, 28], [108, 28]) };
}

const hoop = (radius: number): ThingSpec => ({
  reach: radius,
  values: [
    { key: 'degrees', label: 'Heading', min: -180, max: 180, step: 5, usual: 0, sense: 'angle' },
    { key: 'radius', label: 'Radius', min: 1, max: HOOP_RADIUS_TILES.max, step: 0.5, usual: radius },
  ],
});

/** The first hoop is the start. */
function goalsOf(world: World): Goal[] {
  const [, ...hoops] = all(world, CHECKPOINT);
  return hoops.map((hoop) => {
    const name = hoop === hoops.at(-1) ? 'the finish' : `checkpoint ${hoop.id}`;
    return { id: hoop.id, name, at: positionOf(hoop) };
  });
}

const PLAYTEST: BotMatches = {
  matches: 4,
  bots: 3,
  options: { rivals: 'ghosts' },
  ticks: TIME_LIMIT_TICKS,
  places: (world) =>
    all(world, RACER)
      .flatMap((racer) => (hasFinished(world, racer) ? [] : (ballOf(world, racer.id) ?? [])))
      .map(positionOf),
  score: { event: PASSED, name: 'checkpoint' },
  success: 'A bot finished',
  goals: { event: PASSED, list: goalsOf, idOf: ({ value }) => value },
};

export const EDITOR: EditorSpec = {
  starter,
  things: {
    start: { ...hoop(HOOP_RADIUS_TILES.checkpoint), reach: 1, flag: 0 },
    checkpoint: { ...hoop(HOOP_RADIUS_TILES.checkpoint), isOrdered: true },
    finish: hoop(HOOP_RADIUS_TILES.checkpoint),
    ring: hoop(HOOP_RADIUS_TILES.ring),
    sails: {
      reach: 5,
      values: [{ key: 'spin', label: 'Spin', ...SAILS_RADIANS_PER_S, step: 0.1, sense: 'spin' }],
    },
    ...Object.fromEntries(['cloud', 'boulder', 'bumper', 'star', 'log'].map((kind) => [kind, { reach: 2 }])),
  },
  requiredThings: ['start', 'finish'],
  playtest: () => PLAYTEST,
  forecast: (map) => ({ paths: [routeOf(map)] }),
};
