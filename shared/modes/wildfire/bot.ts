// A bot picks a village, then a job there, then a route to the job.
import { positionOf } from '../../engine/math/fixed.ts';
import { type Random, randomBetween } from '../../engine/math/random.ts';
import { add, distance, equals, inflate, sub, type Vec2, vec } from '../../engine/math/vec2.ts';
import type { Bot, Strength } from '../../engine/mode/mode.ts';
import { find } from '../../engine/world/entities.ts';
import { Button, buttonsToward, type Input, NO_INPUT } from '../../engine/world/input.ts';
import { seconds } from '../../engine/world/units.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { FLAMES, Flame, flameAt, isBurning } from '../../physics/fire/state.ts';
import { cellOf, cellsOf, centreOf, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { type Call, callFor, isFreeToHelp } from './calls.ts';
import { cellsAround, floorAt, isGreen, minBy, SIDES } from './land.ts';
import { findRoute, isFar, nearestWater, waypointTo } from './routes.ts';
import {
  FIREFIGHTER,
  type Firefighter,
  type House,
  isUnderground,
  MAX_SCORCH,
  nearestVillage,
  rectCentre,
  standingHouses,
  TANK_SPLASHES,
  Threat,
  type Village,
} from './state.ts';
import { AIM_STEPS_PER_TILE, HOSE_TILES, isDiggable } from './tools.ts';
import { needsHelp, stormVillages } from './villages.ts';

interface Job {
  readonly kind: 'walk' | 'fetch' | 'hose' | 'dig';
  readonly cell: Vec2;
}

const PATROL_TILES = 44;
/** Flames further than this from every house are left to burn, unless the fire is still small. */
const DANGER_TILES = 9;
const SMALL_FIRE_CELLS = 90;
/** A bot has answered a call once it is this close. */
const CALL_TILES = 6;

/** A bot keeps to its own village. While no fire is near that, it helps one that is alight or has no guard. */
function chooseVillage(world: World, seat: number): Village {
  const turns = stormVillages(world, seat);
  const [own] = turns;
  if (own.threat !== Threat.None) return own;
  const needy = turns.find((village) => needsHelp(world, village));
  return needy ?? turns.find((village) => standingHouses(world, village).length > 0) ?? own;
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

/** Returns the next cell of a firebreak round each house. */
function nextFirebreakCell(world: World, here: Vec2, houses: readonly House[]): Vec2 | undefined {
  const cells = houses.flatMap((house) => cellsOf(inflate(house, 2)));
  return minBy(cells, (cell) => (isDiggable(world, cell) ? distance(cell, here) : Infinity));
}

function chooseJob(
  world: World,
  firefighter: Firefighter,
  village: Village,
  { call, job: last }: BotState,
): Job {
  const here = cellOf(positionOf(firefighter));
  const goal = call ?? village;
  if (isFar(world, here, goal)) return { kind: 'walk', cell: waypointTo(world, here, goal) };
  const houses = standingHouses(world, village);
  const flame = village.threat === Threat.None ? undefined : worstFlame(world, here, village, houses);
  const enough = last?.kind === 'fetch' ? TANK_SPLASHES : flame ? 1 : TANK_SPLASHES / 2;
  const water = firefighter.water < enough ? nearestWater(world, here, village) : undefined;
  if (water) return { kind: 'fetch', cell: water };
  if (call) return { kind: 'walk', cell: call };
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
  /** The call that it is on its way to, and the tick of the last one that it reached. */
  call?: Call;
  answeredAt?: number;
  job?: Job;
  /** The last cell comes first. */
  route: Vec2[];
  thinkAt: number;
  /** Where and in which life it last thought, and whether it had failed to move since the time before. */
  place?: Vec2;
  life: number;
  isStuck: boolean;
}

/** A call comes before the bot's own choice, unless fire is at its own door. */
function chooseDuty(world: World, seat: number, here: Vec2, state: BotState): Village {
  const call = isFreeToHelp(world, seat) ? callFor(world, seat) : undefined;
  // A cellar has no fire to fight.
  const isReachable = call && !isUnderground(world, call);
  if (isReachable && distance(here, call) < CALL_TILES) state.answeredAt = call.at;
  state.call = isReachable && call.at !== state.answeredAt ? call : undefined;
  if (isReachable) return nearestVillage(world, call);
  if (!state.village || world.tick >= state.villageUntil) {
    state.village = chooseVillage(world, seat);
    state.villageUntil = world.tick + VILLAGE_TICKS;
  }
  return state.village;
}

function think(world: World, firefighter: Firefighter, state: BotState): void {
  const position = positionOf(firefighter);
  const here = cellOf(position);
  const job = chooseJob(world, firefighter, chooseDuty(world, firefighter.id, here, state), state);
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
