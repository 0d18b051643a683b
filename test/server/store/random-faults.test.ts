/** @module-tag slow */
import { expect, test } from 'vitest';
import { postgresDriver } from '../../../server/store/postgres.ts';
import { openStore } from '../../../server/store/store.ts';
import { memoryDriver } from '../../support/database.ts';
import { testWith } from '../../support/needs.ts';
import { POSTGRES } from '../../support/postgres.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';
import { FAULTS, runWithFaults } from './random-faults.ts';

const postgres = sharePostgres();

async function runSeeds(count, makeDriver) {
  const reached = [];
  for (let seed = 1; seed <= count; seed++) {
    const driver = await makeDriver();
    const store = await openStore(driver);
    reached.push(...(await runWithFaults({ store, driver }, seed).finally(store.close)));
  }
  return [...new Set(reached)].sort();
}

test('under random faults and restarts, what is called saved is there, and what is not was reported', async () => {
  const cases = [
    'a whole replay',
    'a replay that starts late',
    'a stored replay',
    'a result without a replay',
    'a whole shutdown',
    'a shutdown that lost something',
    'a resumed match',
    'a resumed world',
    'a healthy crash',
  ];
  expect(await runSeeds(40, memoryDriver)).toEqual([...FAULTS, ...cases].sort());
});

testWith(POSTGRES)('and so it is on PostgreSQL', async () => {
  const reached = await runSeeds(3, async () => postgresDriver(await postgres.createDatabase()));
  expect(reached).toEqual(expect.arrayContaining(['a whole replay', 'a shutdown that lost something']));
});
