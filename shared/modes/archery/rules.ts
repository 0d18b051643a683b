import { positionOf } from '../../engine/math/fixed.ts';
import { all, find, remove } from '../../engine/world/entities.ts';
import { defineLaw, defineRules, type Rules } from '../../engine/world/rules.ts';
import { BODY, spawnBody } from '../../physics/bodies/body.ts';
import { TETHER } from '../../physics/bodies/bungee.ts';
import { BUMP } from '../../physics/bodies/contacts.ts';
import { LANTERN, LANTERN_LAW } from '../../physics/bodies/lantern.ts';
import type { Shape } from '../../physics/bodies/shapes.ts';
import { BODY_LAW } from '../../physics/bodies/solver.ts';
import { ARROW, ArrowState } from '../../physics/gnomes/arrow.ts';
import { BOW, BOW_EVENTS } from '../../physics/gnomes/bow.ts';
import { GNOME } from '../../physics/gnomes/gnome.ts';
import { WALKER_EVENTS } from '../../physics/gnomes/walking.ts';
import { TERRAIN } from '../../physics/terrain/mask.ts';
import { ARCHER_LAW, addArcher, removeArcher } from './archers.ts';
import { ARROW_LAW } from './arrows.ts';
import { raiseGoal, SCORING_LAW } from './scoring.ts';
import {
  ARCHER,
  BURST,
  FELL,
  FORFEITED,
  PERCH,
  SCORED,
  SNUFFED,
  START,
  STRUCK,
  STUCK,
  TRIBE,
  WICK,
} from './state.ts';

const GONE_TILES = 4;

/** Nothing slows an obstacle, so without this the sky would soon be empty. */
export const RETURN_LAW = defineLaw('returns', 'predicted', [], (world) => {
  for (const perch of all(world, PERCH)) {
    const body = find(world, BODY, perch.id);
    if (!body) continue;
    const [{ x, y }, at] = [positionOf(body), positionOf(perch)];
    if (Math.max(-x, x - world.width, Math.min(0, at.y) - y, y - world.height) < GONE_TILES) continue;
    spawnBody(world, { id: body.id, shape: body.shape as Shape, at });
    const riders = all(world, ARROW).filter(
      ({ state, host }) => state === ArrowState.InBody && host === body.id,
    );
    for (const { id } of riders) remove(world, ARROW, id);
  }
});

export const RULES: Rules = defineRules({
  name: 'archery',
  version: 1,
  needs: [
    TERRAIN,
    GNOME,
    BOW,
    ARCHER,
    ARROW,
    BODY,
    TETHER,
    PERCH,
    LANTERN,
    WICK,
    START,
    TRIBE,
    ...WALKER_EVENTS,
    ...BOW_EVENTS,
    BUMP,
    STRUCK,
    STUCK,
    SNUFFED,
    BURST,
    FELL,
    SCORED,
    FORFEITED,
  ],
  laws: [ARCHER_LAW, BODY_LAW, RETURN_LAW, LANTERN_LAW, ARROW_LAW, SCORING_LAW],
  join(world, seat) {
    addArcher(world, seat);
    raiseGoal(world);
  },
  leave: removeArcher,
});
