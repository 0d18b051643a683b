import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toFixed } from '../../../../shared/engine/math/fixed.ts';
import { createRandom, randomInt, shuffled } from '../../../../shared/engine/math/random.ts';
import { atan2, cos, sin } from '../../../../shared/engine/math/scalar.ts';

const REAL = fc.integer({ min: -1e8, max: 1e8 }).map((n) => n / 1e6);

test("sin, cos and atan2 are within 1e-11 of the engine's own", () => {
  const property = fc.property(REAL, REAL, (x, y) => {
    const errors = [sin(x) - Math.sin(x), cos(x) - Math.cos(x), atan2(y, x) - Math.atan2(y, x)];
    return errors.every((error) => Math.abs(error) < 1e-11);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test('stored numbers have no negative zero', () => {
  expect(toFixed(-1e-9)).toBe(0);
});

test('random numbers are even, along one stream and across neighbouring seeds', () => {
  const stream = createRandom(1);
  for (const draw of [() => randomInt(stream, 6), (i) => shuffled(createRandom(i), [0, 1, 2, 3, 4, 5])[0]]) {
    const counts = Array(6).fill(0);
    for (let i = 0; i < 60_000; i++) counts[draw(i)]++;
    for (const count of counts) expect(Math.abs(count - 10_000)).toBeLessThan(400);
  }
});
