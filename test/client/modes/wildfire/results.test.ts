import { expect, test } from 'vitest';
import { briefingOf, newsOf } from '../../../../client/modes/wildfire/news.ts';
import { bestStars, onResult } from '../../../../client/modes/wildfire/stars.tsx';
import { WILDFIRE } from '../../../../shared/modes/wildfire/mode.ts';
import { HouseState, Threat } from '../../../../shared/modes/wildfire/state.ts';
import { worldOf } from '../../../support/worlds.ts';

/** The first seat's frame of a valley whose first village has lost some houses. */
function frameWith(lost, difficulty = 'gentle') {
  const confirmed = worldOf(WILDFIRE, { players: 3, options: { difficulty } });
  for (const house of confirmed.tables.house.slice(0, lost)) house.state = HouseState.Lost;
  return { confirmed, seat: 0, members: ['Ann', 'Bo', 'Cy'].map((name, seat) => ({ name, seat })) };
}

test('the most stars won in the valley are kept for each difficulty', () => {
  onResult({ outcome: 'won' }, frameWith(3));
  onResult({ outcome: 'won' }, frameWith(6));
  onResult({ outcome: 'won' }, frameWith(6, 'fierce'));
  const drawn = frameWith(0, 'tricky');
  drawn.confirmed.setup.map = 'drawn';
  onResult({ outcome: 'won' }, drawn);
  expect(bestStars.get()).toEqual({ gentle: 2, fierce: 1 });
});

test('a line names the cause of a faint, what a lost house means, and who can answer a call', () => {
  const frame = frameWith(4);
  frame.confirmed.tables.village[1].threat = Threat.AtTheDoor;
  const events = [
    { name: 'fainted', seat: 0, value: 0 },
    { name: 'fainted', seat: 0, value: 1 },
    { name: 'fainted', seat: 1, value: 1 },
    { name: 'houseLost', value: 0 },
    { name: 'houseLost', value: 1 },
    { name: 'called', seat: 0 },
    { ...frame.confirmed.tables.village[1], name: 'called', seat: 1 },
  ];
  expect(events.map((event) => newsOf(frame, event))).toEqual([
    'You stood in the flames for too long',
    'Lightning struck you. Keep out of its ring',
    undefined,
    'Your village lost a house, and can spare 2 more',
    undefined,
    'Free to come: Cy',
    'Bo calls from Thistleford',
  ]);
});

test('a storm has a goal, and a sandbox has none', () => {
  const frame = frameWith(0);
  expect(briefingOf(frame)).toBe('Guard Ferndale! Keep 6 of its 12 houses until it rains');
  frame.confirmed.tables.season[0].endsAt = 0;
  expect(briefingOf(frame)).toBeUndefined();
});
