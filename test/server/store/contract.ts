import { afterAll, beforeAll, expect, test } from 'vitest';
import { MIGRATIONS, migrate } from '../../../server/store/migrations.ts';
import { WORLDS_SHARE } from '../../../server/store/saved-worlds.ts';
import { openStore } from '../../../server/store/store.ts';
import { WORLD_KEPT_DAYS } from '../../../shared/engine/net/room-code.ts';
import { BadInput } from '../../../shared/engine/world/bad-input.ts';
import { testGallery } from './gallery-contract.ts';
import { testLeaderboards } from './leaderboard-contract.ts';
import { testSleepingRooms } from './sleeping-contract.ts';

const bytes = (...values) => Uint8Array.from(values);
const sampleMap = (id, rest = {}) => ({
  id,
  mode: 'caves',
  name: "Żółw'; --",
  author: '$1',
  file: bytes(0, 255, 7),
  ...rest,
});

const REPLAY_BYTES = 2 ** 20;
const checkpoint = (code, match, tick, isPersistent = false) => ({
  type: 'checkpoint',
  code,
  match,
  tick,
  isPersistent,
  bytes: bytes(tick),
});
const segment = (match, from) => ({ type: 'segment', match, from, to: from + 10, bytes: bytes(from) });
const finished = (match, ticks) => [
  segment(match, 0),
  {
    type: 'finish',
    code: 'R',
    match,
    setup: { mode: 'swing', map: 'one', options: {} },
    summary: { result: { ranking: [], teams: [] } },
    guests: [{ guest: 'guest', seat: 0, member: 0, ticks }],
    replay: { info: bytes(1), size: REPLAY_BYTES },
  },
];

/** What every database must do. `createDatabase` makes an empty one, and returns a function that connects to it. */
export function testStore(createDatabase) {
  let connect;
  let driver;
  let store;
  async function open() {
    driver = connect();
    store = await openStore(driver);
  }
  beforeAll(async () => {
    connect = await createDatabase();
    await open();
  });
  afterAll(() => store.close());
  testSleepingRooms(createDatabase);
  testGallery(createDatabase);
  testLeaderboards(createDatabase);

  test('values come back as they went in', async () => {
    const { bytes: blob, bigInteger } = driver.types;
    await driver.batch([
      { sql: `CREATE TABLE kinds (a TEXT, b ${bigInteger}, c ${blob}, d ${blob}, e TEXT)` },
      {
        sql: 'INSERT INTO kinds (e, d, c, b, a) VALUES ($5, $4, $3, $2, $1)',
        values: ['ą😀', 2 ** 53 - 1, bytes(9, 0, 1, 9).subarray(1, 3), bytes(), null],
      },
    ]);
    const [row] = await driver.query('SELECT * FROM kinds WHERE c = $1', [bytes(0, 1)]);
    expect({ ...row, c: [...row.c], d: [...row.d] }).toEqual({
      a: 'ą😀',
      b: 2 ** 53 - 1,
      c: [0, 1],
      d: [],
      e: null,
    });
  });

  test('a map is found by its id, and never changes', async () => {
    const before = await store.maps.totalBytes();
    await store.maps.add([sampleMap('a'), sampleMap('b', { picture: bytes(1, 2) })]);
    await store.maps.add([sampleMap('a', { file: bytes(1) })]);
    expect([...(await store.maps.file('a'))]).toEqual([0, 255, 7]);
    expect([...(await store.maps.picture('b'))]).toEqual([1, 2]);
    expect(await store.maps.picture('a')).toBeUndefined();
    expect(await store.maps.file('c')).toBeUndefined();
    expect([await store.maps.has('a'), await store.maps.has('c')]).toEqual([true, false]);
    expect(await store.maps.totalBytes()).toBe(before + 8);
  });

  test('a batch that fails leaves nothing behind, and the next one works', async () => {
    await expect(store.maps.add([sampleMap('d'), sampleMap('e', { name: null })])).rejects.toThrow(/null/i);
    expect(await store.maps.has('d')).toBe(false);
    await store.maps.add([sampleMap('d')]);
    expect(await store.maps.has('d')).toBe(true);
  });

  test('a room is open, then parked if it has a saved world, and otherwise forgotten', async () => {
    const room = (code, type) => ({ code, type, record: `${type} ${code}`, listing: null });
    await store.rooms.apply([room('A', 'room'), room('B', 'room'), checkpoint('B', 'vast', 0, true)]);
    expect((await store.rooms.open()).map(({ record }) => record).sort()).toEqual(['room A', 'room B']);
    await store.rooms.apply(['A', 'B'].flatMap((code) => [{ code, type: 'abandon' }, room(code, 'close')]));
    expect([await store.rooms.open(), await store.rooms.parked('A'), await store.rooms.parked('B')]).toEqual([
      [],
      undefined,
      { code: 'B', leaseEpoch: 0, openedBy: '', record: 'close B', sleptAt: 0 },
    ]);
  });

  test('a recording is its latest checkpoint and what follows, however often it is written', async () => {
    const writes = [
      checkpoint('C', 'm', 20),
      checkpoint('C', 'm', 10),
      ...[0, 10, 20, 30].map((from) => segment('m', from)),
    ];
    await store.rooms.apply([...writes, ...writes, { type: 'rewind', match: 'm', tick: 30 }]);
    const { save, segments, ...totals } = await store.rooms.recording('m');
    expect([[...save], segments.map((each) => [...each]), totals]).toEqual([
      [20],
      [[20]],
      { firstTick: 0, size: 3 },
    ]);
    await store.rooms.apply([{ type: 'discard', match: 'm' }]);
    expect(await store.rooms.recording('m')).toBeUndefined();
  });

  test('results make a history and best times, and their replays go when space runs out', async () => {
    await store.rooms.apply([...finished('slow', 500), ...finished('fast', 300), ...finished('later', 400)]);
    expect(await store.matches.bestTimes('guest')).toMatchObject([{ ticks: 300, replay: 'fast' }]);
    expect((await store.matches.replay('slow')).segments.map((each) => [...each])).toEqual([[0]]);
    await store.prune(1.5 * REPLAY_BYTES);
    const history = await store.matches.history('guest');
    expect(history.map(({ replay }) => replay).sort()).toEqual(['fast', null, null]);
    expect(await store.matches.replay('slow')).toBeUndefined();
  });

  test('an interim result is in the history at once, and the final one replaces it', async () => {
    const resultOf = (type, score, replay) => ({
      ...finished('left')[1],
      type,
      summary: { result: { ranking: [7, 8].map((member) => ({ member, seat: 0, score })), teams: [] } },
      guests: [{ guest: 'leaver', seat: 0, member: 8 }],
      replay,
    });
    await store.rooms.apply([segment('left', 0), resultOf('interim', 1, null)]);
    expect(await store.matches.history('leaver')).toMatchObject([
      { row: { member: 8, score: 1 }, replay: null },
    ]);
    await store.rooms.apply([resultOf('finish', 2, { info: bytes(1), size: 1 })]);
    expect(await store.matches.history('leaver')).toMatchObject([
      { row: { member: 8, score: 2 }, replay: 'left' },
    ]);
    expect((await store.matches.replay('left')).segments).toHaveLength(1);
  });

  test('saved worlds go only when they have had their time and their space is needed, oldest first', async () => {
    await driver.batch([{ sql: 'DELETE FROM checkpoints' }]);
    const ages = { new: 0, month: WORLD_KEPT_DAYS - 0.1, old: WORLD_KEPT_DAYS + 1, oldest: 400 };
    for (const [code, days] of Object.entries(ages)) {
      const creator = code === 'month' ? 'neighbour' : 'home';
      await store.rooms.apply([
        checkpoint(code, code, 0, true),
        { code, type: 'close', record: '', creator },
      ]);
      const values = [Math.round(Date.now() - days * 24 * 3600_000), code];
      await driver.batch([
        { sql: 'UPDATE checkpoints SET saved_at = $1, size = 1000 WHERE code = $2', values },
      ]);
    }
    const usage = { bytes: 2000, ownBytes: 1000, ownWorlds: 1 };
    expect(await store.rooms.worldUsage('oldest', 'a friend who woke it')).toEqual(usage);
    expect(await store.rooms.worldUsage('not stored', 'home')).toEqual(usage);
    expect(await store.rooms.worldUsage('not stored', 'new')).toEqual({
      bytes: 2000,
      ownBytes: 0,
      ownWorlds: 0,
    });
    const keptWithin = async (bytes) => {
      await store.prune(bytes / WORLDS_SHARE);
      return (await driver.query('SELECT code FROM rooms ORDER BY code')).map(({ code }) => code);
    };
    expect(await keptWithin(2 ** 33)).toEqual(['month', 'new', 'old', 'oldest']);
    expect(await keptWithin(3500)).toEqual(['month', 'new', 'old']);
    expect(await keptWithin(1)).toEqual(['month', 'new']);
    await store.rooms.apply(Array.from({ length: 50 }, (_, id) => checkpoint('others', `${id}`, 0, true)));
    expect(await keptWithin(1)).toEqual(['month', 'new']);
  });

  test('a ban is kept until it is lifted', async () => {
    const ban = { address: '192.0.2.1', name: 'Pest', at: Date.now() };
    await store.bans.add(ban);
    await store.bans.add({ ...ban, name: 'Again' });
    expect(await store.bans.all()).toEqual([ban]);
    await store.bans.remove(ban.address);
    expect(await store.bans.all()).toEqual([]);
  });

  test('a write that is under way survives closing and opening again', async () => {
    await Promise.all([store.maps.add([sampleMap('kept')]), store.close()]);
    await expect(store.maps.has('kept')).rejects.toThrow();
    await open();
    expect(await store.maps.has('kept')).toBe(true);
  });

  test('a migration applies once, as a whole, and an older release then refuses the data', async () => {
    const create = 'CREATE TABLE later (id INTEGER)';
    await expect(migrate(driver, [...MIGRATIONS, () => [create, 'NOT SQL']])).rejects.toThrow(/syntax/);
    await migrate(driver);
    await migrate(driver, [...MIGRATIONS, () => [create]]);
    await migrate(driver, [...MIGRATIONS, () => [create]]);
    expect(await driver.query('SELECT * FROM later')).toEqual([]);
    const refusal = await migrate(driver).catch((error) => error);
    expect(refusal).toBeInstanceOf(BadInput);
    expect(refusal.message).toMatch('newer release');
  });
}
