import { createSeatBot } from '../../shared/engine/mode/match.ts';
import { MODES } from '../../shared/modes/index.ts';
import { TAG } from '../../shared/modes/tag/mode.ts';
import { createMasher } from '../support/mash.ts';

/** The shipped modes, and the example. */
export const TESTED_MODES = [...new Set([...MODES, TAG])];

/** The mode's own bot, or keys pressed at random where it has none. */
export const playerFor = (mode, world, seat, strength = 3) =>
  mode.bots ? createSeatBot(mode, world, seat, strength) : createMasher(seat + 1);

/** Bots in the even seats, people mashing in the odd ones, and the last seat coming and going. */
export function createCommands({ mode, players }, world, seed) {
  const sources = Array.from({ length: players }, (_, seat) =>
    seat % 2 ? createMasher(seed + seat) : playerFor(mode, world, seat),
  );
  return () => {
    const commands = world.tables.seat.map(({ id }) => ({
      type: 'input',
      seat: id,
      input: sources[id](world),
    }));
    const change = players > 2 && { 170: 'leave', 200: 'join' }[world.tick % 240];
    return change ? [...commands, { type: change, seat: players - 1 }] : commands;
  };
}
