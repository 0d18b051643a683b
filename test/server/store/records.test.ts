import { expect, onTestFinished, test } from 'vitest';
import { usedBytes } from '../../../server/store/prune.ts';
import { hashSecret } from '../../../server/store/secrets.ts';
import { createDatabase } from '../../support/database.ts';
import { startServer } from '../../support/server.ts';

const SECRET = 'abcdefghijklmnopqrstuvwxyz';
const MIB = 2 ** 20;

function finished(match, { map = 'one', ticks = undefined, size = 10 } = {}) {
  const setup = { mode: 'swing', map, seed: 1, options: {} };
  const summary = {
    mode: 'swing',
    map: { id: map, name: map },
    options: {},
    ticks: 999,
    result: {
      winners: [],
      ranking: [
        { member: 4, seat: 2, score: 1 },
        { member: 5, seat: 2, score: 7 },
      ],
      teams: [],
    },
  };
  const guests = [{ guest: hashSecret(SECRET), seat: 2, member: 5, ticks }];
  return [
    { type: 'segment', code: 'A', match, from: 0, to: 1, isPersistent: false, bytes: new Uint8Array(size) },
    { type: 'finish', code: 'A', match, setup, summary, guests, replay: { info: new Uint8Array(1), size } },
  ];
}

test('a guest sees their own history and best times, each with its replay', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const matches = [
    finished('slow', { ticks: 500 }),
    finished('fast', { ticks: 300 }),
    finished('later', { ticks: 400 }),
    finished('other', { map: 'two' }),
  ];
  await server.registry.services.writeQueue.store.apply(matches.flat());
  const ask = (secret) => fetch(`${server.url}api/records`, { headers: { 'x-guest': secret } });

  const { history, bestTimes } = await (await ask(SECRET)).json();
  expect(history.map(({ replay, seat }) => `${replay} ${seat}`).sort()).toEqual([
    'fast 2',
    'later 2',
    'other 2',
    'slow 2',
  ]);
  expect(history.map(({ row }) => row.score)).toEqual([7, 7, 7, 7]);
  expect(bestTimes).toMatchObject([{ map: { id: 'one' }, ticks: 300, replay: 'fast' }]);
  expect(await (await ask(SECRET.toUpperCase())).json()).toEqual({ history: [], bestTimes: [] });
  const statuses = [
    await ask('short'),
    await fetch(`${server.url}api/replays/fast`),
    await fetch(`${server.url}api/replays/none`),
  ];
  expect(statuses.map(({ status }) => status)).toEqual([400, 200, 404]);
});

test('over the cap the oldest replays go first, best times last, and their results stay', async () => {
  const { store, driver } = await createDatabase();
  const ids = ['best', 'old', 'middle', 'new'];
  for (const [age, id] of ids.entries()) {
    await store.rooms.apply(finished(id, { size: MIB, ticks: id === 'best' ? 100 : undefined }));
    await driver.batch([{ sql: 'UPDATE matches SET ended_at = $1 WHERE id = $2', values: [age, id] }]);
  }
  await store.prune(2.5 * MIB);
  expect((await store.matches.history(hashSecret(SECRET))).map(({ replay }) => replay)).toEqual([
    'new',
    null,
    null,
    'best',
  ]);
  expect(await driver.query('SELECT match_id FROM segments ORDER BY match_id')).toEqual([
    { match_id: 'best' },
    { match_id: 'new' },
  ]);
  expect(await usedBytes(driver)).toBeLessThan(2.5 * MIB);
});
