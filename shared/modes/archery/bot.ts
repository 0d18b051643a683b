import { positionOf, velocityOf } from '../../engine/math/fixed.ts';
import { chance, pick, type Random, randomBetween } from '../../engine/math/random.ts';
import { clamp } from '../../engine/math/scalar.ts';
import { distance, normalize, rotate, scale, type Vec2, vec } from '../../engine/math/vec2.ts';
import type { Bot, Strength } from '../../engine/mode/mode.ts';
import { teamOf } from '../../engine/mode/teams.ts';
import { all, find } from '../../engine/world/entities.ts';
import { Button, buttonsToward, NO_INPUT } from '../../engine/world/input.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { LANTERN } from '../../physics/bodies/lantern.ts';
import { ARROW, type Arrow, ArrowState, accelerationIn, isRivalOf } from '../../physics/gnomes/arrow.ts';
import {
  drawFor,
  handOf,
  isClearShot,
  positionAfter,
  velocityToReach,
} from '../../physics/gnomes/bot-aim.ts';
import { BOW, type Bow, FULL_DRAW_AIM, FULL_DRAW_TICKS } from '../../physics/gnomes/bow.ts';
import { GNOME, type Gnome, Stance } from '../../physics/gnomes/gnome.ts';
import { JUMP_TILES } from '../../physics/gnomes/walking.ts';
import { isAreaFree } from '../../physics/terrain/collision.ts';
import { startOf } from './archers.ts';
import { FLIGHT_SECONDS } from './camps.ts';
import { hasArrow } from './quiver.ts';
import { isLit } from './state.ts';
import { isWaiting, turnOf } from './turns.ts';
import { windOf } from './wind.ts';

const DEEPEST_DROP_TILES = 12;
const LEAP_TILES = 7;
const DANGER_TILES = 1.8;
const DANGER_SECONDS = [0.25, 0.29, 0.33, 0.37];

function hasGround(world: World, gnome: Gnome, ahead: number): boolean {
  const { x, y } = positionOf(gnome);
  return !isAreaFree(world, { x: x + ahead, y: y - 3, width: 0.1, height: 3 + DEEPEST_DROP_TILES });
}

/** Returns the buttons that take it one way. It jumps at walls and narrow gaps, and stops at wide gaps unless it `mayFall`. */
function stepToward(world: World, gnome: Gnome, side: number, wasRunning: boolean, mayFall: boolean): number {
  const run = buttonsToward(vec(side, 0));
  if (mayFall && !hasGround(world, gnome, 1.5 * side)) return run;
  if (gnome.stance !== Stance.Standing) {
    const overshoots =
      hasGround(world, gnome, 0) && !hasGround(world, gnome, 2 * side) && gnome.stance !== Stance.Jumping;
    return (overshoots ? buttonsToward(vec(-side, 0)) : run) | (gnome.vy < 0 ? Button.Jump : 0);
  }
  if (!hasGround(world, gnome, 1.5 * side))
    return hasGround(world, gnome, LEAP_TILES * side) ? run | Button.Jump : 0;
  return wasRunning && gnome.vx === 0 ? run | Button.Jump : run;
}

/** When it is in the air above a void, it steers for the nearest ground. */
function steerToSafety(world: World, gnome: Gnome): number {
  if (gnome.stance === Stance.Standing || hasGround(world, gnome, 0)) return 0;
  const offset = [2, -2, 4, -4, 7, -7].find((ahead) => hasGround(world, gnome, ahead)) ?? 0;
  return buttonsToward(vec(offset, 0));
}

/** Returns a rival's arrow that is about to hit the gnome. */
function threatTo(world: World, gnome: Gnome): Arrow | undefined {
  const here = positionOf(gnome);
  const acceleration = accelerationIn(windOf(world)(world.tick, here));
  return all(world, ARROW).find((arrow) => {
    if (arrow.state !== ArrowState.Flying || !isRivalOf(world, arrow, gnome.id)) return false;
    const motion = { position: positionOf(arrow), velocity: velocityOf(arrow) };
    return DANGER_SECONDS.some((t) => distance(positionAfter(motion, acceleration, t), here) < DANGER_TILES);
  });
}

interface Skill {
  /** The most by which a shot's angle, in radians, and its speed, as a fraction, are off. */
  readonly aimError: number;
  /** The mean time between shots. */
  readonly restSeconds: number;
  readonly dodgeChance: number;
  readonly lanternChance: number;
}

const SKILLS: Readonly<Record<Strength, Skill>> = {
  1: { aimError: 0.17, restSeconds: 2.9, dodgeChance: 0, lanternChance: 0.1 },
  2: { aimError: 0.04, restSeconds: 1.6, dodgeChance: 0.3, lanternChance: 0.15 },
  3: { aimError: 0.012, restSeconds: 0.7, dodgeChance: 0.65, lanternChance: 0.25 },
};

/** Others are waiting for it. */
const REST_IN_TURN_SECONDS = 0.6;
const ROAM_TILES = 6;
const DODGE_TILES = 4;
const DODGE_CHECK_TICKS = 4;
/** After this many targets with no clear shot it walks nearer, and after twice as many it shoots regardless. */
const FAILURES_BEFORE_MOVING = 3;
/** By then it is stranded, and a fall is worth its price: it lands somewhere else, or respawns in its camp. */
const FAILURES_BEFORE_FALLING = 10;
const CLOSE_IN_SECONDS = 0.6;

interface ShotTarget {
  readonly lantern: boolean;
  readonly id: number;
}

type Plan =
  | { readonly task: 'walk'; readonly x: number; readonly until: number }
  | { readonly task: 'look'; readonly target: ShotTarget; readonly tried: number }
  | {
      readonly task: 'shoot';
      readonly target: ShotTarget;
      readonly duration: number;
      readonly angleError: number;
      readonly speedFactor: number;
    };

/** It has no target, so the bot takes a few steps and then chooses one. */
const NO_PLAN: Plan = { task: 'look', target: { lantern: false, id: -1 }, tried: 0 };

interface BotState {
  readonly skill: Skill;
  readonly random: Random;
  plan: Plan;
  failures: number;
  closedInFrom: number;
  detour: { readonly side: number; readonly y: number } | null;
  /** Where closing in last gave it a shot. It stays near there, and not its start, until it respawns. */
  postX: number | null;
  life: number;
  /** The tick at which the latest threatening arrow was shot. It tries only once to dodge each. */
  noticed: number;
  aim: Vec2;
  buttons: number;
}

function targetPosition(world: World, { lantern, id }: ShotTarget): Vec2 | undefined {
  const thing = lantern ? find(world, LANTERN, id) : find(world, GNOME, id);
  return thing && positionOf(thing);
}

function chooseTarget(world: World, { random, skill }: BotState, gnome: Gnome): ShotTarget | undefined {
  const rivals = all(world, GNOME).filter(({ id }) => teamOf(world, id) !== teamOf(world, gnome.id));
  const lanterns = all(world, LANTERN).filter(({ id }) => isLit(world, id));
  const lantern = lanterns.length > 0 && (rivals.length === 0 || chance(random, skill.lanternChance));
  const choices: readonly { id: number }[] = lantern ? lanterns : rivals;
  return choices.length > 0 ? { lantern, id: pick(random, choices).id } : undefined;
}

function roam(world: World, { random, skill, postX }: BotState, gnome: Gnome): Plan {
  const here = positionOf(gnome).x;
  const home = clamp(postX ?? startOf(world, gnome.id).x, here - ROAM_TILES, here + ROAM_TILES);
  const rest = turnOf(world) ? REST_IN_TURN_SECONDS : skill.restSeconds;
  const until = world.tick + seconds(rest * randomBetween(random, 0.6, 1.4));
  return { task: 'walk', x: home + randomBetween(random, -0.5, 0.5) * ROAM_TILES, until };
}

function shootAt({ random, skill }: BotState, target: ShotTarget, duration: number): Plan {
  const aimError = (): number => randomBetween(random, -skill.aimError, skill.aimError);
  return { task: 'shoot', target, duration, angleError: aimError(), speedFactor: 1 + aimError() };
}

/** Walks towards the target. If that leads nowhere, it walks from wall to wall until it reaches another level. */
function closeIn(world: World, bot: BotState, gnome: Gnome, target: Vec2): Plan {
  const here = positionOf(gnome);
  const isStuck = Math.abs(here.x - bot.closedInFrom) < 1;
  bot.closedInFrom = here.x;
  if (bot.detour && Math.abs(here.y - bot.detour.y) > JUMP_TILES) bot.detour = null;
  else if (bot.detour && isStuck) bot.detour = { side: -bot.detour.side, y: here.y };
  else if (isStuck || Math.abs(target.x - here.x) < ROAM_TILES)
    bot.detour ??= { side: pick(bot.random, [-1, 1]), y: here.y };
  const x = bot.detour ? here.x + bot.detour.side * world.width : target.x;
  return { task: 'walk', x, until: world.tick + seconds(CLOSE_IN_SECONDS) };
}

/** One flight time is tried each tick, flattest first, which bounds the bot's work. */
function findShot(world: World, bot: BotState, gnome: Gnome, target: ShotTarget, tried: number): Plan {
  const at = targetPosition(world, target);
  if (!at) return roam(world, bot, gnome);
  if (tried < FLIGHT_SECONDS.length) {
    if (!isClearShot(world, windOf(world), handOf(gnome), at, FLIGHT_SECONDS[tried]))
      return { task: 'look', target, tried: tried + 1 };
    if (!target.lantern && bot.failures >= FAILURES_BEFORE_MOVING) bot.postX = positionOf(gnome).x;
    if (!target.lantern) Object.assign(bot, { failures: 0, detour: null });
    return shootAt(bot, target, FLIGHT_SECONDS[tried]);
  }
  bot.failures++;
  if (bot.failures > 2 * FAILURES_BEFORE_MOVING && bot.failures % 2 === 0)
    return shootAt(bot, target, pick(bot.random, FLIGHT_SECONDS));
  if (bot.failures < FAILURES_BEFORE_MOVING) return roam(world, bot, gnome);
  return closeIn(world, bot, gnome, at);
}

/** Returns the buttons. It aims afresh each tick, and lets go once the string is far enough back. */
function shoot(world: World, bot: BotState, gnome: Gnome, bow: Bow, plan: Plan & { task: 'shoot' }): number {
  const from = handOf(gnome);
  const to = targetPosition(world, plan.target) ?? from;
  const exact = velocityToReach(world, windOf(world), from, to, plan.duration);
  const velocity = scale(rotate(exact, plan.angleError), plan.speedFactor);
  const draw = clamp(drawFor(velocity), 0.1, 1);
  const isReady = bow.drawnAt > 0 && world.tick - bow.drawnAt >= draw * FULL_DRAW_TICKS;
  // A changed aim costs bytes, so the aim holds still during the draw.
  if (isReady || bow.drawnAt === 0) bot.aim = scale(normalize(velocity), draw * FULL_DRAW_AIM);
  if (isReady) bot.plan = roam(world, bot, gnome);
  return isReady ? 0 : Button.Primary;
}

function dodgeArrows(world: World, bot: BotState, gnome: Gnome): void {
  const arrow = (world.tick + gnome.id) % DODGE_CHECK_TICKS === 0 && threatTo(world, gnome);
  if (!arrow || arrow.since === bot.noticed) return;
  bot.noticed = arrow.since;
  if (!chance(bot.random, bot.skill.dodgeChance)) return;
  const x = positionOf(gnome).x + pick(bot.random, [-DODGE_TILES, DODGE_TILES]);
  bot.plan = { task: 'walk', x, until: world.tick + seconds(0.5) };
}

function act(world: World, bot: BotState, gnome: Gnome, bow: Bow): number {
  if (isWaiting(world, gnome.id)) {
    bot.plan = NO_PLAN;
    return steerToSafety(world, gnome);
  }
  if (gnome.life !== bot.life)
    Object.assign(bot, { life: gnome.life, failures: 0, postX: null, detour: null });
  dodgeArrows(world, bot, gnome);
  const { plan } = bot;
  if (plan.task === 'shoot') return shoot(world, bot, gnome, bow, plan) | steerToSafety(world, gnome);
  if (plan.task === 'look') bot.plan = findShot(world, bot, gnome, plan.target, plan.tried);
  else if (world.tick >= plan.until && gnome.stance === Stance.Standing && hasArrow(world, gnome.id)) {
    const target = chooseTarget(world, bot, gnome);
    bot.plan = target ? { task: 'look', target, tried: 0 } : roam(world, bot, gnome);
  } else {
    const gap = plan.x - positionOf(gnome).x;
    const wasRunning = (bot.buttons & (Button.Left | Button.Right)) !== 0 && !(bot.buttons & Button.Jump);
    const mayFall = bot.failures > FAILURES_BEFORE_FALLING;
    if (Math.abs(gap) > 1) return stepToward(world, gnome, Math.sign(gap), wasRunning, mayFall);
  }
  return steerToSafety(world, gnome);
}

export function createBot(seat: number, strength: Strength, random: Random): Bot {
  const skill = SKILLS[strength];
  const bot: BotState = {
    skill,
    random,
    plan: NO_PLAN,
    failures: 0,
    closedInFrom: Infinity,
    detour: null,
    postX: null,
    life: 0,
    noticed: 0,
    aim: vec(0, 0),
    buttons: 0,
  };
  return (world) => {
    const [gnome, bow] = [find(world, GNOME, seat), find(world, BOW, seat)];
    if (!gnome || !bow) return NO_INPUT;
    bot.buttons = act(world, bot, gnome, bow);
    return { buttons: bot.buttons, aimX: Math.round(bot.aim.x) | 0, aimY: Math.round(bot.aim.y) | 0 };
  };
}
