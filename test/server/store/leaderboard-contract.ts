import { expect, onTestFinished, test } from 'vitest';
import { eraseLeaderboardRows } from '../../../server/store/leaderboards.ts';
import { LISTED_SHARE, usedBytes } from '../../../server/store/prune.ts';
import { openStore } from '../../../server/store/store.ts';
import { dateOf, today } from '../../../server/store/streaks.ts';
import { levelOfKey } from '../../../shared/engine/mode/level.ts';
import { addEntry, BOARD, rankedMatch } from '../../support/leaderboards.ts';
import { fillAsReleased } from '../../support/released-data.ts';

const MIB = 2 ** 20;

/** What every database must do with leaderboards. Each test has a database of its own. */
export function testLeaderboards(createDatabase) {
  async function open(prepare = async (_driver) => {}) {
    const driver = (await createDatabase())();
    await prepare(driver);
    const store = await openStore(driver);
    onTestFinished(store.close);
    const boards = store.leaderboards;
    const shown = async (board = BOARD) => (await boards.read(board, 0, 9)).map(({ replay }) => replay);
    return { driver, store, boards, shown };
  }

  test('a run is public only while its own guest has it listed, and only their best counts', async () => {
    const { store, boards, shown } = await open();
    const first = rankedMatch('first', 'ann', 500);
    await store.rooms.apply([...first, ...first, ...rankedMatch('slower', 'ann', 600)]);
    const [run, ...others] = await boards.own('ann');
    expect([run, others]).toMatchObject([{ replay: 'first', rank: 1, listed: false, board: BOARD }, []]);
    expect([await boards.list('bo', run.id), await boards.entry(run.id)]).toEqual([false, undefined]);
    expect([await shown(), await boards.newest(9), await boards.own('bo')]).toEqual([[], [], []]);

    expect([await boards.list('ann', run.id), await boards.list('ann', run.id, "Ann'; --")]).toEqual([
      true,
      true,
    ]);
    await boards.unlist('bo', run.id);
    await store.rooms.apply(rankedMatch('better', 'ann', 400));
    const { id, endedAt } = run;
    expect(await boards.read(BOARD, 0, 9)).toEqual([
      { id, rank: 1, name: "Ann'; --", ticks: 500, replay: 'first', seat: 0, endedAt },
    ]);
    const better = (await boards.own('ann')).find(({ listed }) => !listed);
    await boards.list('ann', better.id);
    expect([await shown(), await boards.list('ann', run.id)]).toEqual([['better'], false]);
    await boards.unlist('ann', better.id);
    expect([await shown(), await boards.own('ann', 'willows')]).toMatchObject([[], [{ listed: false }]]);
    expect(await boards.own('ann', 'meadow')).toEqual([]);
  });

  test('boards are apart by map, options, rules and day, and the highest score is best', async () => {
    const { store, boards, shown } = await open();
    const changes = [
      {},
      { map: 'bay' },
      { options: { rivals: 'ghosts' } },
      { rules: 99 },
      { day: '2027-01-31' },
    ];
    for (const [index, change] of changes.entries())
      await addEntry(store, `m${index}`, 'ann', 500, { board: { ...BOARD, ...change } });
    for (const [index, change] of changes.entries())
      expect(await shown({ ...BOARD, ...change })).toEqual([`m${index}`]);
    const board = { ...BOARD, mode: 'scored' };
    await addEntry(store, 'low', 'ann', 1, { board, score: 10 });
    await addEntry(store, 'high', 'bo', 2, { board, score: 20 });
    expect((await boards.read(board, 0, 9)).map(({ score }) => score)).toEqual([20, 10]);
  });

  test("pages have each entry once, and a guest's own rank agrees with them, even among ties", async () => {
    const { store, boards } = await open();
    const count = 8;
    for (let index = 0; index < count; index++)
      await addEntry(store, `m${index}`, `g${index}`, 9 - (index % 3));
    const entries = (await Promise.all([0, 5, 10].map((offset) => boards.read(BOARD, offset, 5)))).flat();
    expect(entries.map(({ rank }) => rank)).toEqual(Array.from({ length: count }, (_, index) => index + 1));
    expect(entries.map(({ ticks }) => ticks)).toEqual(entries.map(({ ticks }) => ticks).sort());
    for (const entry of entries) expect(await boards.own(entry.name)).toMatchObject([entry]);
  });

  test('the cap spares listed replays within their share, and beyond it the lowest ranks are unlisted', async () => {
    const { driver, store, boards, shown } = await open();
    const quiet = { ...BOARD, map: 'quiet' };
    await addEntry(store, 'alone', 'di', 900, { size: MIB, board: quiet });
    for (const [index, guest] of ['ann', 'bo', 'cy'].entries())
      await addEntry(store, guest, guest, 500 + index, { size: MIB });
    await store.rooms.apply(rankedMatch('private', 'ed', 1, { size: 30 * MIB }));
    await store.prune((4.5 * MIB) / LISTED_SHARE);
    expect([await shown(), await boards.own('ed')]).toEqual([['ann', 'bo', 'cy'], []]);
    for (const id of ['alone', 'ann', 'bo', 'cy']) expect(await store.matches.replay(id)).toBeDefined();
    await store.prune((2.5 * MIB) / LISTED_SHARE);
    expect([await shown(), await shown(quiet)]).toEqual([['ann'], ['alone']]);

    const map = { id: 'big', mode: 'swing', name: '', author: '', file: new Uint8Array(9 * MIB) };
    await store.maps.add([map]);
    await store.prune(10.5 * MIB);
    expect(await usedBytes(driver)).toBeLessThan(10.5 * MIB);
    expect([...(await shown()), ...(await shown(quiet))]).toHaveLength(1);
  });

  test('a listed result outlasts newer results that are over their share', async () => {
    const { store, shown } = await open();
    await addEntry(store, 'listed', 'ann', 500);
    for (let index = 0; index < 9; index++) await store.rooms.apply(rankedMatch(`m${index}`, `g${index}`, 1));
    await store.prune(45_000);
    expect([await shown(), await store.matches.replay('m0')]).toEqual([['listed'], undefined]);
    expect(await store.matches.replay('listed')).toBeDefined();
  });

  test('entries go with their guest and their map, and one that the admin removes cannot return', async () => {
    const { driver, store, boards, shown } = await open();
    const [daily, upload] = [
      { ...BOARD, day: dateOf(today()) },
      { ...BOARD, map: 'upload' },
    ];
    await addEntry(store, 'erased', 'ann', 1, { board: daily });
    await addEntry(store, 'uploaded', 'bo', 1, { board: upload });
    const id = await addEntry(store, 'removed', 'cy', 1);
    await addEntry(store, 'kept', 'di', 2);
    expect(await boards.entry(id)).toMatchObject({ name: 'cy', mapName: 'A course', board: BOARD });
    await driver.batch(eraseLeaderboardRows('ann'));
    await store.maps.remove('upload');
    await boards.remove(id);
    for (const guest of ['ann', 'bo', 'cy']) expect(await boards.own(guest)).toEqual([]);
    expect([await boards.list('cy', id), (await boards.streak('ann', today())).streak]).toEqual([false, 0]);
    expect([await shown(), await boards.newest(9)]).toMatchObject([['kept'], [{ replay: 'kept' }]]);
  });

  test('a streak counts each day once, lasts through the next day, and starts again after a gap', async () => {
    const { driver, store, boards } = await open();
    const start = today() - 9;
    let matches = 0;
    const finish = (day) =>
      store.rooms.apply(
        rankedMatch(`m${matches++}`, 'ann', 1, { board: { ...BOARD, day: dateOf(start + day) } }),
      );
    for (const day of [0, 1, 1, 2, 1]) await finish(day);
    expect(await Promise.all([2, 3, 4].map((day) => boards.streak('ann', start + day)))).toEqual([
      { streak: 3, finished: true },
      { streak: 3, finished: false },
      { streak: 0, finished: false },
    ]);
    await finish(4);
    expect(await boards.streak('ann', start + 4)).toEqual({ streak: 1, finished: true });
    await store.prune(2 ** 31);
    expect(await driver.query('SELECT * FROM streaks')).toEqual([]);
  });

  test("the first release's best times are kept, and can never be listed", async () => {
    const { driver, store, boards, shown } = await open(fillAsReleased);
    const times = await driver.query('SELECT * FROM best_times');
    expect(times.length).toBeGreaterThan(0);
    for (const { guest, level, match_id, ticks } of times) {
      expect(await store.matches.bestTimes(guest)).toContainEqual(expect.objectContaining({ ticks }));
      expect([await boards.own(guest), await boards.list(guest, match_id)]).toEqual([[], false]);
      const board = { ...levelOfKey(level), rules: 1 };
      expect(await shown(board)).toEqual([]);
      // An old best time does not keep a slower new run off the board.
      await addEntry(store, `after-${match_id}`, guest, ticks + 1, { board });
      expect(await shown(board)).toEqual([`after-${match_id}`]);
      await driver.batch(eraseLeaderboardRows(guest));
    }
  });
}
