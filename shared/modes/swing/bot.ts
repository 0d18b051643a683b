import { fromFixed, positionOf, velocityOf } from '../../engine/math/fixed.ts';
import { chance, type Random, randomBetween, randomInt, randomUnit } from '../../engine/math/random.ts';
import { TAU } from '../../engine/math/scalar.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import * as v2 from '../../engine/math/vec2.ts';
import type { Bot, Strength } from '../../engine/mode/mode.ts';
import { find } from '../../engine/world/entities.ts';
import { Button, buttonsToward, type Input, NO_INPUT } from '../../engine/world/input.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import type { Body } from '../../physics/bodies/body.ts';
import { castHook, Hook, hookedPoint, isHooked, ROPE, ROPE_REACH_TILES } from '../../physics/bodies/rope.ts';
import type { Lookahead, SwingMove } from './bot-lookahead.ts';
import { costOfMove, distanceField, HORIZON_TICKS, lookaheadFrom } from './bot-lookahead.ts';
import { ballOf, hasFinished, isInBubble, RACER, ROPE_SPEC } from './state.ts';

interface Skill {
  readonly thinkTicks: number;
  /** How many directions it tries for a throw. */
  readonly rays: number;
  readonly aimErrorRadians: number;
  /** The least time between throws. Without it, a bot would fly level by throwing faster than a person can. */
  readonly throwTicks: number;
  /** Once it has thrown, it hangs on for up to this long before it thinks of letting go, as a beginner does. */
  readonly clingTicks: number;
  /** Without this, it leans only while it hangs on, as a player who uses one button does. */
  readonly steersInFlight: boolean;
  readonly reactionTicks: number;
}

const SKILLS: Record<Strength, Skill> = {
  1: {
    thinkTicks: 24,
    rays: 8,
    aimErrorRadians: 0.15,
    throwTicks: 54,
    clingTicks: 150,
    steersInFlight: false,
    reactionTicks: 70,
  },
  2: {
    thinkTicks: 13,
    rays: 10,
    aimErrorRadians: 0.05,
    throwTicks: 40,
    clingTicks: 70,
    steersInFlight: true,
    reactionTicks: 35,
  },
  3: {
    thinkTicks: 8,
    rays: 12,
    aimErrorRadians: 0,
    throwTicks: 26,
    clingTicks: 0,
    steersInFlight: true,
    reactionTicks: 8,
  },
};

const HOLD_TICKS = [28, HORIZON_TICKS];
/** A new throw must gain this many tiles, or else a bot would never finish a swing. */
const RETHROW_COST = 2;
const STUCK_TICKS = seconds(2.5);
/** After this long on one leg it stops hanging on, or else the race would end without it. */
const LATE_TICKS = seconds(10);
const GIVE_UP_TICKS = seconds(6);
const AIM_LENGTH = 1000;

function anchorsNear(world: World, seat: number, from: Vec2, rays: number, random: Random): Vec2[] {
  const anchors: Vec2[] = [];
  const offset = randomUnit(random);
  for (let ray = 0; ray < rays; ray++) {
    // The rays run from a little below the left, over the top, to a little below the right.
    const heading = v2.fromAngle(TAU * (0.45 + (0.6 * (ray + offset)) / rays));
    const found = castHook(world, ROPE_SPEC, seat, from, v2.addScaled(from, heading, ROPE_REACH_TILES - 0.5));
    if (found) anchors.push(found.point);
  }
  return anchors;
}

function leanToward({ start: { position }, toNext }: Lookahead): number {
  return Math.sign(toNext(v2.add(position, v2.vec(-1, 0))) - toNext(v2.add(position, v2.vec(1, 0))));
}

function swings(lean: number, anchor: Vec2, rest?: number): SwingMove[] {
  return HOLD_TICKS.flatMap((holdTicks) => [-1, 0].map((reel) => ({ anchor, rest, holdTicks, reel, lean })));
}

/** Returns what it can do without a new throw. */
function movesWithoutThrow(world: World, seat: number, lean: number, steers: boolean): SwingMove[] {
  const free = { holdTicks: 0, reel: 0, lean: steers ? lean : 0 };
  const rope = find(world, ROPE, seat);
  const anchor = rope && rope.hook !== Hook.Rival ? hookedPoint(world, ROPE_SPEC, rope) : undefined;
  if (!rope || !anchor) return [free];
  const rest = fromFixed(rope.rest);
  return [
    free,
    ...swings(lean, anchor, rest),
    { anchor, rest, holdTicks: 12, reel: -1, lean },
    { anchor, rest, holdTicks: HORIZON_TICKS, reel: 1, lean },
  ];
}

function bestOf(moves: readonly SwingMove[], costOf: (move: SwingMove) => number): SwingMove {
  const costs = moves.map(costOf);
  return moves[costs.indexOf(Math.min(...costs))];
}

/** The bot simulates a few moves, plays the best, and plans again a moment later. */
export function createBot(seat: number, strength: Strength, random: Random): Bot {
  const skill = SKILLS[strength];
  let move: SwingMove = { holdTicks: 0, reel: 0, lean: 0 };
  let aim = v2.ZERO;
  let [movedAt, threwAt, thinkAt, clingsUntil] = [0, -Infinity, 0, 0];
  const reactionDelay = (): number => skill.reactionTicks / 2 + randomInt(random, skill.reactionTicks);
  let readyAt = reactionDelay();
  let best = { checkpoint: 0, remaining: Infinity, tick: 0 };

  function think(world: World, ball: Body, checkpoint: number, isStuck: boolean): void {
    const start = { position: positionOf(ball), velocity: velocityOf(ball) };
    const lookahead = lookaheadFrom(world, start, checkpoint);
    const mayThrow =
      world.tick - threwAt >= skill.throwTicks || find(world, ROPE, seat)?.hook === Hook.Stowed;
    const anchors = mayThrow ? anchorsNear(world, seat, start.position, skill.rays, random) : [];
    const lean = leanToward(lookahead);
    const throws = anchors.flatMap((anchor) => swings(lean, anchor));
    const moves =
      isInBubble(ball) && throws.length > 0
        ? throws
        : [...throws, ...movesWithoutThrow(world, seat, lean, isStuck || skill.steersInFlight)];
    const costOf = (each: SwingMove): number =>
      costOfMove(lookahead, each) + (throws.includes(each) ? RETHROW_COST : 0);
    const isRandom = isStuck && chance(random, 0.25);
    move = isRandom ? moves[randomInt(random, moves.length)] : bestOf(moves, costOf);
    movedAt = world.tick;
    thinkAt = world.tick + (isRandom ? HORIZON_TICKS / 2 : skill.thinkTicks) + randomInt(random, 3);
    if (move.anchor && move.rest === undefined) {
      threwAt = world.tick;
      clingsUntil = world.tick + (skill.clingTicks && randomInt(random, skill.clingTicks));
      const error = randomBetween(random, -skill.aimErrorRadians, skill.aimErrorRadians);
      // It lets go for one tick first, and the ball flies on meanwhile.
      const from = v2.addScaled(start.position, start.velocity, 1 / seconds(1));
      aim = v2.scale(v2.rotate(v2.normalize(v2.sub(move.anchor, from)), error), AIM_LENGTH);
    }
  }

  return (world): Input => {
    const racer = find(world, RACER, seat);
    const ball = ballOf(world, seat);
    if (!racer || !ball || hasFinished(world, racer)) {
      best = { checkpoint: 0, remaining: Infinity, tick: world.tick };
      readyAt = world.tick + reactionDelay();
      return NO_INPUT;
    }
    if (world.tick < readyAt) return NO_INPUT;
    const checkpoint = racer.passed + 1;
    const remaining = distanceField(world, checkpoint)(positionOf(ball));
    if (checkpoint !== best.checkpoint || remaining < best.remaining - 2)
      best = { checkpoint, remaining, tick: world.tick };
    const stuckTicks = world.tick - best.tick;
    if (stuckTicks > GIVE_UP_TICKS)
      return { ...NO_INPUT, buttons: world.tick % 2 ? Button.Restart : Button.Jump };
    const isStuck = stuckTicks > STUCK_TICKS;
    const isLate = isStuck || world.tick - Math.max(racer.startedAt, racer.passedAt) > LATE_TICKS;
    const isClinging = world.tick < clingsUntil && !isLate && isHooked(find(world, ROPE, seat));
    if (world.tick >= thinkAt && !isClinging) think(world, ball, checkpoint, isStuck);

    const elapsed = world.tick - movedAt;
    const holds =
      move.anchor && (isClinging || elapsed < move.holdTicks) && (elapsed > 0 || move.rest !== undefined);
    const hops = !move.anchor && (stuckTicks > STUCK_TICKS / 4 || isInBubble(ball)) && elapsed > 0;
    const buttons =
      buttonsToward(v2.vec(move.lean, holds && elapsed < move.holdTicks ? move.reel : 0)) |
      (holds ? Button.Primary : 0) |
      (hops ? Button.Jump : 0);
    return { buttons, aimX: Math.round(aim.x) | 0, aimY: Math.round(aim.y) | 0 };
  };
}
