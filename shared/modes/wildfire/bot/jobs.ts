import { positionOf } from '../../../math/fixed.ts';
import { add, distance, type Vec2, vec } from '../../../math/vec2.ts';
import { FLAMES, Flame, flameAt, isBurning } from '../../../physics/field.ts';
import { all } from '../../../world/entities.ts';
import { cellOf, Tile, tileAt } from '../../../world/tiles.ts';
import { layerOf, type World } from '../../../world/world.ts';
import { inflate } from '../generate/village.ts';
import { type Firefighter, TANK_SPLASHES } from '../gnome.ts';
import { cellAt, cellsAround, Floor, floorAt, isGreen, minBy, SIDES } from '../land.ts';
import { stormVillage, VILLAGES_PER_STORM } from '../lightning.ts';
import { PORTAL } from '../portals.ts';
import { isDiggable, isWaterSource } from '../tools.ts';
import { cellsIn, type House, rectCentre, standingHouses, Threat, type Village } from '../villages.ts';

export interface Job {
  readonly kind: 'walk' | 'fetch' | 'hose' | 'dig';
  readonly cell: Vec2;
}

const PATROL_TILES = 44;
/** Flames further than this from every house are left to burn, unless the fire is still small. */
const DANGER_TILES = 9;
const SMALL_FIRE_CELLS = 90;
const WATER_SEARCH_TILES = 8;
/** A gate is worth the walk to it if it saves this much. */
const PORTAL_SAVING_TILES = 25;

/** Each seat has its own village. While that is safe it helps the next one, or any that is alight. */
export function chooseVillage(world: World, seat: number): Village {
  const turns = Array.from({ length: VILLAGES_PER_STORM }, (_, turn) => stormVillage(world, seat + turn));
  const [own, next] = turns;
  if (own.threat !== Threat.None) return own;
  if (next.threat >= Threat.AtTheDoor) return next;
  const alive = turns.filter((village) => standingHouses(world, village).length > 0);
  return alive.find(({ threat }) => threat === Threat.Alight) ?? alive[0] ?? own;
}

const isUnderground = (world: World, cell: Vec2): boolean => floorAt(world, cell) === Floor.Cellar;

/** The portal that starts the shortest way to a far village, if any beats walking. */
function portalToward(world: World, from: Vec2, village: Village): Vec2 | undefined {
  const gate = minBy(all(world, PORTAL), ({ id, to }) => {
    const [entry, exit] = [cellAt(world, id), cellAt(world, to)];
    const [walk, rest] = [distance(from, entry), distance(exit, village)];
    if (isUnderground(world, from)) return walk;
    if (walk > 1.5 * PATROL_TILES || isUnderground(world, entry) || isUnderground(world, exit))
      return Infinity;
    return rest + PORTAL_SAVING_TILES < distance(entry, village) ? 3 * walk + rest : Infinity;
  });
  return gate && cellAt(world, gate.id);
}

function flamesAround(world: World, { x, y }: Vec2, reach: number): Vec2[] {
  const flames = layerOf(world, FLAMES).cells;
  const found: Vec2[] = [];
  for (let row = Math.max(0, y - reach); row <= Math.min(world.height - 1, y + reach); row++) {
    for (let column = Math.max(0, x - reach); column <= Math.min(world.width - 1, x + reach); column++) {
      if (flames[row * world.width + column] === Flame.Burning) found.push(vec(column, row));
    }
  }
  return found;
}

function isSpreading(world: World, flame: Vec2): boolean {
  return (
    tileAt(world, flame) === Tile.House ||
    SIDES.some((side) => {
      const cell = add(flame, side);
      return flameAt(world, cell) === Flame.None && isGreen(floorAt(world, cell));
    })
  );
}

/** The best flame to hose from where the gnome stands. */
export function flameInReach(world: World, from: Vec2, near: Vec2, reach: number): Vec2 | undefined {
  const flames = flamesAround(world, from, Math.floor(reach)).filter(
    (flame) => distance(flame, from) <= reach && isSpreading(world, flame),
  );
  const company = (flame: Vec2): number =>
    cellsAround(flame, 1.5).filter((cell) => isBurning(world, cell)).length;
  return minBy(flames, (flame) => distance(flame, near) - company(flame) / 2);
}

function worstFlame(world: World, here: Vec2, village: Village, houses: readonly House[]): Vec2 | undefined {
  const front = flamesAround(world, village, PATROL_TILES).filter((flame) => isSpreading(world, flame));
  const middles = houses.map(rectCentre);
  return minBy(front, (flame) => {
    const gap = middles.reduce((least, middle) => Math.min(least, distance(middle, flame)), Infinity);
    if (gap > DANGER_TILES && front.length > SMALL_FIRE_CELLS) return Infinity;
    return gap + 0.4 * distance(flame, here) - (tileAt(world, flame) === Tile.House ? 8 : 0);
  });
}

function nearestWater(world: World, here: Vec2, village: Village): Vec2 | undefined {
  const sources = [here, village].flatMap((around) =>
    cellsAround(around, WATER_SEARCH_TILES).filter((cell) => isWaterSource(world, cell)),
  );
  return minBy(sources, (cell) => distance(cell, here));
}

/** The next cell of a firebreak round each house. */
function nextFirebreakCell(world: World, here: Vec2, houses: readonly House[]): Vec2 | undefined {
  const sods = houses
    .flatMap((house) => cellsIn(inflate(house, 2)))
    .filter((cell) => isDiggable(world, cell));
  return minBy(sods, (cell) => distance(cell, here));
}

export function chooseJob(
  world: World,
  firefighter: Firefighter,
  village: Village,
  last: Job | undefined,
): Job {
  const here = cellOf(positionOf(firefighter));
  if (distance(here, village) > 1.5 * PATROL_TILES || isUnderground(world, here)) {
    return { kind: 'walk', cell: portalToward(world, here, village) ?? village };
  }
  const houses = standingHouses(world, village);
  const flame = village.threat === Threat.None ? undefined : worstFlame(world, here, village, houses);
  const enough = last?.kind === 'fetch' ? TANK_SPLASHES : flame ? 1 : TANK_SPLASHES / 2;
  const water = firefighter.water < enough ? nearestWater(world, here, village) : undefined;
  if (water) return { kind: 'fetch', cell: water };
  if (flame && firefighter.water > 0) return { kind: 'hose', cell: flame };
  const sod = nextFirebreakCell(world, here, houses);
  return sod ? { kind: 'dig', cell: sod } : { kind: 'walk', cell: village };
}
