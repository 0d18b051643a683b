// Animals wander, and flee from heat. Tame ones run for their village's cellar.
import { positionOf } from '../../engine/math/fixed.ts';
import { chance, type Random, randomUnit } from '../../engine/math/random.ts';
import {
  add,
  addScaled,
  distance,
  dot,
  equals,
  moveBy,
  normalize,
  scale,
  sub,
  type Vec2,
  ZERO,
} from '../../engine/math/vec2.ts';
import { all, find, only, remove } from '../../engine/world/entities.ts';
import { setCell } from '../../engine/world/layer.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { isAwakeAt, WAKE } from '../../physics/fire/layout.ts';
import { FIRE_LAYERS, heatAt, heatLayerOf } from '../../physics/fire/state.ts';
import { cellAt, centreOf, indexAt, isSolidTile, TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { cellsAround, FLOOR, Floor, floorAt, minBy, PORTAL, portalExit, SIDES } from './land.ts';
import type { Creature, Village } from './state.ts';
import * as state from './state.ts';

/** A fleeing creature steps at every turn. */
export const CREATURE_TURN_TICKS = 20;
const WANDER_CHANCE = 0.15;
const DEADLY_DEGREES = 450;
const SENSE_TILES = [2, 5];
const PASTURE_TILES = 11;
/** Further than this from its village, a tame creature does not know the way back. */
const HOMING_TILES = 36;
const PLAYER_GAP_TILES = 0.9;
const TAME: readonly number[] = [state.Species.Sheep, state.Species.Hen];
const NEIGHBOURS = cellsAround(ZERO, 1.5);

/** Returns the direction away from the heat nearby, or zero if there is none. */
function fleeDirection(world: World, cell: Vec2): Vec2 {
  if (!isAwakeAt(layerOf(world, WAKE), cell.x, cell.y)) return ZERO;
  const heat = heatLayerOf(world);
  const away = { x: 0, y: 0 };
  for (const reach of SENSE_TILES) {
    for (const way of NEIGHBOURS) moveBy(away, way, -heatAt(world, addScaled(cell, way, reach), heat));
  }
  return normalize(away);
}

function wantedDirection(world: World, creature: Creature, cell: Vec2, away: Vec2): Vec2 {
  if (!TAME.includes(creature.species)) return away;
  const home = find(world, state.VILLAGE, creature.home) as Village;
  if (floorAt(world, cell) === Floor.Cellar) {
    // They keep clear of the ladder while there is fire above, and climb out once it has passed.
    const ladder = portalExit(world, cellAt(world, home.refuge)) ?? cell;
    return scale(normalize(sub(ladder, cell)), home.threat === state.Threat.None ? 0.3 : -0.6);
  }
  const strayed = distance(cell, home);
  if (strayed > HOMING_TILES) return away;
  if (away !== ZERO) return addScaled(away, normalize(sub(cellAt(world, home.refuge), cell)), 1.5);
  return strayed > PASTURE_TILES ? normalize(sub(home, cell)) : ZERO;
}

function canEnter(world: World, cell: Vec2, fleeing: boolean): boolean {
  if (isSolidTile(tileAt(world, cell)) || state.hasCreature(world, cell)) return false;
  if (!fleeing && floorAt(world, cell) === Floor.Water) return false;
  return all(world, state.FIREFIGHTER).every(
    (firefighter) => distance(positionOf(firefighter), centreOf(cell)) > PLAYER_GAP_TILES,
  );
}

function stepOnce(world: World, creature: Creature, cell: Vec2, away: Vec2, random: Random): void {
  const heading = wantedDirection(world, creature, cell, away);
  const fleeing = away !== ZERO || floorAt(world, cell) === Floor.Water;
  const landing = (side: Vec2): Vec2 => portalExit(world, add(cell, side)) ?? add(cell, side);
  const side = minBy(SIDES, (candidate) => {
    const to = landing(candidate);
    // Nothing leaves a safe cellar for a warm square.
    if (!canEnter(world, to, fleeing) || (!fleeing && fleeDirection(world, to) !== ZERO)) return Infinity;
    return randomUnit(random) - dot(candidate, heading) + (4 * heatAt(world, to)) / DEADLY_DEGREES;
  });
  if (!side) return;
  const to = landing(side);
  const hasEmigrated = !equals(to, add(cell, side)) && floorAt(world, to) !== Floor.Cellar;
  if (hasEmigrated) creature.home = state.nearestVillage(world, to).id;
  const herd = layerOf(world, state.HERD);
  setCell(herd, creature.cell, 0);
  creature.cell = indexAt(world, to);
  setCell(herd, creature.cell, state.herdCode(creature.species, SIDES.indexOf(side)));
}

function takeTurn(world: World, creature: Creature, random: Random): void {
  const cell = cellAt(world, creature.cell);
  const away = fleeDirection(world, cell);
  if (away !== ZERO && heatAt(world, cell) > DEADLY_DEGREES) {
    setCell(layerOf(world, state.HERD), creature.cell, 0);
    remove(world, state.CREATURE, creature.id);
    only(world, state.SEASON).creatures--;
  } else if (away !== ZERO || chance(random, WANDER_CHANCE) || tileAt(world, cell) === Tile.Portal) {
    stepOnce(world, creature, cell, away, random);
  }
}

const NEEDS = [
  TILES,
  FLOOR,
  state.HERD,
  ...FIRE_LAYERS,
  state.SEASON,
  state.FIREFIGHTER,
  state.VILLAGE,
  PORTAL,
  state.CREATURE,
];

export const CREATURE_LAW = defineLaw('creatures', 'shown', NEEDS, (world, random) => {
  const creatures = all(world, state.CREATURE);
  for (let i = world.tick % CREATURE_TURN_TICKS; i < creatures.length; i += CREATURE_TURN_TICKS) {
    takeTurn(world, creatures[i], random);
  }
});
