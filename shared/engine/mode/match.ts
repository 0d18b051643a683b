import type { GameMap } from '../maps/map.ts';
import { hashText } from '../math/hash.ts';
import { createRandom } from '../math/random.ts';
import { all, SEAT } from '../world/entities.ts';
import { type Command, NO_INPUT } from '../world/input.ts';
import { type Rules, schemaOf } from '../world/rules.ts';
import { applyCommand, step } from '../world/step.ts';
import { clearJournal, createWorld, type Setup, type World } from '../world/world.ts';
import type { Bot, Mode, Outcome, Strength } from './mode.ts';

export function emptyWorld(rules: Rules, setup: Setup, size: { width: number; height: number }): World {
  return createWorld({ setup, schema: schemaOf(rules), width: size.width, height: size.height });
}

/** Returns the world at tick 0, with these seats taken. `teams` has each one's team, where that has been chosen. */
export function createMatchWorld(
  mode: Mode,
  setup: Setup,
  map: GameMap,
  seats: readonly number[],
  teams: readonly number[] = [],
): World {
  const world = mode.build(setup, map);
  for (const [index, seat] of seats.entries())
    applyCommand(mode.rules, world, { type: 'join', seat, team: teams[index] });
  world.events = [];
  clearJournal(world);
  return world;
}

/** A bot has its own random stream, so it never disturbs a law. In a mode without bots, the seat stands still. */
export function createSeatBot(
  mode: Mode,
  world: World,
  seat: number,
  strength: Strength,
  isStandIn = false,
): Bot {
  const random = createRandom(hashText('bot'), world.setup.seed, seat, world.tick);
  return mode.bots?.create(seat, strength, random, isStandIn) ?? (() => NO_INPUT);
}

/**
 * Plays a match with no network. `ownBots` take the first seats, and the mode's bots take the rest.
 * Each call of the result plays one tick, and returns the commands that it applied.
 */
export function playBots(
  mode: Mode,
  world: World,
  strengthOf: (seat: number) => Strength,
  ownBots: readonly Bot[] = [],
): () => Command[] {
  const bots = all(world, SEAT).map(({ id }) => ({
    seat: id,
    think: ownBots[id] ?? createSeatBot(mode, world, id, strengthOf(id)),
  }));
  return () => {
    const commands = bots.map(({ seat, think }): Command => ({ type: 'input', seat, input: think(world) }));
    clearJournal(world);
    step(mode.rules, world, commands);
    return commands;
  };
}

/** The seats with the best score: several on a tie. */
function leaders(world: World): number[] {
  const seats = all(world, SEAT);
  const best = Math.max(...seats.map(({ score }) => score));
  return seats.filter(({ score }) => score === best).map(({ id }) => id);
}

/** Ends a match in which the best score wins. */
export function outcomeByScore(world: World): Outcome {
  const winners = leaders(world);
  return { winners, isDraw: winners.length > 1 };
}
