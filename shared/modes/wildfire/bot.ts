// A bot picks a village, then a job there, then a route to the job.
import { positionOf } from '../../engine/math/fixed.ts';
import { type Random, randomBetween } from '../../engine/math/random.ts';
import { add, cellsApart, distance, equals, inflate, sub, type Vec2, vec } from '../../engine/math/vec2.ts';
import type { Bot, Strength } from '../../engine/mode/mode.ts';
import { all, find } from '../../engine/world/entities.ts';
import { Button, buttonsToward, type Input, NO_INPUT } from '../../engine/world/input.ts';
import { seconds } from '../../engine/world/units.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { FLAMES, Flame, flameAt, isBurning } from '../../physics/fire/state.ts';
import { cellAt, cellOf, cellsOf, centreOf, isSolidTile, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { cellsAround, Floor, floorAt, isGreen, minBy, PORTAL, SIDES } from './land.ts';
import { stormVillage, VILLAGES_PER_STORM } from './lightning.ts';
import {
  FIREFIGHTER,
  type Firefighter,
  type House,
  hasCreature,
  MAX_SCORCH,
  rectCentre,
  standingHouses,
  TANK_SPLASHES,
  Threat,
  type Village,
} from './state.ts';
import { AIM_STEPS_PER_TILE, HOSE_TILES, isDiggable, isWaterSource } from './tools.ts';

/** The search stays within this many tiles, which bounds it to 729 cells. */
const SEARCH_TILES = 13;
const SEARCH_SIDE = 2 * SEARCH_TILES + 1;

function isOpen(world: World, cell: Vec2, goal: Vec2, throughFire: boolean): boolean {
  const tile = tileAt(world, cell);
  if (tile === Tile.Portal) return equals(cell, goal);
  return !isSolidTile(tile) && !hasCreature(world, cell) && (throughFire || !isBurning(world, cell));
}

/** Returns the cells to walk through, last first, to get within `slack` of the goal or as near as the search reaches. */
function findRoute(world: World, from: Vec2, goal: Vec2, slack: number, throughFire: boolean): Vec2[] {
  const searchIndex = ({ x, y }: Vec2): number =>
    (y - from.y + SEARCH_TILES) * SEARCH_SIDE + x - from.x + SEARCH_TILES;
  const seen = new Uint8Array(SEARCH_SIDE * SEARCH_SIDE);
  const queue = [{ cell: from, parent: -1 }];
  let best = 0;
  seen[searchIndex(from)] = 1;
  for (let head = 0; head < queue.length && distance(queue[best].cell, goal) > slack; head++) {
    if (distance(queue[head].cell, goal) < distance(queue[best].cell, goal)) best = head;
    for (const side of SIDES) {
      const cell = add(queue[head].cell, side);
      if (cellsApart(cell, from) > SEARCH_TILES || seen[searchIndex(cell)]) continue;
      seen[searchIndex(cell)] = 1;
      if (isOpen(world, cell, goal, throughFire)) queue.push({ cell, parent: head });
    }
  }
  const route: Vec2[] = [];
  for (let at = best; at > 0; at = queue[at].parent) route.push(queue[at].cell);
  return cutCorners(world, route, from, goal);
}

/** Drops each turning cell that a diagonal step can safely skip. */
function cutCorners(world: World, route: Vec2[], from: Vec2, goal: Vec2): Vec2[] {
  let previous = from;
  for (let i = route.length - 1; i > 0; i--) {
    const [turn, next] = [route[i], route[i - 1]];
    const across = vec(previous.x + next.x - turn.x, previous.y + next.y - turn.y);
    if (next.x !== previous.x && next.y !== previous.y && isOpen(world, across, goal, false)) {
      route.splice(i--, 1);
      previous = next;
    } else previous = turn;
  }
  return route;
}

interface Job {
  readonly kind: 'walk' | 'fetch' | 'hose' | 'dig';
  readonly cell: Vec2;
}

const PATROL_TILES = 44;
/** Flames further than this from every house are left to burn, unless the fire is still small. */
const DANGER_TILES = 9;
const SMALL_FIRE_CELLS = 90;
const WATER_SEARCH_TILES = 8;
/** A portal is worth the walk to it if it saves this much. */
const PORTAL_SAVING_TILES = 25;

/** Each seat has its own village. While that is safe it helps the next one, or any that is alight. */
function chooseVillage(world: World, seat: number): Village {
  const turns = Array.from({ length: VILLAGES_PER_STORM }, (_, turn) => stormVillage(world, seat + turn));
  const [own, next] = turns;
  if (own.threat !== Threat.None) return own;
  if (next.threat >= Threat.AtTheDoor) return next;
  const alive = turns.filter((village) => standingHouses(world, village).length > 0);
  return alive.find(({ threat }) => threat === Threat.Alight) ?? alive[0] ?? own;
}

const isUnderground = (world: World, cell: Vec2): boolean => floorAt(world, cell) === Floor.Cellar;

/** Returns the portal that starts the shortest way to a far village, if any beats walking. */
function portalToward(world: World, from: Vec2, village: Village): Vec2 | undefined {
  const portal = minBy(all(world, PORTAL), ({ id, to }) => {
    const [entry, exit] = [cellAt(world, id), cellAt(world, to)];
    const [walk, rest] = [distance(from, entry), distance(exit, village)];
    if (isUnderground(world, from)) return walk;
    if (walk > 1.5 * PATROL_TILES || isUnderground(world, entry) || isUnderground(world, exit))
      return Infinity;
    return rest + PORTAL_SAVING_TILES < distance(entry, village) ? 3 * walk + rest : Infinity;
  });
  return portal && cellAt(world, portal.id);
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
  const canCatch = (cell: Vec2): boolean =>
    flameAt(world, cell) === Flame.None && isGreen(floorAt(world, cell));
  return tileAt(world, flame) === Tile.House || SIDES.some((side) => canCatch(add(flame, side)));
}

/** Returns the best flame to hose from where the firefighter stands. */
function flameInReach(world: World, from: Vec2, near: Vec2, reach: number): Vec2 | undefined {
  const flames = flamesAround(world, from, Math.floor(reach)).filter(
    (flame) => distance(flame, from) <= reach && isSpreading(world, flame),
  );
  const burningNeighbours = (flame: Vec2): number =>
    cellsAround(flame, 1.5).filter((cell) => isBurning(world, cell)).length;
  return minBy(flames, (flame) => distance(flame, near) - burningNeighbours(flame) / 2);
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

/** Returns the next cell of a firebreak round each house. */
function nextFirebreakCell(world: World, here: Vec2, houses: readonly House[]): Vec2 | undefined {
  const cells = houses.flatMap((house) => cellsOf(inflate(house, 2)));
  return minBy(cells, (cell) => (isDiggable(world, cell) ? distance(cell, here) : Infinity));
}

function chooseJob(world: World, firefighter: Firefighter, village: Village, last: Job | undefined): Job {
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
  const firebreak = nextFirebreakCell(world, here, houses);
  return firebreak ? { kind: 'dig', cell: firebreak } : { kind: 'walk', cell: village };
}

const SKILLS: Record<Strength, { readonly thinkTicks: number; readonly aimErrorTiles: number }> = {
  1: { thinkTicks: 100, aimErrorTiles: 2.2 },
  2: { thinkTicks: 45, aimErrorTiles: 1.1 },
  3: { thinkTicks: 20, aimErrorTiles: 0 },
};
/** A bot keeps to a village for this long, or it would spend the match in the portals. */
const VILLAGE_TICKS = seconds(12);
const SLACK_TILES: Record<Job['kind'], number> = { walk: 0, fetch: 1.5, hose: HOSE_TILES - 2.5, dig: 0 };
const SPADE_OUT_TILES = 2.3;
const ARRIVED_TILES = 0.3;

interface BotState {
  village?: Village;
  villageUntil: number;
  job?: Job;
  /** The last cell comes first. */
  route: Vec2[];
  thinkAt: number;
  /** Where and in which life it last thought, and whether it had failed to move since the time before. */
  place?: Vec2;
  life: number;
  isStuck: boolean;
}

function think(world: World, firefighter: Firefighter, state: BotState): void {
  const position = positionOf(firefighter);
  const here = cellOf(position);
  if (!state.village || world.tick >= state.villageUntil) {
    state.village = chooseVillage(world, firefighter.id);
    state.villageUntil = world.tick + VILLAGE_TICKS;
  }
  const job = chooseJob(world, firefighter, state.village, state.job);
  const slack = job.kind === 'walk' && tileAt(world, job.cell) !== Tile.Portal ? 2 : SLACK_TILES[job.kind];
  const hasMoved = !state.place || distance(state.place, position) > ARRIVED_TILES;
  state.isStuck = !hasMoved && distance(here, job.cell) > slack;
  const crossesFire = isBurning(world, here) || (state.isStuck && firefighter.scorch < MAX_SCORCH / 4);
  state.route = findRoute(world, here, job.cell, slack, crossesFire);
  // A portal works only on entering it, so a bot that stands on the one it wants steps off first.
  if (equals(here, job.cell) && job.kind === 'walk' && slack === 0)
    state.route = [here, vec(here.x, here.y + 1)];
  state.job = job;
  state.place = position;
  state.life = firefighter.life;
}

function steerToward(position: Vec2, cell: Vec2): number {
  const { x, y } = sub(centreOf(cell), position);
  const beyond = (offset: number): number => (Math.abs(offset) > ARRIVED_TILES / 2 ? offset : 0);
  return buttonsToward(vec(beyond(x), beyond(y)));
}

function movementButtons(position: Vec2, job: Job, { route, isStuck }: BotState): number {
  while (route.length > 0 && distance(centreOf(route[route.length - 1]), position) < ARRIVED_TILES)
    route.pop();
  const next = route.at(-1);
  const isAtWork = job.kind === 'dig' && distance(centreOf(job.cell), position) < SPADE_OUT_TILES;
  // With no way round, it hacks straight through.
  if (isAtWork || (isStuck && !next)) return steerToward(position, next ?? job.cell) | Button.Secondary;
  return next ? steerToward(position, next) : 0;
}

function hoseAim(world: World, firefighter: Firefighter, job: Job, isStuck: boolean): Vec2 | undefined {
  if (firefighter.water === 0 || world.tick + 1 < firefighter.readyAt) return undefined;
  const here = cellOf(positionOf(firefighter));
  if (job.kind === 'hose' && distance(here, job.cell) < HOSE_TILES + 2) {
    return flameInReach(world, here, job.cell, HOSE_TILES - 1);
  }
  const isHemmedIn = isStuck || firefighter.scorch > MAX_SCORCH / 2;
  return isHemmedIn ? cellsAround(here, 1.5).find((cell) => isBurning(world, cell)) : undefined;
}

export function createBot(seat: number, strength: Strength, random: Random): Bot {
  const { thinkTicks, aimErrorTiles } = SKILLS[strength];
  const state: BotState = { villageUntil: 0, route: [], thinkAt: 0, life: 0, isStuck: false };
  let aim = { aimX: 0, aimY: 0 };
  return (world): Input => {
    const firefighter = find(world, FIREFIGHTER, seat);
    if (firefighter?.wakesAt !== 0) return NO_INPUT;
    if (world.tick >= state.thinkAt || firefighter.life !== state.life) {
      think(world, firefighter, state);
      state.thinkAt = world.tick + thinkTicks * randomBetween(random, 0.8, 1.2);
    }
    const job = state.job as Job;
    const position = positionOf(firefighter);
    const buttons = movementButtons(position, job, state);
    const target = hoseAim(world, firefighter, job, state.isStuck);
    if (!target) return { buttons, ...aim };
    const steps = (tiles: number): number =>
      Math.round((tiles + randomBetween(random, -aimErrorTiles, aimErrorTiles)) * AIM_STEPS_PER_TILE) | 0;
    const offset = sub(centreOf(target), position);
    aim = { aimX: steps(offset.x), aimY: steps(offset.y) };
    return { buttons: buttons | Button.Primary, ...aim };
  };
}
