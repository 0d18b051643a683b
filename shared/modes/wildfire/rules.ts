import { remove, type Seat, spawn } from '../../engine/world/entities.ts';
import { Button } from '../../engine/world/input.ts';
import { defineRules, type Rules } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { FIRE_LAYERS } from '../../physics/fire/state.ts';
import { TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { CREATURES } from './creatures.ts';
import { COMBUSTION } from './fire.ts';
import { FAINTED, SCORCHING, WALKING, WARPED } from './firefighters.ts';
import { areasOfInterest } from './interest.ts';
import { cellsAround, FLOOR, PORTAL } from './land.ts';
import { LIGHTNING, STRIKE, STRUCK, stormVillage } from './lightning.ts';
import { MINIMAP, SURVEYING } from './minimap.ts';
import { crewScore, SCORING } from './scoring.ts';
import {
  CREATURE,
  FIREFIGHTER,
  HERD,
  HOUSE,
  HOUSE_CAUGHT,
  HOUSE_LOST,
  hasCreature,
  placeFirefighter,
  SEASON,
  TANK_SPLASHES,
  VILLAGE,
} from './state.ts';
import { DUG, SPLASHED, TOOL_EFFECTS, TOOLS, TORCHED } from './tools.ts';

const SPAWN_RADIUS_TILES = 2.3;
/** Seats this far apart in the list of free cells do not stand in a row. */
const SPAWN_STRIDE = 7;

function join(world: World, seat: Seat): void {
  const village = stormVillage(world, 0);
  const free = cellsAround(village, SPAWN_RADIUS_TILES).filter(
    (cell) => tileAt(world, cell) === Tile.Empty && !hasCreature(world, cell),
  );
  const firefighter = spawn(world, FIREFIGHTER, { id: seat.id, facing: Button.Down, water: TANK_SPLASHES });
  placeFirefighter(firefighter, free[((seat.id + 1) * SPAWN_STRIDE) % free.length] ?? village);
  seat.score = crewScore(world);
}

export const RULES: Rules = defineRules({
  name: 'wildfire',
  version: 1,
  needs: [
    TILES,
    FLOOR,
    HERD,
    ...FIRE_LAYERS,
    MINIMAP,
    SEASON,
    FIREFIGHTER,
    VILLAGE,
    HOUSE,
    PORTAL,
    STRIKE,
    CREATURE,
    SPLASHED,
    DUG,
    TORCHED,
    WARPED,
    FAINTED,
    STRUCK,
    HOUSE_CAUGHT,
    HOUSE_LOST,
  ],
  streamed: [TILES, ...FIRE_LAYERS],
  laws: [WALKING, TOOLS, SCORCHING, TOOL_EFFECTS, LIGHTNING, COMBUSTION.law, CREATURES, SURVEYING, SCORING],
  join,
  leave: (world, seat) => remove(world, FIREFIGHTER, seat.id),
  areasOfInterest,
});
