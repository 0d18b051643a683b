import { remove, type Seat, spawn } from '../../engine/world/entities.ts';
import { Button } from '../../engine/world/input.ts';
import { defineRules } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { migrateFire } from '../../physics/fire/migrate.ts';
import { FIRE_LAYERS } from '../../physics/fire/state.ts';
import { TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { CALL, CALL_LAW } from './calls.ts';
import { CREATURE_LAW } from './creatures.ts';
import { COMBUSTION } from './fire.ts';
import { SCORCHING_LAW, WALKING_LAW } from './firefighters.ts';
import { areasOfInterest } from './interest.ts';
import { cellsAround } from './land.ts';
import { LIGHTNING_LAW } from './lightning.ts';
import { MINIMAP_LAW } from './minimap.ts';
import { surveyDot } from './overview.ts';
import { crewScore, SCORING_LAW } from './scoring.ts';
import { FIREFIGHTER, hasCreature, isSandbox, placeFirefighter, TANK_SPLASHES } from './state.ts';
import { PAINTING_LAW, STROKE } from './strokes.ts';
import { TOOL_EFFECT_LAW, TOOL_LAW } from './tools.ts';
import { homeOf } from './villages.ts';

const SPAWN_RADIUS_TILES = 2.3;
/** Seats this far apart in the list of free cells do not stand in a row. */
const SPAWN_STRIDE = 7;

function join(world: World, seat: Seat): void {
  // A sandbox has nothing to guard, so everyone starts together.
  const village = homeOf(world, isSandbox(world) ? 0 : seat.id);
  const free = cellsAround(village, SPAWN_RADIUS_TILES).filter(
    (cell) => tileAt(world, cell) === Tile.Empty && !hasCreature(world, cell),
  );
  const firefighter = spawn(world, FIREFIGHTER, { id: seat.id, facing: Button.Down, water: TANK_SPLASHES });
  placeFirefighter(firefighter, free[((seat.id + 1) * SPAWN_STRIDE) % free.length] ?? village);
  seat.score = crewScore(world);
}

export const RULES = defineRules({
  name: 'wildfire',
  version: 3,
  laws: [
    WALKING_LAW,
    TOOL_LAW,
    SCORCHING_LAW,
    TOOL_EFFECT_LAW,
    PAINTING_LAW,
    CALL_LAW,
    LIGHTNING_LAW,
    COMBUSTION.law,
    CREATURE_LAW,
    MINIMAP_LAW,
    SCORING_LAW,
  ],
  streamed: [TILES, ...FIRE_LAYERS],
  order: {
    layers: ['tiles', 'floor', 'herd', ...FIRE_LAYERS.map(({ name }) => name), 'minimap'],
    kinds: ['season', 'gnome', 'village', 'house', 'portal', 'strike', 'creature'],
    events: ['splashed', 'dug', 'torched', 'warped', 'fainted', 'struck', 'houseCaught', 'houseLost'],
  },
  join,
  leave(world, seat) {
    for (const kind of [FIREFIGHTER, CALL, STROKE]) remove(world, kind, seat.id);
  },
  areasOfInterest,
  migrate: migrateFire,
  surveyDot,
});
