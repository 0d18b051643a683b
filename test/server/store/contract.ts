import { afterAll, beforeAll, expect, test } from 'vitest';
import { MIGRATIONS, migrate } from '../../../server/store/migrations.ts';
import { openStore } from '../../../server/store/store.ts';
import { BadInput } from '../../../shared/world/bad-input.ts';

const bytes = (...values) => Uint8Array.from(values);
const sampleMap = (id, rest = {}) => ({
  id,
  mode: 'caves',
  name: "Żółw'; --",
  author: '$1',
  file: bytes(0, 255, 7),
  ...rest,
});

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
