import { expect, onTestFinished, test } from 'vitest';
import { MIGRATIONS, migrate } from '../../../server/store/migrations.ts';
import { usedBytes } from '../../../server/store/prune.ts';
import { MAX_SLEEPING_PER_ADDRESS, MAX_SLEEPING_ROOMS } from '../../../server/store/sleeping-rooms.ts';
import { openStore } from '../../../server/store/store.ts';
import { SLEEP_MS } from '../../../shared/engine/net/room-code.ts';
import { insertSleepingRooms } from '../../support/sleeping-rooms.ts';

const MINUTE_MS = 60_000;
const PLENTY = 2 ** 31;
/** How many migrations release 0.1.0 had. */
const RELEASED = 4;

const sleep = (code, agoMs = 0, creator = 'home', record = code) => ({
  type: 'sleep',
  code,
  record,
  creator,
  sleptAt: Date.now() - agoMs,
});
const awake = (code, creator = 'home') => ({ type: 'room', code, record: code, listing: null, creator });
const world = (code) => ({
  type: 'checkpoint',
  code,
  match: code,
  tick: 0,
  isPersistent: true,
  bytes: new Uint8Array(1),
});

/** What every database must do with sleeping rooms. Each test has a database of its own. */
export function testSleepingRooms(createDatabase) {
  async function open(prepare = async (_driver) => {}) {
    const driver = (await createDatabase())();
    await prepare(driver);
    const store = await openStore(driver);
    onTestFinished(store.close);
    const column = async (sql) => (await driver.query(sql)).map((row) => Object.values(row)[0]);
    return {
      driver,
      store,
      column,
      apply: (...writes) => store.rooms.apply(writes),
      codes: () => column('SELECT code FROM rooms ORDER BY code'),
      isParked: async (code) => (await store.rooms.parked(code)) !== undefined,
    };
  }

  test('a sleeping room is found by its code and is not open, until it wakes or closes', async () => {
    const { store, apply, codes, isParked } = await open();
    const write = sleep('A', 0, 'home', 'Żółw');
    await apply(awake('A'), write, write, sleep('B'));
    expect(await store.rooms.parked('A')).toEqual({
      code: 'A',
      leaseEpoch: 0,
      openedBy: 'home',
      record: 'Żółw',
      sleptAt: write.sleptAt,
    });
    expect(await store.rooms.open()).toEqual([]);
    await apply(awake('A'), awake('B'), { type: 'close', code: 'B', record: '' });
    expect([await isParked('A'), await codes()]).toEqual([false, ['A']]);
    expect(await store.rooms.open()).toMatchObject([{ code: 'A', sleptAt: 0 }]);
  });

  test('a link expires after 7 days, before any pruning, unless the room has a saved world', async () => {
    const { store, apply, codes, isParked } = await open();
    const [young, old] = [SLEEP_MS - 10 * MINUTE_MS, SLEEP_MS + 1];
    await apply(sleep('A', young), sleep('B', old), world('C'), sleep('C', old), sleep('D', old), awake('D'));
    expect(await Promise.all(['A', 'B', 'C'].map(isParked))).toEqual([true, false, true]);
    await store.prune(PLENTY);
    expect(await codes()).toEqual(['A', 'C', 'D']);
  });

  test('when its saved world goes, a sleeping room stays and a closed one does not', async () => {
    const { store, apply, codes } = await open();
    await apply(world('A'), sleep('A'), world('B'), { type: 'close', code: 'B', record: '' });
    await apply({ type: 'discard', match: 'A' }, { type: 'discard', match: 'B' });
    await store.prune(PLENTY);
    expect(await codes()).toEqual(['A']);
  });

  test('an address with too many loses its own oldest, whoever woke them last', async () => {
    const { driver, apply, codes, isParked } = await open();
    await apply(sleep('other', 9 * MINUTE_MS, 'neighbour'), world('land'), sleep('land', 8 * MINUTE_MS));
    await apply(awake('oldest'), sleep('oldest'), awake('oldest', 'friend'));
    await apply(sleep('oldest', 7 * MINUTE_MS, 'friend'));
    await insertSleepingRooms(driver, { count: MAX_SLEEPING_PER_ADDRESS - 2, creator: "'home'" });
    await apply(sleep('last'));
    expect(await isParked('oldest')).toBe(true);
    await apply(sleep('too many'));
    const kept = await Promise.all(['other', 'land', 'oldest', 'last', 'too many'].map(isParked));
    expect(kept).toEqual([true, true, false, true, true]);
    expect(await codes()).toHaveLength(MAX_SLEEPING_PER_ADDRESS + 2);
  });

  test('when there are too many in all, the addresses with the most lose theirs', async () => {
    const { driver, store, apply, column, isParked } = await open();
    await apply(sleep('oldest', SLEEP_MS / 2));
    await insertSleepingRooms(driver, { count: MAX_SLEEPING_ROOMS - 1, creator: "'busy ' || (n % 50)" });
    const count = async () => (await column('SELECT COUNT(*) FROM rooms'))[0];
    await store.prune(PLENTY);
    expect(await count()).toBe(MAX_SLEEPING_ROOMS);
    await apply(sleep('newest', -1));
    await store.prune(PLENTY);
    expect([await count(), await isParked('oldest'), await isParked('newest')]).toEqual([19_000, true, true]);
  });

  test('they count as stored data, and take at most a tenth of its cap', async () => {
    const { driver, store, apply, codes } = await open();
    const record = 'x'.repeat(10_000);
    await apply(sleep('A', 9, 'neighbour', record));
    await apply(...['B', 'C', 'D'].map((code, index) => sleep(code, 3 - index, 'home', record)));
    expect(await usedBytes(driver)).toBeGreaterThan(40_000);
    await store.prune(250_000);
    expect(await codes()).toEqual(['A', 'D']);
    expect(await usedBytes(driver)).toBeLessThan(25_000);
  });

  test('starting and pruning read no sleeping room', async () => {
    const { driver, store } = await open();
    await insertSleepingRooms(driver, { count: 5000 });
    await store.prune(PLENTY);
    const queries = [];
    const spy = {
      ...driver,
      query(sql, values) {
        queries.push([sql, values]);
        return driver.query(sql, values);
      },
    };
    const restarted = await openStore(spy);
    await restarted.rooms.open();
    await restarted.prune(PLENTY);
    const ofRooms = queries.filter(([sql]) => sql.includes('FROM rooms'));
    expect(ofRooms.length).toBeGreaterThan(3);
    // The sum over all of them is the only query that would read them through an index.
    expect(ofRooms.filter(([, values]) => values?.[0] === 0)).toEqual([]);
    const isSqlite = driver.flag === '--data-dir';
    if (!isSqlite) await driver.query('ANALYZE');
    for (const [sql, values] of ofRooms) {
      const plan = await driver.query(`EXPLAIN ${isSqlite ? 'QUERY PLAN' : ''} ${sql}`, values);
      expect(JSON.stringify(plan), sql).not.toMatch(/Seq Scan on rooms|SCAN rooms(?! USING .*open_rooms)/);
    }
  });

  test("the first release's open room and saved world are still there", async () => {
    const { store, column, isParked } = await open(async (driver) => {
      await migrate(driver, MIGRATIONS.slice(0, RELEASED));
      await driver.batch([
        { sql: "INSERT INTO rooms (code, is_parked, record, creator) VALUES ('A', 0, 'open', 'home')" },
        { sql: "INSERT INTO rooms (code, is_parked, record) VALUES ('B', 1, 'parked')" },
        { sql: "INSERT INTO checkpoints VALUES ('m', 'B', 1, 0, 0, 1, $1)", values: [new Uint8Array(1)] },
      ]);
    });
    await store.prune(PLENTY);
    expect([await store.rooms.open(), await isParked('B')]).toMatchObject([[{ record: 'open' }], true]);
    expect(await column('SELECT first_creator FROM rooms ORDER BY code')).toEqual(['home', null]);
  });
}
