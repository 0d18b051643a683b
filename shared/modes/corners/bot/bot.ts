// A bot has one aim, as a person does, for its block, its bow and its bungee. The block comes first.

import { positionOf } from '../../../math/fixed.ts';
import { chance, type Random, randomBetween, randomInt } from '../../../math/random.ts';
import { distance, rotate, sub, type Vec2, vec, ZERO } from '../../../math/vec2.ts';
import type { Ball } from '../../../physics/ball.ts';
import { BOW, FULL_DRAW_TICKS } from '../../../physics/bow.ts';
import { GNOME, type Gnome, isDazed } from '../../../physics/gnome.ts';
import { Hook, isHooked, MIN_ROPE_TILES, ROPE } from '../../../physics/rope.ts';
import { find } from '../../../world/entities.ts';
import { Button, buttonsToward, type Input, NO_INPUT } from '../../../world/input.ts';
import { centreOf } from '../../../world/tiles.ts';
import { seconds } from '../../../world/units.ts';
import type { World } from '../../../world/world.ts';
import { drawFor } from '../../marksmanship.ts';
import type { Bot, Strength } from '../../mode.ts';
import { aimAlong, aimAt } from '../blocks.ts';
import { arrowsLeft, BOW_BUTTON, BUNGEE_BUTTON } from '../players.ts';
import { BLOCK_REACH_TILES } from '../tuning.ts';
import { chooseObjective, dodgeDirection, type Objective } from './errand.ts';
import { chooseAnchor, stepToward } from './feet.ts';
import { chooseTarget, type ShotTarget, velocityFor } from './shots.ts';
import { SKILLS, type Skill } from './skills.ts';
import { bestTouch, blockOffsetFor, nearestBall } from './touch.ts';

const WATCHING_TILES = BLOCK_REACH_TILES + 2;
const SHOT_SECONDS = 1.2;
const LONGEST_SWING_TICKS = seconds(1.6);
const ARRIVED_TILES = 2;

type Aim = Pick<Input, 'aimX' | 'aimY'>;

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
  bot.objective = chooseObjective(world, gnome);
  if (bot.shot || bot.swing) return;
  if (
    bot.objective.spareSeconds > SHOT_SECONDS &&
    world.tick >= bot.shootsAt &&
    arrowsLeft(world, gnome.id) > 0
  ) {
    const target = chooseTarget(world, gnome);
    bot.shootsAt = world.tick + (target ? skill.restTicks : 2 * skill.thinkTicks);
    bot.shot = target && { target, error: randomBetween(random, -1, 1) * skill.aimErrorRadians };
  }
  const anchor =
    !bot.shot && chance(random, skill.bungeeChance) && chooseAnchor(world, gnome, bot.objective.goal);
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

/** Null while the ball is too far off to matter. */
function aimBlock(world: World, gnome: Gnome, ball: Ball, bot: BotState): Aim | null {
  const here = positionOf(gnome);
  if (distance(centreOf(ball), here) > WATCHING_TILES || ball.movedAt > world.tick) return null;
  if (bot.touch?.movedAt !== ball.movedAt) {
    const { missChance, lookaheadSteps } = bot.skill;
    const cell = chance(bot.random, missChance) ? undefined : bestTouch(world, gnome, ball, lookaheadSteps);
    bot.touch = { movedAt: ball.movedAt, cell };
  }
  return aimAt(blockOffsetFor(gnome, ball, bot.touch.cell));
}

/** It holds the string until the draw gives the speed that its mark needs. */
function shoot(
  world: World,
  gnome: Gnome,
  bot: BotState,
  { target, error }: NonNullable<BotState['shot']>,
): Input {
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
    const input = shoot(world, gnome, bot, bot.shot);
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
  const bot: BotState = {
    skill: SKILLS[strength],
    random,
    thinksAt: 0,
    shootsAt: seconds(3),
    objective,
    last: NO_INPUT,
  };
  return (world) => {
    const gnome = find(world, GNOME, seat);
    const isAble = gnome && !isDazed(world, gnome);
    if (!isAble) bot.shot = bot.swing = undefined;
    bot.last = isAble ? act(world, gnome, bot) : { ...bot.last, buttons: 0 };
    return bot.last;
  };
}
