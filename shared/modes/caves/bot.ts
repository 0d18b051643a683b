import { type Random, randomInt } from '../../math/random.ts';
import { all, find, only } from '../../world/entities.ts';
import { Button, NO_INPUT } from '../../world/input.ts';
import { seconds } from '../../world/units.ts';
import type { World } from '../../world/world.ts';
import type { Bot, Strength } from '../mode.ts';
import { greedyMove } from './forager.ts';
import { nextFrameTick } from './frames.ts';
import {
  type CavePosition,
  isSame,
  isStill,
  playStep,
  positionOf,
  type SolutionStep,
  startPositionOf,
} from './position.ts';
import { findSolution, recordedSteps } from './scripts.ts';
import {
  type Cave,
  type CaveStyle,
  caveOf,
  HERO,
  type Hero,
  HeroStatus,
  MATCH,
  MOVES,
  styleOf,
} from './state.ts';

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

/** Gives the buttons to tap for the coming frame. */
type Strategy = (world: World, hero: Hero, cave: Cave) => number;

/** With no solution to follow: takes what hearts it can, and starts over when it gets nowhere. */
function fallbackStrategy(strength: Strength, random: Random): Strategy {
  let heartsLeft = -1;
  let progressFrame = 0;
  return (world, hero, cave) => {
    if (cave.heartsLeft !== heartsLeft || cave.frame === 0)
      [heartsLeft, progressFrame] = [cave.heartsLeft, cave.frame];
    if (cave.frame > progressFrame + STUCK_FRAMES) return Button.Restart;
    return MOVES[greedyMove(positionOf(world, cave), hero.id, strength, true, random)].button;
  };
}

/**
 * Follows a solution. It dawdles only while the cave is still, and for an even number of frames, since
 * pushes need even ones. So however long it takes, the solution still holds.
 */
function raceStrategy(strength: Strength, random: Random): Strategy {
  const fallback = fallbackStrategy(strength, random);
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
      idleFrames =
        2 * randomInt(random, (PAUSE_FRAMES[strength] * (done === 0 ? FIRST_PAUSE_FACTOR : 1)) / 2);
    }
    return idleFrames-- > 0 ? 0 : MOVES[steps[done++].move].button;
  };
}

/** Plays its part in the recorded solution for as long as the others play theirs, and then just forages. */
function togetherStrategy(strength: Strength, random: Random): Strategy {
  let script: { steps?: SolutionStep[]; expected: CavePosition } | undefined;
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
    return MOVES[greedyMove(position, hero.id, strength, false, random)].button;
  };
}

function scrambleStrategy(strength: Strength, random: Random): Strategy {
  return (world, hero, cave) =>
    MOVES[greedyMove(positionOf(world, cave), hero.id, strength, true, random)].button;
}

const STRATEGIES = {
  campaign: raceStrategy,
  race: raceStrategy,
  together: togetherStrategy,
  scramble: scrambleStrategy,
};

export function createBot(seat: number, strength: Strength, random: Random, isStandIn: boolean): Bot {
  let strategy: Strategy | undefined;
  let ticksSeated = 0;
  return (world) => {
    const style = styleOf(world);
    const hero = find(world, HERO, seat);
    if (isStandIn && ticksSeated++ < STAND_IN_WAIT_TICKS[style]) return NO_INPUT;
    if (hero?.status !== HeroStatus.Playing || only(world, MATCH).endTick > 0) return NO_INPUT;
    if (STRATEGIES[style] === raceStrategy) findSolution(world);
    const cave = caveOf(world, hero);
    if (world.tick !== nextFrameTick(world, cave) - TAP_LEAD_TICKS[seat % TAP_LEAD_TICKS.length])
      return NO_INPUT;
    strategy ??= STRATEGIES[style](strength, random);
    return { ...NO_INPUT, buttons: strategy(world, hero, cave) };
  };
}
