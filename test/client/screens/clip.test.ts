import { expect, test } from 'vitest';
import {
  addressOfMoment,
  bestHighlight,
  durationTicks,
  readMoment,
  startBefore,
} from '../../../client/screens/replay/clip.ts';

const players = [
  { seat: 0, from: 600 },
  { seat: 1, from: 600, to: 3000 },
  { seat: 1, from: 3000 },
  { seat: 2, from: 600 },
];
const replay = { from: 600, to: 6000, players };
const gain = (tick, seat) => ({ tick, seat, isLoss: false });
const loss = (tick, seat) => ({ tick, seat, isLoss: true });

test('the best highlight ends the busiest stretch of the player’s own gains', () => {
  const highlights = [
    gain(700, 1),
    gain(710, 1),
    gain(720, 1),
    gain(1000, 0),
    gain(1100, 0),
    gain(4000, 1),
    gain(5000, 0),
    loss(5500, 2),
  ];
  const best = (seat, among = highlights) => bestHighlight(replay, among, seat)?.tick;
  expect(best(0)).toBe(1100);
  // The first three were scored by the seat's earlier holder.
  expect(best(1)).toBe(4000);
  expect([best(2), best(-1)]).toEqual([1100, 1100]);
  expect(best(0, [gain(1000, 0), gain(5000, 0)])).toBe(5000);
  expect(best(0, [loss(900, 1)])).toBe(900);
  expect(best(0, [])).toBeUndefined();
});

test('a clip leads up to its highlight, and stays within the replay', () => {
  expect([startBefore(replay, 2000, 480), startBefore(replay, 610, 480)]).toEqual([1610, 600]);
  expect([1000, 5990].map((from) => durationTicks(replay, { from, ticks: 480 }))).toEqual([480, 100]);
});

test('a link leads back to the very tick and player', () => {
  for (let from = replay.from; from <= replay.to; from += 7) {
    const moment = { from, followed: (from % 4) - 1 };
    const query = addressOfMoment('id', replay, moment).split('?')[1];
    expect(readMoment(replay, `${query}.`)).toEqual({ ...moment, opensClip: false });
  }
});

test.each([
  ['t=91', 'time'],
  ['t=-1', 'time'],
  ['t=soon', 'time'],
  ['follow=9', 'player'],
  ['follow=<b>', 'player'],
])('a link with %s says what the replay lacks', (query, lacking) => {
  expect(readMoment(replay, query)).toMatchObject({
    from: 600,
    followed: -1,
    problem: expect.stringContaining(lacking),
  });
});
