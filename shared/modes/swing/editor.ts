import type { EditorSpec, ThingSpec } from '../../engine/mode/editor.ts';
import { blankTerrain, fill } from '../../physics/terrain/paint.ts';
import { HOOP_RADIUS_TILES, routeOf, SAILS_RADIANS_PER_S } from './build.ts';
import { island, route } from './map-parts.ts';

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
  forecast: (map) => ({ paths: [routeOf(map)] }),
};
