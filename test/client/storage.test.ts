import * as v from 'valibot';
import { afterEach, expect, test, vi } from 'vitest';
import { defineStored } from '../../client/storage/stored.ts';
import { stubStorage } from '../support/page-globals.ts';

const best = (version = 1) => defineStored({ name: 'best', version, schema: v.number(), fallback: 0 });

afterEach(() => vi.unstubAllGlobals());

test('a value outlives the page, and another version leaves it alone', () => {
  stubStorage();
  best().set(12);
  best(2).set(99);
  expect([best().get(), best(2).get()]).toEqual([12, 99]);
});

test.each(['', '{', '"twelve"', 'null'])('a stored %j gives the fallback', (text) => {
  stubStorage([['tumbledown.best.1', text]]);
  expect(best().get()).toBe(0);
});

test('one bad setting costs none of the others', async () => {
  stubStorage([['tumbledown.settings.1', JSON.stringify({ name: 'Ada', volume: 40 })]]);
  const { settings } = await import('../../client/storage/settings.ts');
  expect(settings()).toMatchObject({ name: 'Ada', volume: 0.7 });
});
