import { FIRE_LAYERS } from '../../physics/field.ts';
import { remove, spawn } from '../../world/entities.ts';
import { Button } from '../../world/input.ts';
import type { Rules } from '../../world/rules.ts';
import { defineRules } from '../../world/rules.ts';
import type { Seat } from '../../world/seats.ts';
import { TILES, Tile, tileAt } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
import { COMBUSTION } from './climate.ts';
import { CREATURES } from './creatures.ts';
import { FIREFIGHTER, placeFirefighter, TANK_SPLASHES } from './gnome.ts';
import { CREATURE, HERD, hasCreature } from './herd.ts';
import { cellsAround, FLOOR } from './land.ts';
import { LIGHTNING, STRIKE, STRUCK, stormVillage } from './lightning.ts';
import { MINIMAP, SURVEYING } from './minimap.ts';
import { PORTAL } from './portals.ts';
import { FAINTED, SCORCHING } from './scorching.ts';
import { crewScore, SCORING } from './scoring.ts';
import { SEASON } from './season.ts';
import { DUG, SPLASHED, TOOL_EFFECTS, TOOLS, TORCHED } from './tools.ts';
import { HOUSE, HOUSE_CAUGHT, HOUSE_LOST, VILLAGE } from './villages.ts';
import { WALKING, WARPED } from './walking.ts';
import { areasOfInterest } from './watch.ts';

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
