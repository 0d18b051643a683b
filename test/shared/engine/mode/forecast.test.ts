import { expect, test } from 'vitest';
import {
  BOT_LEAD_TICKS,
  commitInputs,
  createForecast,
  noteStep,
  seatBot,
  takeCommitted,
} from '../../../../shared/engine/mode/forecast.ts';
import { createMatchWorld, createSeatBot } from '../../../../shared/engine/mode/match.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { clearJournal, saveHash } from '../../../../shared/engine/world/world.ts';
import { CORNERS } from '../../../../shared/modes/corners/mode.ts';
import { createMasher } from '../../../support/mash.ts';

/** Plays Four Corners, and returns the ticks at which the world was not as the bot in seat 0 had seen it. */
function wrongForecasts(botCount, personAt, ticks) {
  const [map] = CORNERS.maps;
  const options = Object.fromEntries(CORNERS.options.map(({ key, choices }) => [key, choices[0].value]));
  const world = createMatchWorld(
    CORNERS,
    { mode: 'corners', map: map.id, seed: 3, options },
    map.make(3),
    [0, 1, 2, 3],
  );
  const forecast = createForecast(CORNERS, world);
  const seen = new Map();
  const bots = [...Array(botCount).keys()].map((seat) => {
    const think = createSeatBot(CORNERS, world, seat, 3);
    return seatBot(seat, (shown) => {
      if (seat === 0 && shown.tick % 10 === 0) seen.set(shown.tick, saveHash(shown));
      expect(shown.tick - world.tick).toBe(world.tick === 0 ? shown.tick : BOT_LEAD_TICKS);
      return think(shown);
    });
  });
  const wrong = [];
  while (world.tick < ticks) {
    commitInputs(forecast, bots);
    const inputs = [...bots.map((bot) => takeCommitted(bot, world.tick + 1)), personAt(world.tick)];
    const commands = inputs.flatMap((input, seat) => (input ? { type: 'input', seat, input } : []));
    step(CORNERS.rules, world, commands);
    noteStep(forecast, commands);
    clearJournal(world);
    if (world.tick % 10 === 0 && seen.get(world.tick) !== saveHash(world)) wrong.push(world.tick);
  }
  return wrong;
}

test('among bots alone, the world turns out exactly as they saw it 12 ticks before', { tags: 'slow' }, () => {
  expect(wrongForecasts(4, () => undefined, 600)).toEqual([]);
});

test('a person makes the forecast wrong, and it is right again soon after they hold still', {
  tags: 'slow',
}, () => {
  const mash = createMasher(1);
  const wrong = wrongForecasts(3, (tick) => (tick < 600 ? mash() : undefined), 900);
  expect(wrong.length).toBeGreaterThan(30);
  expect(Math.max(...wrong)).toBeLessThanOrEqual(620);
});
