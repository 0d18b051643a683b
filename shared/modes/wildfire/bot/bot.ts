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
import { GNOME, type Gnome, MAX_SCORCH } from '../gnome.ts';
import { cellsAround } from '../land.ts';
import { AIM_STEPS_PER_TILE, HOSE_TILES } from '../tools.ts';
import type { Village } from '../villages.ts';
import { chooseJob, choosePost, flameInReach, type Job } from './jobs.ts';
import { findRoute } from './route.ts';

const SKILLS: Record<Strength, { readonly thinkTicks: number; readonly shakeTiles: number }> = {
  1: { thinkTicks: 100, shakeTiles: 2.2 },
  2: { thinkTicks: 45, shakeTiles: 1.1 },
  3: { thinkTicks: 20, shakeTiles: 0 },
};
/** A bot keeps to a village for this long, or it would spend the match in the gates. */
const POST_TICKS = seconds(12);
const SLACK_TILES: Record<Job['kind'], number> = { walk: 0, fetch: 1.5, hose: HOSE_TILES - 2.5, dig: 0 };
const SPADE_OUT_TILES = 2.3;
const ARRIVED_TILES = 0.3;

interface Mind {
  post?: Village;
  postUntil: number;
  job?: Job;
  /** Last cell first. */
  route: Vec2[];
  thinkAt: number;
  /** Where and in which life it last thought, and whether it had failed to move since the time before. */
  place?: Vec2;
  life: number;
  isStuck: boolean;
}

function think(world: World, gnome: Gnome, mind: Mind): void {
  const position = positionOf(gnome);
  const here = cellOf(position);
  if (!mind.post || world.tick >= mind.postUntil) {
    mind.post = choosePost(world, gnome.id);
    mind.postUntil = world.tick + POST_TICKS;
  }
  const job = chooseJob(world, gnome, mind.post, mind.job);
  const slack = job.kind === 'walk' && tileAt(world, job.cell) !== Tile.Portal ? 2 : SLACK_TILES[job.kind];
  const hasMoved = !mind.place || distance(mind.place, position) > ARRIVED_TILES;
  mind.isStuck = !hasMoved && distance(here, job.cell) > slack;
  const dares = isBurning(world, here) || (mind.isStuck && gnome.scorch < MAX_SCORCH / 4);
  mind.route = findRoute(world, here, job.cell, slack, dares);
  // A portal works only on entering it, so a bot that stands on the one it wants steps off first.
  if (equals(here, job.cell) && job.kind === 'walk' && slack === 0)
    mind.route = [here, vec(here.x, here.y + 1)];
  mind.job = job;
  mind.place = position;
  mind.life = gnome.life;
}

function steerToward(position: Vec2, cell: Vec2): number {
  const { x, y } = sub(centreOf(cell), position);
  const beyond = (offset: number): number => (Math.abs(offset) > ARRIVED_TILES / 2 ? offset : 0);
  return buttonsToward(vec(beyond(x), beyond(y)));
}

function feet(position: Vec2, job: Job, { route, isStuck }: Mind): number {
  while (route.length > 0 && distance(centreOf(route[route.length - 1]), position) < ARRIVED_TILES)
    route.pop();
  const next = route.at(-1);
  const isAtWork = job.kind === 'dig' && distance(centreOf(job.cell), position) < SPADE_OUT_TILES;
  // With no way round, it hacks straight through.
  if (isAtWork || (isStuck && !next)) return steerToward(position, next ?? job.cell) | Button.Secondary;
  return next ? steerToward(position, next) : 0;
}

function hoseMark(world: World, gnome: Gnome, job: Job, isStuck: boolean): Vec2 | undefined {
  if (gnome.water === 0 || world.tick + 1 < gnome.readyAt) return undefined;
  const here = cellOf(positionOf(gnome));
  if (job.kind === 'hose' && distance(here, job.cell) < HOSE_TILES + 2) {
    return flameInReach(world, here, job.cell, HOSE_TILES - 1);
  }
  const isHemmedIn = isStuck || gnome.scorch > MAX_SCORCH / 2;
  return isHemmedIn ? cellsAround(here, 1.5).find((cell) => isBurning(world, cell)) : undefined;
}

export function createBot(seat: number, strength: Strength, random: Random): Bot {
  const { thinkTicks, shakeTiles } = SKILLS[strength];
  const mind: Mind = { postUntil: 0, route: [], thinkAt: 0, life: 0, isStuck: false };
  let aim = { aimX: 0, aimY: 0 };
  return (world): Input => {
    const gnome = find(world, GNOME, seat);
    if (gnome?.wakesAt !== 0) return NO_INPUT;
    if (world.tick >= mind.thinkAt || gnome.life !== mind.life) {
      think(world, gnome, mind);
      mind.thinkAt = world.tick + thinkTicks * randomBetween(random, 0.8, 1.2);
    }
    const job = mind.job as Job;
    const position = positionOf(gnome);
    const buttons = feet(position, job, mind);
    const mark = hoseMark(world, gnome, job, mind.isStuck);
    if (!mark) return { buttons, ...aim };
    const steps = (tiles: number): number =>
      Math.round((tiles + randomBetween(random, -shakeTiles, shakeTiles)) * AIM_STEPS_PER_TILE) | 0;
    const offset = sub(centreOf(mark), position);
    aim = { aimX: steps(offset.x), aimY: steps(offset.y) };
    return { buttons: buttons | Button.Primary, ...aim };
  };
}
