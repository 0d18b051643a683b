// A bot has one aim, as a person does, for its block, its bow and its bungee. The block comes first.

import { positionOf, velocityOf } from '../../engine/math/fixed.ts';
import { chance, type Random, randomBetween, randomInt } from '../../engine/math/random.ts';
import { addScaled, distance, rotate, sub, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import type { Bot, Strength } from '../../engine/mode/mode.ts';
import { teamOf } from '../../engine/mode/teams.ts';
import { all, find, NOBODY } from '../../engine/world/entities.ts';
import { Button, buttonsToward, type Input, NO_INPUT } from '../../engine/world/input.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { Hook, isHooked, MIN_ROPE_TILES, ROPE } from '../../physics/bodies/rope.ts';
import { drawFor, handOf, isClearShot, velocityToReach } from '../../physics/gnomes/bot-aim.ts';
import { BOW, FULL_DRAW_TICKS } from '../../physics/gnomes/bow.ts';
import { GNOME, type Gnome, isDazed } from '../../physics/gnomes/gnome.ts';
import type { Ball } from '../../physics/grid/ball.ts';
import { cellsWith } from '../../physics/grid/board.ts';
import { centreOf, Tile } from '../../physics/grid/tiles.ts';
import { arenaBoard } from './arena.ts';
import { bestTouch, blockOffsetFor, nearestBall } from './auto-block.ts';
import { aimAlong, aimAt, type BlockAim } from './blocks.ts';
import { chooseAnchor, chooseObjective, dodgeDirection, type Objective, stepToward } from './bot-movement.ts';
import { passesFlame } from './fire.ts';
import { arrowsLeft, BOW_BUTTON, BUNGEE_BUTTON } from './players.ts';
import { isSafe } from './state.ts';
import { BLOCK_REACH_TILES, SHOCKWAVE } from './tuning.ts';
import { windOf } from './wind.ts';

interface Skill {
  /** The time between decisions about where to go and what to shoot. */
  readonly thinkTicks: number;
  /** How many of the ball's steps it foresees after a touch. */
  readonly lookaheadSteps: number;
  /** The chance, at each step of a ball in reach, that its block comes too late. */
  readonly missChance: number;
  /** How far off it notices a heart. */
  readonly sightTiles: number;
  /** The chance of taking the bungee when it would help. */
  readonly bungeeChance: number;
  readonly aimErrorRadians: number;
  /** The time between shots. */
  readonly restTicks: number;
  readonly dodgesRocks: boolean;
}

const SKILLS: Readonly<Record<Strength, Skill>> = {
  1: {
    thinkTicks: 48,
    lookaheadSteps: 3,
    missChance: 0.9,
    sightTiles: 5,
    bungeeChance: 0.28,
    aimErrorRadians: 0.2,
    restTicks: 540,
    dodgesRocks: false,
  },
  2: {
    thinkTicks: 24,
    lookaheadSteps: 12,
    missChance: 0.62,
    sightTiles: 14,
    bungeeChance: 0.7,
    aimErrorRadians: 0.09,
    restTicks: 240,
    dodgesRocks: false,
  },
  3: {
    thinkTicks: 12,
    lookaheadSteps: 28,
    missChance: 0.15,
    sightTiles: 18,
    bungeeChance: 1,
    aimErrorRadians: 0.03,
    restTicks: 80,
    dodgesRocks: true,
  },
};

const ARROW_TILES_PER_S = 42;
const RANGE_TILES = 24;
const MAX_TRIES = 3;
/** A rival is expected to keep this fraction of its speed while the arrow flies. */
const LEAD = 0.6;
/** An arrow that gets this close to the middle of a cell has hit it. */
const CELL_RADIUS_TILES = 0.8;
const WATCHING_TILES = BLOCK_REACH_TILES + 2;
const SHOT_SECONDS = 1.2;
const LONGEST_SWING_TICKS = seconds(1.6);
const ARRIVED_TILES = 2;

/** It is a rival, or a fixed point if `seat` is NOBODY. */
interface ShotTarget {
  readonly seat: number;
  readonly at: Vec2;
}

const flightSeconds = (from: Vec2, to: Vec2): number =>
  Math.max(0.02, distance(from, to) / ARROW_TILES_PER_S);

/** Prefers a bomb beside a rival, then timber near one that a flame on the way would light, then a rival. */
function chooseTarget(world: World, gnome: Gnome): ShotTarget | undefined {
  const from = handOf(gnome);
  const rivals = all(world, GNOME)
    .filter(({ id }) => teamOf(world, id) !== teamOf(world, gnome.id) && !isSafe(world, id))
    .map((rival) => ({ seat: rival.id, at: positionOf(rival) }))
    .sort((a, b) => distance(a.at, from) - distance(b.at, from));
  const placesOf = (tile: Tile): ShotTarget[] =>
    cellsWith(arenaBoard(world), tile).map((cell) => ({ seat: NOBODY, at: centreOf(cell) }));
  const bombs = placesOf(Tile.Bomb).filter(
    ({ at }) =>
      distance(at, from) > SHOCKWAVE.radiusTiles &&
      rivals.some((rival) => distance(rival.at, at) < SHOCKWAVE.radiusTiles),
  );
  const timbers = placesOf(Tile.Timber).filter(
    ({ at }) =>
      rivals.some((rival) => Math.abs(rival.at.x - at.x) < 3 && rival.at.y > at.y - 2) &&
      passesFlame(world, { from, to: at }),
  );
  return [...bombs, ...timbers.slice(0, 1), ...rivals]
    .filter(({ at }) => distance(at, from) < RANGE_TILES)
    .slice(0, MAX_TRIES)
    .find(({ at, seat }) => {
      const to = seat === NOBODY ? addScaled(at, sub(from, at), CELL_RADIUS_TILES / distance(at, from)) : at;
      return isClearShot(world, windOf(world), from, to, flightSeconds(from, to));
    });
}

/** Returns the velocity that an arrow shot now would need. */
function velocityFor(world: World, gnome: Gnome, { seat, at }: ShotTarget): Vec2 {
  const from = handOf(gnome);
  const rival = find(world, GNOME, seat);
  const duration = flightSeconds(from, rival ? positionOf(rival) : at);
  const to = rival ? addScaled(positionOf(rival), velocityOf(rival), duration * LEAD) : at;
  return velocityToReach(world, windOf(world), from, to, duration);
}

interface BotState {
  readonly skill: Skill;
  readonly random: Random;
  thinksAt: number;
  shootsAt: number;
  objective: Objective;
  swing?: { readonly anchor: Vec2; readonly since: number };
  shot?: { readonly target: ShotTarget; readonly error: number };
  /** What it decided for the ball's latest step. */
  touch?: { readonly movedAt: number; readonly cell: Vec2 | undefined };
  last: Input;
}

function think(world: World, gnome: Gnome, bot: BotState): void {
  const { skill, random } = bot;
  bot.thinksAt = world.tick + skill.thinkTicks + randomInt(random, skill.thinkTicks / 2);
  bot.objective = chooseObjective(world, gnome, skill.sightTiles);
  if (bot.shot || bot.swing) return;
  const { goal, spareSeconds } = bot.objective;
  if (spareSeconds > SHOT_SECONDS && world.tick >= bot.shootsAt && arrowsLeft(world, gnome.id) > 0) {
    const target = chooseTarget(world, gnome);
    bot.shootsAt = world.tick + (target ? skill.restTicks : 2 * skill.thinkTicks);
    bot.shot = target && { target, error: randomBetween(random, -1, 1) * skill.aimErrorRadians };
  }
  const anchor = !bot.shot && chance(random, skill.bungeeChance) && chooseAnchor(world, gnome, goal);
  if (anchor) bot.swing = { anchor, since: world.tick };
}

function isSwingOver(world: World, gnome: Gnome, { swing, objective }: BotState): boolean {
  const rope = find(world, ROPE, gnome.id);
  if (!swing || rope?.hook === Hook.Stowed || world.tick - swing.since > LONGEST_SWING_TICKS) return true;
  const here = positionOf(gnome);
  const span = distance(here, swing.anchor);
  const hasPassed =
    span < Math.max(MIN_ROPE_TILES + 1, distance(objective.goal, swing.anchor) - ARRIVED_TILES);
  return isHooked(rope) && hasPassed && distance(here, objective.goal) > ARRIVED_TILES + 1;
}

/** Returns null while the ball is too far off to matter. */
function aimBlock(world: World, gnome: Gnome, ball: Ball, bot: BotState): BlockAim | null {
  const here = positionOf(gnome);
  if (distance(centreOf(ball), here) > WATCHING_TILES || ball.movedAt > world.tick) return null;
  if (bot.touch?.movedAt !== ball.movedAt) {
    const { missChance, lookaheadSteps } = bot.skill;
    // A late block goes where the ball has just been.
    const isLate = chance(bot.random, missChance);
    const cell = isLate ? vec(ball.fromX, ball.fromY) : bestTouch(world, gnome, ball, lookaheadSteps);
    bot.touch = { movedAt: ball.movedAt, cell };
  }
  return aimAt(blockOffsetFor(gnome, ball, bot.touch.cell));
}

/** It holds the string until the draw gives the speed that its target needs. */
function shoot(world: World, gnome: Gnome, bot: BotState, target: ShotTarget, error: number): Input {
  const velocity = velocityFor(world, gnome, target);
  const drawnAt = find(world, BOW, gnome.id)?.drawnAt ?? 0;
  const isReady =
    drawnAt > 0 && (world.tick + 1 - drawnAt) / FULL_DRAW_TICKS >= Math.min(1, drawFor(velocity));
  if (isReady) bot.shot = undefined;
  return { buttons: isReady ? 0 : BOW_BUTTON, ...aimAlong(rotate(velocity, error)) };
}

function act(world: World, gnome: Gnome, bot: BotState): Input {
  if (world.tick >= bot.thinksAt) think(world, gnome, bot);
  const { last, objective } = bot;
  const dodge = bot.skill.dodgesRocks ? dodgeDirection(world, gnome) : 0;
  const wasRunning = (last.buttons & (Button.Left | Button.Right)) !== 0;
  let movement = dodge ? buttonsToward(vec(dodge, 0)) : stepToward(world, gnome, objective.goal, wasRunning);
  // A jump needs a fresh press.
  if (gnome.vy === 0) movement &= ~(last.buttons & Button.Jump);

  if (bot.shot) {
    const input = shoot(world, gnome, bot, bot.shot.target, bot.shot.error);
    return { ...input, buttons: input.buttons | movement };
  }
  if (bot.swing && isSwingOver(world, gnome, bot)) bot.swing = undefined;
  const buttons = movement | (bot.swing ? BUNGEE_BUTTON : 0);
  if (bot.swing && !(last.buttons & BUNGEE_BUTTON))
    return { buttons, ...aimAlong(sub(bot.swing.anchor, positionOf(gnome))) };
  const { aimX, aimY } = aimBlock(world, gnome, nearestBall(world, gnome), bot) ?? last;
  return { buttons, aimX, aimY };
}

export function createBot(seat: number, strength: Strength, random: Random): Bot {
  const objective = { goal: ZERO, spareSeconds: 0 };
  const skill = SKILLS[strength];
  const bot: BotState = { skill, random, thinksAt: 0, shootsAt: seconds(3), objective, last: NO_INPUT };
  return (world) => {
    const gnome = find(world, GNOME, seat);
    const isAble = gnome && !isDazed(world, gnome);
    if (!isAble) bot.shot = bot.swing = undefined;
    bot.last = isAble ? act(world, gnome, bot) : { ...bot.last, buttons: 0 };
    return bot.last;
  };
}
