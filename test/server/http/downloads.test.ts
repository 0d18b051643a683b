import { expect, test } from 'vitest';
import { createDownloadPacer } from '../../../server/http/downloads.ts';

const from = (ip, destroyed = false) => ({ ip, socket: { destroyed } });

test("an address's downloads take turns, even after one fails, and another address does not wait for them", async () => {
  const pace = createDownloadPacer();
  const started = [];
  const load = (name) => async () => {
    started.push(name);
    return Buffer.from(name);
  };
  let fail;
  const failing = new Promise((_, reject) => {
    fail = reject;
  });
  const first = pace(from('10.0.0.1'), () => failing);
  const abandoned = pace(from('10.0.0.1', true), load('abandoned'));
  const last = pace(from('10.0.0.1'), load('last'));
  await pace(from('10.0.0.2'), load('other'));
  expect(started).toEqual(['other']);
  fail(new Error('No store.'));
  await expect(first).rejects.toThrow('No store.');
  expect([await abandoned, `${await last}`]).toEqual([undefined, 'last']);
  expect(started).toEqual(['other', 'last']);
});
