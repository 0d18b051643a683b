import { expect, test } from 'vitest';
import { colourOf, HAT_COLOURS, HATS, hatOf, outfitOf } from '../../../client/render/outfits.ts';
import { MOON, SUN } from '../../../shared/engine/mode/teams.ts';

function wornBy(team, colour) {
  const members = [{ seat: 0, outfit: { hat: 'crown', colour } }];
  return outfitOf({ members, world: { tables: { seat: [{ id: 0, team }] } } }, 0).colour;
}

test('nobody wears the colour of the rival team', () => {
  expect([0, SUN, MOON].map((team) => wornBy(team, 'blue'))).toEqual(['blue', 'white', 'blue']);
  expect([0, SUN, MOON].map((team) => wornBy(team, 'orange'))).toEqual(['orange', 'orange', 'white']);
});

test('a hat or a colour that this release does not know is drawn plainly', () => {
  const outfit = { hat: 'constructor', colour: 'constructor' };
  expect(hatOf(outfit)).toBe(HATS.get('band'));
  expect(colourOf(outfit)).toMatch(/^#\w{6}$/);
  expect([...HAT_COLOURS.values()]).not.toContain(colourOf(outfit));
});
