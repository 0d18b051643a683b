import { chance, createRandom, pick, randomInt } from '../../shared/engine/math/random.ts';
import { Button } from '../../shared/engine/world/input.ts';

const PLAY_BUTTONS = ['Left', 'Right', 'Up', 'Down', 'Jump', 'Primary', 'Secondary', 'Tertiary', 'Point'].map(
  (name) => Button[name],
);

/** Each call gives the next input of someone who presses anything, and aims anywhere from near to absurdly far. */
export function createMasher(seed, changeChance = 0.15) {
  const random = createRandom(seed);
  let input = { buttons: 0, aimX: 0, aimY: 0 };
  const aim = () =>
    pick(random, [randomInt(random, 40), randomInt(random, 2001) - 1000, randomInt(random, 65535) - 32767]);
  return () => {
    if (chance(random, changeChance))
      input = { ...input, buttons: input.buttons ^ pick(random, PLAY_BUTTONS) };
    if (chance(random, changeChance)) input = { ...input, aimX: aim(), aimY: aim() };
    return input;
  };
}
