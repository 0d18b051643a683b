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
import { chooseErrand, type Errand, wayFromRock } from './errand.ts';
import { chooseAnchor, stepToward } from './feet.ts';
import { chooseMark, type Mark, velocityFor } from './shots.ts';
import { SKILLS, type Skill } from './skills.ts';
import { bestTouch, nearestBall, offsetFor } from './touch.ts';

const WATCHING_TILES = BLOCK_REACH_TILES + 2;
const SHOT_SECONDS = 1.2;
const LONGEST_SWING_TICKS = seconds(1.6);
const ARRIVED_TILES = 2;

type Aim = Pick<Input, 'aimX' | 'aimY'>;

interface Mind {
  readonly skill: Skill;
  readonly random: Random;
  thinksAt: number;
  shootsAt: number;
  errand: Errand;
  swing?: { readonly anchor: Vec2; readonly since: number };
  shot?: { readonly mark: Mark; readonly error: number };
  /** What it decided for the ball's latest step. */
  touch?: { readonly movedAt: number; readonly cell: Vec2 | undefined };
  last: Input;
}

function think(world: World, gnome: Gnome, mind: Mind): void {
  const { skill, random } = mind;
  mind.thinksAt = world.tick + skill.thinkTicks + randomInt(random, skill.thinkTicks / 2);
  mind.errand = chooseErrand(world, gnome);
  if (mind.shot || mind.swing) return;
  if (mind.errand.leisure > SHOT_SECONDS && world.tick >= mind.shootsAt && arrowsLeft(world, gnome.id) > 0) {
    const mark = chooseMark(world, gnome);
    mind.shootsAt = world.tick + (mark ? skill.restTicks : 2 * skill.thinkTicks);
    mind.shot = mark && { mark, error: randomBetween(random, -1, 1) * skill.aimErrorRadians };
  }
  const anchor = !mind.shot && chance(random, skill.daring) && chooseAnchor(world, gnome, mind.errand.goal);
  if (anchor) mind.swing = { anchor, since: world.tick };
}

function isSwingOver(world: World, gnome: Gnome, { swing, errand }: Mind): boolean {
  const rope = find(world, ROPE, gnome.id);
  if (!swing || rope?.hook === Hook.Stowed || world.tick - swing.since > LONGEST_SWING_TICKS) return true;
  const here = positionOf(gnome);
  const span = distance(here, swing.anchor);
  const hasPassed = span < Math.max(MIN_ROPE_TILES + 1, distance(errand.goal, swing.anchor) - ARRIVED_TILES);
  return isHooked(rope) && hasPassed && distance(here, errand.goal) > ARRIVED_TILES + 1;
}

/** Null while the ball is too far off to matter. */
function aimBlock(world: World, gnome: Gnome, ball: Ball, mind: Mind): Aim | null {
  const here = positionOf(gnome);
  if (distance(centreOf(ball), here) > WATCHING_TILES || ball.movedAt > world.tick) return null;
  if (mind.touch?.movedAt !== ball.movedAt) {
    const { fumble, sight } = mind.skill;
    const cell = chance(mind.random, fumble) ? undefined : bestTouch(world, gnome, ball, sight);
    mind.touch = { movedAt: ball.movedAt, cell };
  }
  return aimAt(offsetFor(gnome, ball, mind.touch.cell));
}

/** It holds the string until the draw gives the speed that its mark needs. */
function shoot(world: World, gnome: Gnome, mind: Mind, { mark, error }: NonNullable<Mind['shot']>): Input {
  const velocity = velocityFor(world, gnome, mark);
  const drawnAt = find(world, BOW, gnome.id)?.drawnAt ?? 0;
  const isReady =
    drawnAt > 0 && (world.tick + 1 - drawnAt) / FULL_DRAW_TICKS >= Math.min(1, drawFor(velocity));
  if (isReady) mind.shot = undefined;
  return { buttons: isReady ? 0 : BOW_BUTTON, ...aimAlong(rotate(velocity, error)) };
}

function act(world: World, gnome: Gnome, mind: Mind): Input {
  if (world.tick >= mind.thinksAt) think(world, gnome, mind);
  const { last, errand } = mind;
  const dodge = mind.skill.dodgesRocks ? wayFromRock(world, gnome) : 0;
  const wasRunning = (last.buttons & (Button.Left | Button.Right)) !== 0;
  let feet = dodge ? buttonsToward(vec(dodge, 0)) : stepToward(world, gnome, errand.goal, wasRunning);
  // A jump needs a fresh press.
  if (gnome.vy === 0) feet &= ~(last.buttons & Button.Jump);

  if (mind.shot) {
    const input = shoot(world, gnome, mind, mind.shot);
    return { ...input, buttons: input.buttons | feet };
  }
  if (mind.swing && isSwingOver(world, gnome, mind)) mind.swing = undefined;
  const buttons = feet | (mind.swing ? BUNGEE_BUTTON : 0);
  if (mind.swing && !(last.buttons & BUNGEE_BUTTON))
    return { buttons, ...aimAlong(sub(mind.swing.anchor, positionOf(gnome))) };
  const { aimX, aimY } = aimBlock(world, gnome, nearestBall(world, gnome), mind) ?? last;
  return { buttons, aimX, aimY };
}

export function createBot(seat: number, strength: Strength, random: Random): Bot {
  const errand = { goal: ZERO, leisure: 0 };
  const mind: Mind = {
    skill: SKILLS[strength],
    random,
    thinksAt: 0,
    shootsAt: seconds(3),
    errand,
    last: NO_INPUT,
  };
  return (world) => {
    const gnome = find(world, GNOME, seat);
    const isAble = gnome && !isDazed(world, gnome);
    if (!isAble) mind.shot = mind.swing = undefined;
    mind.last = isAble ? act(world, gnome, mind) : { ...mind.last, buttons: 0 };
    return mind.last;
  };
}
