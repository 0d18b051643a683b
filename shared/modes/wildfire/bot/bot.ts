import { positionOf } from '../../../math/fixed.ts';
import { type Random, randomBetween } from '../../../math/random.ts';
import { distance, equals, sub, type Vec2, vec } from '../../../math/vec2.ts';
import { isBurning } from '../../../physics/field.ts';
import { find } from '../../../world/entities.ts';
import { Button, buttonsToward, type Input, NO_INPUT } from '../../../world/input.ts';
import { cellOf, centreOf, Tile, tileAt } from '../../../world/tiles.ts';
import { seconds } from '../../../world/units.ts';
import type { World } from '../../../world/world.ts';
import type { Bot, Strength } from '../../mode.ts';
import { FIREFIGHTER, type Firefighter, MAX_SCORCH } from '../gnome.ts';
import { cellsAround } from '../land.ts';
import { AIM_STEPS_PER_TILE, HOSE_TILES } from '../tools.ts';
import type { Village } from '../villages.ts';
import { chooseJob, chooseVillage, flameInReach, type Job } from './jobs.ts';
import { findRoute } from './route.ts';

const SKILLS: Record<Strength, { readonly thinkTicks: number; readonly aimErrorTiles: number }> = {
  1: { thinkTicks: 100, aimErrorTiles: 2.2 },
  2: { thinkTicks: 45, aimErrorTiles: 1.1 },
  3: { thinkTicks: 20, aimErrorTiles: 0 },
};
/** A bot keeps to a village for this long, or it would spend the match in the gates. */
const VILLAGE_TICKS = seconds(12);
const SLACK_TILES: Record<Job['kind'], number> = { walk: 0, fetch: 1.5, hose: HOSE_TILES - 2.5, dig: 0 };
const SPADE_OUT_TILES = 2.3;
const ARRIVED_TILES = 0.3;

interface BotState {
  village?: Village;
  villageUntil: number;
  job?: Job;
  /** Last cell first. */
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
