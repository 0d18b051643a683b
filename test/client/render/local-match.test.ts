import { expect, test } from 'vitest';
import { startLocalMatch } from '../../../client/render/local-match.ts';
import { completeOptions } from '../../../shared/engine/mode/options.ts';
import { Button, NO_INPUT } from '../../../shared/engine/world/input.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';

function start() {
  const setup = { mode: 'ricochet', map: 'yard', seed: 1, options: completeOptions(RICOCHET, {}, 1) };
  const map = { ...RICOCHET.maps[0].make(1), settings: {} };
  const match = startLocalMatch(RICOCHET, setup, map, [{ id: 0, name: 'Ada', seat: 0, bot: 0, away: false }]);
  match.advance(0);
  return match;
}

test.each([30, 60, 144, 240])('it runs at 60 ticks a second at %i frames a second', (rate) => {
  const match = start();
  const frames = Array.from({ length: rate * 2 }, (_, i) => match.advance(((i + 1) * 1000) / rate));
  expect(frames.at(-1).tick).toBeCloseTo(119, 5);
});

test('it does not fast-forward after a stall', () => {
  expect(start().advance(60_000).world.tick).toBe(6);
});

test('a tap between two frames acts in the next tick', () => {
  const match = start();
  const { x } = match.advance(0).world.tables.block[0];
  match.setInput({ ...NO_INPUT, buttons: Button.Right });
  match.setInput(NO_INPUT);
  expect(match.advance(17).world.tables.block[0].x).toBe(x + 1);
  expect(match.advance(100).world.tables.seat[0].buttons).toBe(0);
});
