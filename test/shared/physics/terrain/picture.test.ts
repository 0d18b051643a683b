import { expect, test } from 'vitest';
import { solidPixels } from '../../../../shared/engine/maps/map.ts';
import { guessAir, terrainOf } from '../../../../shared/physics/terrain/picture.ts';

const SIDE = 64;
const grey = (value) => [value, value, value, 255];

function draw(colourAt) {
  const data = Array.from({ length: SIDE * SIDE }, (_, at) =>
    colourAt(at % SIDE, Math.floor(at / SIDE)),
  ).flat();
  return { width: SIDE, height: SIDE, data };
}

const groundIn = (pixels, change = {}) =>
  solidPixels(terrainOf(pixels, { ...guessAir(pixels), ...change }).terrain);

test('noise and specks in the background are air, but a thin dark line and pale ground are not', () => {
  const pixels = draw((x, y) => {
    if (y >= 48) return grey(215);
    if (y === 40) return grey(0);
    return grey(x % 5 === 0 && y % 4 === 2 && y < 44 ? 190 : 255 - ((x * 7 + y * 13) % 12));
  });
  expect(groundIn(pixels)).toBe(SIDE * 16 + SIDE);
});

test('a frame is ground, and what it encloses is air', () => {
  const isInside = (value) => value >= 4 && value < SIDE - 4;
  expect(guessAir(draw((x, y) => grey(isInside(x) && isInside(y) ? 255 : 0))).colour).toEqual([
    255, 255, 255,
  ]);
});

test('another colour can be air, and the rule can be inverted', () => {
  const pixels = draw((_, y) => grey(y < 40 ? 255 : y < 48 ? 128 : 0));
  expect(groundIn(pixels)).toBe(SIDE * 24);
  expect(groundIn(pixels, { colour: [0, 0, 0] })).toBe(SIDE * 48);
  expect(groundIn(pixels, { isInverted: true })).toBe(SIDE * 40);
  expect(groundIn(pixels, { tolerance: 130 })).toBe(SIDE * 16);
});

test('in a picture with transparency, every other pixel is ground', () => {
  expect(groundIn(draw((x, y) => (x + y === 0 ? [0, 0, 0, 0] : grey(255))))).toBe(SIDE * SIDE - 1);
});
