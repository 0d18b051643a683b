import { hashStep } from '../math/hash.ts';
import { all, findSeat, remove, SEAT, spawn } from './entities.ts';
import type { Command } from './input.ts';
import type { Law, Rules } from './rules.ts';
import type { World } from './world.ts';

export function applyCommand(rules: Rules, world: World, command: Command): void {
  const seat = findSeat(world, command.seat);
  if (!seat) {
    if (command.type === 'join')
      rules.join(world, spawn(world, SEAT, { id: command.seat, team: command.team ?? 0 }));
  } else if (command.type === 'leave') {
    rules.leave(world, seat);
    remove(world, SEAT, seat.id);
  } else if (command.type === 'input') {
    seat.pressed |= command.input.buttons & ~seat.buttons;
    seat.buttons = command.input.buttons;
    seat.aimX = command.input.aimX;
    seat.aimY = command.input.aimY;
  }
}

/**
 * Advances the world by 1/60 s. Server, browser, replay and load tester all call this. With `afterLaw`, a caller that
 * has a clock can time each law.
 */
export function step(
  rules: Rules,
  world: World,
  commands: readonly Command[],
  role: 'authority' | 'replica' = 'authority',
  afterLaw?: (law: Law) => void,
): void {
  world.tick++;
  if (world.events.length > 0) world.events = [];
  for (const seat of all(world, SEAT)) seat.pressed = 0;
  for (const command of commands) applyCommand(rules, world, command);

  // A law's random numbers follow from the seed and the tick, so they need no state to be saved or sent.
  const tickKey = hashStep(world.setup.seed, world.tick);
  const random = { state: 0 };
  for (const law of rules.laws) {
    if (role === 'authority' || law.visibility === 'predicted') {
      random.state = hashStep(tickKey, law.stream);
      law.run(world, random);
      afterLaw?.(law);
    }
  }
}
