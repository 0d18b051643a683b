import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { eraseFromGalleryStatements } from '../../../server/store/gallery.ts';
import { PLAYS_PER_ADDRESS } from '../../../server/store/plays.ts';
import { openStore } from '../../../server/store/store.ts';

const TABLES = ['maps', 'uploaders', 'listings', 'likes', 'plays', 'blocks', 'reports'];
const DAY_MS = 24 * 3600_000;

/** What every database must do for the gallery and for reports. */
export function testGallery(createDatabase) {
  describe('the gallery', () => {
    let driver;
    let store;
    let gallery;
    beforeAll(async () => {
      driver = (await createDatabase())();
      store = await openStore(driver);
      ({ gallery } = store);
    });
    beforeEach(() => driver.batch(TABLES.map((table) => ({ sql: `DELETE FROM ${table}` }))));
    afterAll(() => store.close());

    const upload = (id, guest, rest = {}) =>
      store.maps.add(
        [{ id, mode: 'swing', name: id, author: 'Ann', content: id, file: Uint8Array.of(1), ...rest }],
        guest,
      );
    async function list(id, guest = 'ann', rest = {}) {
      await upload(id, guest, rest);
      await gallery.list(await gallery.ownMap(id, guest), guest);
    }
    const idsOf = async (filter = {}, offset = 0, count = 10) =>
      (await gallery.browse({ order: 'newest', ...filter }, offset, count)).map(({ id }) => id);
    function play(match, map, guests, { address = 'home', ticks = 600 } = {}) {
      const summary = { ticks, result: { ranking: [], teams: [] } };
      const players = guests.map((guest, seat) => ({ guest, seat, member: seat }));
      const setup = { mode: 'swing', map, options: {} };
      return store.rooms.apply([
        { type: 'room', code: address, record: '', listing: null, creator: address },
        { type: 'finish', code: address, match, setup, summary, guests: players, replay: null },
      ]);
    }
    function fakeDate() {
      vi.useFakeTimers({ toFake: ['Date'] });
      onTestFinished(() => vi.useRealTimers());
      return (ms) => vi.setSystemTime(Date.now() + ms);
    }

    test('a map belongs to whoever uploaded it first, and to nobody if that was no guest', async () => {
      await upload('first', 'ann');
      await upload('old', undefined);
      for (const id of ['first', 'old']) await upload(id, 'bob');
      expect(await gallery.ownMap('first', 'ann')).toMatchObject({ name: 'first', isBlocked: false });
      for (const id of ['first', 'old']) expect(await gallery.ownMap(id, 'bob')).toBeUndefined();
      expect(await idsOf()).toEqual([]);
    });

    test('it is ordered, filtered, searched and paged', async () => {
      const pass = fakeDate();
      for (const [id, name, mode, guest] of [
        ['a', 'ŻÓŁTY Café', 'swing', 'ann'],
        ['b', '100% hard_', 'caves', 'ann'],
        ['c', '1000 hardy!', 'swing', 'bob'],
      ]) {
        await list(id, guest, { name, mode });
        pass(1);
      }
      await gallery.setLike('a', 'bob', true);
      await play('ordered', 'b', ['bob']);
      const orders = await Promise.all(['newest', 'plays', 'likes'].map((order) => idsOf({ order })));
      expect(orders.map((ids) => ids.join(''))).toEqual(['cba', 'bca', 'acb']);
      expect(await idsOf({}, 1, 1)).toEqual(['b']);
      expect(await idsOf({ mode: 'swing', owner: 'ann' })).toEqual(['a']);
      const searches = { 'żółty cafe': 'a', HARD: 'cb', '0%': 'b', d_: 'b', '!': 'c', '\\': '', "'": '' };
      for (const [search, ids] of Object.entries(searches))
        expect((await idsOf({ search })).join(''), search).toBe(ids);
    });

    test("a guest's like counts once, however many arrive together", async () => {
      await list('a');
      await Promise.all(['bob', 'bob', 'cy', 'di', 'bob'].map((guest) => gallery.setLike('a', guest, true)));
      await gallery.setLike('a', 'di', false);
      await gallery.setLike('a', 'ed', false);
      expect(await gallery.find('a', 'bob')).toMatchObject({ likes: 2, liked: true, mine: false });
      expect(await gallery.find('a', 'ann')).toMatchObject({ liked: false, mine: true });
    });

    test('a match counts once, a guest once a day, and an address a few times a day', async () => {
      const pass = fakeDate();
      await list('a');
      const plays = async () => (await gallery.find('a')).plays;
      await play('of bots', 'a', []);
      await play('left at once', 'a', ['bob'], { ticks: 30 });
      expect(await plays()).toBe(0);
      for (const match of ['written twice', 'written twice']) await play(match, 'a', ['bob', 'cy']);
      await play('again', 'a', ['bob']);
      expect(await plays()).toBe(1);
      for (let count = 0; count <= PLAYS_PER_ADDRESS; count++) await play(`${count}`, 'a', [`new ${count}`]);
      expect(await plays()).toBe(PLAYS_PER_ADDRESS);
      await play('elsewhere', 'a', ['di'], { address: 'school' });
      pass(2 * DAY_MS);
      await play('later', 'a', ['bob']);
      await store.prune(2 ** 30);
      expect(await plays()).toBe(PLAYS_PER_ADDRESS + 2);
      expect(await driver.query('SELECT match_id FROM plays')).toEqual([{ match_id: 'later' }]);
    });

    test('a newer version takes over the likes, plays and reports', async () => {
      await list('one');
      await gallery.setLike('one', 'bob', true);
      await play('before', 'one', ['bob']);
      await store.reports.add({ kind: 'map', target: 'one', title: 'one', reason: '' }, 'bob');
      await upload('two', 'ann');
      await gallery.replace('one', await gallery.ownMap('two', 'ann'));
      await play('after', 'two', ['bob']);
      expect(await idsOf({ search: 'two' })).toEqual(['two']);
      expect(await gallery.find('one')).toBeUndefined();
      expect(await gallery.find('two', 'bob')).toMatchObject({ plays: 1, likes: 1, liked: true });
      expect(await store.reports.mostReported(5)).toMatchObject([{ target: 'two' }]);
    });

    test('a full disk evicts no listed map, and one that the admin takes away is blocked under any name', async () => {
      for (const id of ['unlisted', 'removed']) await list(id);
      await store.prune(1);
      expect([await idsOf(), await store.maps.has('removed')]).toMatchObject([{ length: 2 }, true]);
      await gallery.block('unlisted');
      await store.maps.remove('removed');
      expect(await idsOf()).toEqual([]);
      for (const content of ['unlisted', 'removed']) {
        await upload(`${content} again`, 'bob', { content });
        expect((await gallery.ownMap(`${content} again`, 'bob')).isBlocked).toBe(true);
      }
      await gallery.unblock('unlisted');
      expect(await gallery.blocks(5)).toMatchObject([{ name: 'removed' }]);
      expect((await gallery.ownMap('unlisted', 'ann')).isBlocked).toBe(false);
    });

    test('reports are grouped, one for each guest, until they are dismissed', async () => {
      const report = (kind, guest, reason) =>
        store.reports.add({ kind, target: 'a', title: 'A', reason }, guest);
      await report('entry', 'bob', 'First');
      await report('entry', 'bob', 'Second');
      for (const guest of ['bob', 'cy']) await report('map', guest, '');
      expect(await store.reports.mostReported(5)).toMatchObject([
        { kind: 'map', count: 2 },
        { kind: 'entry', count: 1, reports: [{ reason: 'Second' }] },
      ]);
      await store.reports.dismiss({ kind: 'map', target: 'a' });
      expect(await store.reports.count()).toBe(1);
    });

    test('erasing a guest leaves no row that names them, and takes their likes off the counts', async () => {
      await list('hers', 'erased');
      await list('his', 'bob');
      for (const id of ['hers', 'his'])
        for (const guest of ['erased', 'cy']) await gallery.setLike(id, guest, true);
      await play('played', 'his', ['erased']);
      await store.reports.add({ kind: 'map', target: 'his', title: '', reason: '' }, 'erased');
      await driver.batch(eraseFromGalleryStatements('erased'));
      expect(await gallery.browse({ order: 'newest' }, 0, 5)).toMatchObject([
        { id: 'his', likes: 1, plays: 1 },
      ]);
      const rows = await Promise.all(TABLES.map((table) => driver.query(`SELECT * FROM ${table}`)));
      expect(JSON.stringify(rows)).not.toContain('erased');
    });
  });
}
