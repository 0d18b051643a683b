import { afterEach, expect, test, vi } from 'vitest';
import { CAVES } from '../../../../shared/modes/caves/mode.ts';
import { stubRecords, stubStorage } from '../../../support/page-globals.ts';
import { worldOf } from '../../../support/worlds.ts';

afterEach(() => vi.unstubAllGlobals());

async function openPage(stored, bestTimes) {
  vi.resetModules();
  stubStorage([['tumbledown.caves.1', JSON.stringify(stored)]]);
  stubRecords(bestTimes);
  const page = {
    ...(await import('../../../../client/modes/caves/progress.ts')),
    ...(await import('../../../../client/net/best-times.ts')),
  };
  await page.refreshBestTimes();
  return page;
}

const levelAt = (pace, map = 'first-steps') => ({ mode: 'caves', map, options: { style: 'campaign', pace } });

test('a best time comes only from a row that has one, and each pace has its own', async () => {
  const page = await openPage({}, []);
  const clear = ([pace, ticks]) => {
    const frame = { match: {}, confirmed: worldOf(CAVES, { players: 1, ...levelAt(pace) }) };
    page.onResult({ outcome: 'won', ticks }, frame);
    return [page.isNewBest(frame.match), page.bestTime(levelAt('normal')), page.bestTime(levelAt('brisk'))];
  };
  expect(page.isCleared('first-steps')).toBe(false);
  expect(clear(['normal'])).toEqual([false, undefined, undefined]);
  expect(page.isCleared('first-steps')).toBe(true);
  expect([['normal', 600], ['normal', 700], ['normal'], ['brisk', 400], ['normal', 500]].map(clear)).toEqual([
    [false, 600, undefined],
    [false, 600, undefined],
    [false, 600, undefined],
    [false, 600, 400],
    [true, 500, 400],
  ]);
});

test('progress from release 0.1.0 opens whole, and its times get their pace from the records', async () => {
  const stored = { 'first-steps': 400, assisted: 300, unrecorded: 900, paused: null };
  const page = await openPage(stored, [
    [levelAt('brisk'), 400],
    [levelAt('normal', 'assisted'), 350],
  ]);
  const shown = Object.keys(stored).map((map) => [
    page.isCleared(map),
    page.bestTime(levelAt('normal', map)),
    page.bestTime(levelAt('brisk', map)),
    page.unrecordedTime(levelAt('normal', map), page.earlierTime(map)),
  ]);
  expect(shown).toEqual([
    [true, undefined, 400, undefined],
    [true, 350, undefined, 300],
    [true, undefined, undefined, 900],
    [true, undefined, undefined, undefined],
  ]);
  page.onResult(
    { outcome: 'won' },
    { match: {}, confirmed: worldOf(CAVES, { players: 1, ...levelAt('gentle') }) },
  );
  expect(JSON.parse(localStorage.getItem('tumbledown.caves.1'))).toEqual(stored);
});

test('a time survives an answer from the server that is older, or that fails', async () => {
  const page = await openPage({}, [[levelAt('normal'), 600]]);
  page.noteResult({}, levelAt('normal'), { ticks: 500 });
  await page.refreshBestTimes();
  vi.stubGlobal('fetch', () => Promise.reject(new Error('Offline')));
  await page.refreshBestTimes();
  expect(page.bestTime(levelAt('normal'))).toBe(500);
});
