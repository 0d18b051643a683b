// A bot follows a solution where it has one, and otherwise walks to the nearest heart that it can safely reach.
import { chance, type Random, randomInt, shuffled } from '../../engine/math/random.ts';
import { add, type Vec2 } from '../../engine/math/vec2.ts';
import type { Bot, Strength } from '../../engine/mode/mode.ts';
import { all, find, only } from '../../engine/world/entities.ts';
import { Button, NO_INPUT } from '../../engine/world/input.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import {
  above,
  type Board,
  canFall,
  getTile,
  indexOf,
  isFalling,
  isResting,
  isTunnel,
} from '../../physics/grid/board.ts';
import { isOpenGround, tunnelExit } from '../../physics/grid/cave.ts';
import { Tile } from '../../physics/grid/tiles.ts';
import { nextFrameTick } from './frames.ts';
import type { Position, Step } from './position.ts';
import { isSame, isStill, playStep, positionOf, startPositionOf, WAIT } from './position.ts';
import { findSolution, recordedSteps } from './solver.ts';
import type { Cave, CaveStyle, Hero } from './state.ts';
import { caveOf, HERO, HeroStatus, isShared, MATCH, MOVES, styleOf } from './state.ts';

interface Skill {
  readonly strength: Strength;
  readonly random: Random;
}

const IDLE_CHANCE: Record<Strength, number> = { 1: 0.6, 2: 0.4, 3: 0.12 };
const LOOKAHEAD_FRAMES: Record<Strength, number> = { 1: 1, 2: 2, 3: 3 };
const AMBUSH_FRAMES = 4;
/** Each frame of lookahead plays the whole cave several times, so in a larger one a bot looks only one frame ahead. */
const MAX_LOOKAHEAD_TILES = 448;
const WALKING_MOVES = [1, 2, 3, 4];

/** Returns where a move leads, provided that it needs no pushing and passes under nothing that falls. */
function destinationOf(board: Board, cell: Vec2, move: number): Vec2 | undefined {
  const direction = MOVES[move].direction as Vec2;
  const target = add(cell, direction);
  const tile = getTile(board, target);
  if (isTunnel(tile)) return tunnelExit(board, target, direction);
  const isPassable =
    isOpenGround(tile) || tile === Tile.Door || (tile === Tile.Heart && isResting(board, target));
  const isUnderLoad = direction.y > 0 && canFall(getTile(board, above(cell)));
  return isPassable && !isUnderLoad && !isFalling(board, above(target)) ? target : undefined;
}

/** Returns the first move of a shortest walk to a heart, or to the door once there are none. */
function towardGoal({ board, heartsLeft }: Position, from: Vec2, moves: number[]): number | undefined {
  const goal = heartsLeft > 0 ? Tile.Heart : Tile.Door;
  const reached = new Set([indexOf(board, from)]);
  const queue = [{ cell: from, first: 0 }];
  for (const { cell, first } of queue) {
    for (const move of moves) {
      const next = destinationOf(board, cell, move);
      if (!next || reached.has(indexOf(board, next))) continue;
      reached.add(indexOf(board, next));
      if (getTile(board, next) === goal) return first || move;
      if (getTile(board, next) !== Tile.Door) queue.push({ cell: next, first: first || move });
    }
  }
  return undefined;
}

function survives(position: Position, hero: number, move: number, frames: number): boolean {
  const next = playStep(position, { hero, move });
  if (!next.heroes.has(hero)) return !next.isFatal;
  return frames === 1 || MOVES.some((_, then) => survives(next, hero, then, frames - 1));
}

/** Returns a move that would crush a rival who stands below and does not step aside. */
function ambush(position: Position, hero: number, from: Vec2): number | undefined {
  const isBelow = ({ x, y }: Vec2): boolean =>
    Math.abs(x - from.x) <= 2 && y > from.y && y <= from.y + AMBUSH_FRAMES;
  if (![...position.heroes.values()].some(isBelow)) return undefined;
  return WALKING_MOVES.find((move) => {
    let next = playStep(position, { hero, move });
    for (let frame = 0; frame < AMBUSH_FRAMES && !next.isFatal; frame++) next = playStep(next, WAIT);
    return next.isFatal && next.heroes.has(hero);
  });
}

/**
 * Returns the button for a hero that has no solution. It looks a few frames ahead, and assumes that the others stand
 * still. An aggressive hero drops rocks on them, and digs at random when no goal is in reach.
 */
function greedyButton(position: Position, hero: number, skill: Skill, isAggressive: boolean): number {
  const { strength, random } = skill;
  const from = position.heroes.get(hero);
  if (!from) return 0;
  const moves = shuffled(random, WALKING_MOVES);
  const { width, height } = position.board.area;
  const lookahead = width * height > MAX_LOOKAHEAD_TILES ? 1 : LOOKAHEAD_FRAMES[strength];
  const attack = isAggressive && lookahead > 1 ? ambush(position, hero, from) : undefined;
  const wanted = chance(random, IDLE_CHANCE[strength])
    ? 0
    : (attack ?? towardGoal(position, from, moves) ?? (isAggressive ? moves[0] : 0));
  return MOVES[[wanted, 0, ...moves].find((move) => survives(position, hero, move, lookahead)) ?? 0].button;
}

/** A bot taps its move this long before the frame. Seats differ, to spread their thinking over ticks. */
const TAP_LEAD_TICKS = [2, 3, 4];
/** The longest that a racer stops to think at a turn, and how much longer before its first step. */
const PAUSE_FRAMES: Record<Strength, number> = { 1: 30, 2: 16, 3: 6 };
const FIRST_PAUSE_FACTOR = 3;
const STUCK_FRAMES = 90;

/** A player who is soon back should find the puzzle as they left it, and a campaign level is theirs to solve. */
const STAND_IN_WAIT_TICKS: Record<CaveStyle, number> = {
  campaign: Infinity,
  race: seconds(15),
  together: seconds(15),
  scramble: 0,
};

/** Returns the buttons to tap for the coming frame. */
type Strategy = (world: World, hero: Hero, cave: Cave) => number;

/** With no solution to follow, a bot takes what hearts it can, and starts over when it gets nowhere. */
function fallbackStrategy(skill: Skill): Strategy {
  let heartsLeft = -1;
  let progressFrame = 0;
  return (world, hero, cave) => {
    if (cave.heartsLeft !== heartsLeft || cave.frame === 0)
      [heartsLeft, progressFrame] = [cave.heartsLeft, cave.frame];
    if (cave.frame > progressFrame + STUCK_FRAMES) return Button.Restart;
    return greedyButton(positionOf(world, cave), hero.id, skill, true);
  };
}

/**
 * Follows a solution. It pauses only while the cave is still, and for an even number of frames, since
 * pushes need even ones. So however long it takes, the solution still holds.
 */
function raceStrategy(skill: Skill): Strategy {
  const fallback = fallbackStrategy(skill);
  let life = -1;
  let done = 0;
  let heading = 0;
  let idleFrames = 0;
  return (world, hero, cave) => {
    const steps = findSolution(world);
    if (!steps) return fallback(world, hero, cave);
    if (life !== hero.life) {
      if (cave.frame > 0) return Button.Restart;
      [life, done, heading, idleFrames] = [hero.life, 0, 0, 0];
    }
    if (done === steps.length) return 0;
    const { move } = steps[done];
    const isTurn = move !== 0 && move !== heading;
    heading = move || heading;
    if (isTurn && isStill(positionOf(world, cave))) {
      const longest = PAUSE_FRAMES[skill.strength] * (done === 0 ? FIRST_PAUSE_FACTOR : 1);
      idleFrames = 2 * randomInt(skill.random, longest / 2);
    }
    return idleFrames-- > 0 ? 0 : MOVES[steps[done++].move].button;
  };
}

/** Plays its part in the recorded solution for as long as the others play theirs, and then plays greedily. */
function togetherStrategy(skill: Skill): Strategy {
  let script: { steps?: Step[]; expected: Position } | undefined;
  return (world, hero, cave) => {
    const position = positionOf(world, cave);
    const heroes = all(world, HERO).length;
    if (cave.frame === 0)
      script = { steps: recordedSteps(world, heroes), expected: startPositionOf(world, heroes) };
    const step = script?.steps?.[cave.frame];
    if (script && step && isSame(script.expected, position)) {
      script.expected = playStep(script.expected, step);
      return step.hero === hero.id ? MOVES[step.move].button : 0;
    }
    script = undefined;
    return greedyButton(position, hero.id, skill, false);
  };
}

function strategyFor(style: CaveStyle, skill: Skill): Strategy {
  if (style === 'scramble')
    return (world, hero, cave) => greedyButton(positionOf(world, cave), hero.id, skill, true);
  return style === 'together' ? togetherStrategy(skill) : raceStrategy(skill);
}

export function createBot(seat: number, strength: Strength, random: Random, isStandIn: boolean): Bot {
  let strategy: Strategy | undefined;
  let ticksSeated = 0;
  return (world) => {
    const style = styleOf(world);
    const hero = find(world, HERO, seat);
    if (isStandIn && ticksSeated++ < STAND_IN_WAIT_TICKS[style]) return NO_INPUT;
    if (hero?.status !== HeroStatus.Playing || only(world, MATCH).endTick > 0) return NO_INPUT;
    // The search goes on in every tick, and not only when a move is due.
    if (!isShared(style)) findSolution(world);
    const cave = caveOf(world, hero);
    if (world.tick !== nextFrameTick(world, cave) - TAP_LEAD_TICKS[seat % TAP_LEAD_TICKS.length])
      return NO_INPUT;
    strategy ??= strategyFor(style, { strength, random });
    return { ...NO_INPUT, buttons: strategy(world, hero, cave) };
  };
}
