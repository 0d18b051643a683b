import { positionOf } from '../../engine/math/fixed.ts';
import { all, find } from '../../engine/world/entities.ts';
import { defineLaw, defineRules, type Rules } from '../../engine/world/rules.ts';
import { BODY, spawnBody } from '../../physics/bodies/body.ts';
import { LANTERN_LAW } from '../../physics/bodies/lantern.ts';
import type { Shape } from '../../physics/bodies/shapes.ts';
import { BODY_LAW } from '../../physics/bodies/solver.ts';
import { ARROW, ArrowState, removeArrows } from '../../physics/gnomes/arrow.ts';
import { TERRAIN } from '../../physics/terrain/mask.ts';
import { ARCHER_LAW, addArcher, removeArcher } from './archers.ts';
import { ARROW_LAW } from './arrows.ts';
import { raiseGoal, SCORING_LAW } from './scoring.ts';
import { FELL, PERCH, SNUFFED } from './state.ts';
import { TURN_LAW } from './turns.ts';

/** An obstacle returns once it is this far off the map. */
const GONE_TILES = 4;

/** Nothing slows an obstacle, so without this the sky would soon be empty. */
const RETURN_LAW = defineLaw('returns', 'predicted', [PERCH, BODY, ARROW], (world) => {
  for (const perch of all(world, PERCH)) {
    const body = find(world, BODY, perch.id);
    if (!body) continue;
    const [{ x, y }, at] = [positionOf(body), positionOf(perch)];
    if (Math.max(-x, x - world.width, Math.min(0, at.y) - y, y - world.height) < GONE_TILES) continue;
    spawnBody(world, { id: body.id, shape: body.shape as Shape, at });
    removeArrows(world, ({ state, host }) => state === ArrowState.InBody && host === body.id);
  }
});

export const RULES: Rules = defineRules({
  name: 'archery',
  version: 2,
  needs: [TERRAIN],
  order: {
    kinds: 'gnome bow archer arrow body tether perch lantern wick start tribe'.split(' '),
    events: 'jumped landed drew shot bump struck stuck snuffed burst fell scored forfeited'.split(' '),
  },
  awaited: [FELL, SNUFFED],
  laws: [ARCHER_LAW, BODY_LAW, RETURN_LAW, LANTERN_LAW, ARROW_LAW, TURN_LAW, SCORING_LAW],
  join(world, seat) {
    addArcher(world, seat);
    raiseGoal(world);
  },
  leave: removeArcher,
});
