import type { GameMap } from '../maps/map.ts';
import { hashText } from '../math/hash.ts';
import { createRandom } from '../math/random.ts';
import { all, SEAT } from '../world/entities.ts';
import { type Command, NO_INPUT } from '../world/input.ts';
import { type Rules, schemaOf } from '../world/rules.ts';
import { applyCommand, step } from '../world/step.ts';
import { clearJournal, createWorld, type Setup, type World } from '../world/world.ts';
import {
  BOT_LEAD_TICKS,
  commitInputs,
  createForecast,
  noteStep,
  type SeatedBot,
  seatBot,
  takeCommitted,
} from './forecast.ts';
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
 * Runs a match with no network. `people` give their inputs at once, and bots react to them as they do on a server.
 * Each call of the result plays one tick, and returns the commands that it applied. The caller clears the journal.
 */
export function playLocally(
  mode: Mode,
  world: World,
  people: readonly Pick<SeatedBot, 'seat' | 'think'>[],
  bots: readonly SeatedBot[],
): () => Command[] {
  // With nobody to react to, bots play the same match without a forecast.
  const forecast = createForecast(mode, world, people.length > 0 ? BOT_LEAD_TICKS : 0);
  return () => {
    commitInputs(forecast, bots);
    const commands = people.map(({ seat, think }): Command => ({ type: 'input', seat, input: think(world) }));
    for (const bot of bots) {
      const input = takeCommitted(bot, world.tick + 1);
      if (input) commands.push({ type: 'input', seat: bot.seat, input });
    }
    step(mode.rules, world, commands);
    noteStep(forecast, commands);
    return commands;
  };
}

/** As `playLocally`, with `ownBots` in the place of people in the first seats, and the mode's bots in the rest. */
export function playBots(
  mode: Mode,
  world: World,
  strengthOf: (seat: number) => Strength,
  ownBots: readonly Bot[] = [],
): () => Command[] {
  const seats = all(world, SEAT).map(({ id }) => id);
  const playTick = playLocally(
    mode,
    world,
    seats.filter((seat) => ownBots[seat]).map((seat) => ({ seat, think: ownBots[seat] })),
    seats
      .filter((seat) => !ownBots[seat])
      .map((seat) => seatBot(seat, createSeatBot(mode, world, seat, strengthOf(seat)))),
  );
  return () => {
    clearJournal(world);
    return playTick();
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
