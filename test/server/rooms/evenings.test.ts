import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../../server/store/store.ts';
import { memoryDriver } from '../../support/database.ts';
import { runEvening } from './evening.ts';

const COMMON_CASES = ['a queue', 'a leaver', 'a return', 'a finished cup', 'sleep'];
const RARE_CASES = [
  'a rotation by turns',
  'a rotation by winners',
  'a restart in mid-match',
  'a crash in mid-match',
  'the goodbye banned',
  'the goodbye locked',
];

/** Each of the cases has to come up in at least one evening of twenty, or the evenings would prove little. */
async function runEvenings(firstSeed, count, expected) {
  const driver = memoryDriver();
  const store = await openStore(driver);
  onTestFinished(store.close);
  const reached = [];
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    reached.push(await runEvening(store, seed));
    await driver.batch(
      ['rooms', 'checkpoints', 'segments'].map((table) => ({ sql: `DELETE FROM ${table}` })),
    );
  }
  const rare = expected.filter((name) => reached.filter((cases) => cases.has(name)).length < count / 20);
  expect(rare).toEqual([]);
}

test('seats, the host, the queue, rows and the cup are right after every step of 20 evenings', () =>
  runEvenings(1, 20, COMMON_CASES));

test('they are right all through 2,000 more evenings', { tags: 'slow' }, () =>
  runEvenings(21, 2000, [...COMMON_CASES, ...RARE_CASES]),
);
