import { expect, test } from 'vitest';
import { findMax, MAX_ROOMS } from '../../../server/loadtest/trial.ts';
import { BadInput } from '../../../shared/engine/world/bad-input.ts';

const trialOf = (rooms, holds, { desyncs = 0, isBottleneck = false } = {}) => ({
  rooms,
  desyncs,
  failures: holds ? [] : ['late'],
  generator: { isBottleneck },
});

test.each([1, 3, 4, 17, 100, 1234])('it finds a limit of %i rooms to within 5%', async (limit) => {
  const { best, cutShortBy } = await findMax(4, async (rooms) => trialOf(rooms, rooms <= limit));
  expect(best.rooms).toBeLessThanOrEqual(limit);
  expect(best.rooms).toBeGreaterThanOrEqual(limit / 1.05);
  expect(cutShortBy).toBeNull();
});

test.each([52, 60, 70])('from 60 rooms, small steps find a limit of %i in a few loads', async (limit) => {
  const attempt = async (rooms) => trialOf(rooms, rooms <= limit);
  const { best, trials } = await findMax(60, attempt, { up: 1.1, down: 0.9 });
  expect(best.rooms).toBeLessThanOrEqual(limit);
  expect(best.rooms).toBeGreaterThanOrEqual(limit / 1.05);
  expect(new Set(trials.map(({ rooms }) => rooms)).size).toBeLessThanOrEqual(5);
});

test('one failed trial does not lower the answer', async () => {
  let count = 0;
  const { best } = await findMax(4, async (rooms) => trialOf(rooms, ++count !== 2 && rooms <= 20));
  expect(best.rooms).toBe(20);
});

test('it ends when nothing holds, and when everything does', async () => {
  expect((await findMax(4, async (rooms) => trialOf(rooms, false))).best).toBeNull();
  const endless = await findMax(4, async (rooms) => trialOf(rooms, true));
  expect(endless).toMatchObject({
    best: { rooms: MAX_ROOMS },
    cutShortBy: expect.stringMatching(/no further/),
  });
});

test('a load that the generator could not deliver is not claimed', async () => {
  const ramp = await findMax(4, async (rooms) => trialOf(rooms, true, { isBottleneck: rooms > 10 }));
  expect(ramp).toMatchObject({ best: { rooms: 10 }, cutShortBy: expect.stringMatching(/generator/) });
});

test("a server's limit keeps what has held so far", async () => {
  const ramp = await findMax(4, async (rooms) => {
    if (rooms > 10) throw new BadInput('Raise --max-rooms.');
    return trialOf(rooms, true);
  });
  expect(ramp).toMatchObject({ best: { rooms: 9 }, cutShortBy: 'Raise --max-rooms.' });
});

test('a desync is never retried away', async () => {
  const { trials } = await findMax(4, async (rooms) =>
    trialOf(rooms, rooms < 6, { desyncs: Number(rooms === 6) }),
  );
  expect(trials.map(({ rooms }) => rooms)).toEqual([4, 6]);
});
