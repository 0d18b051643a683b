import * as v from 'valibot';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { defineStored } from '../../client/storage/stored.ts';
import { stubStorage } from '../support/page-globals.ts';

const best = (version = 1) => defineStored({ name: 'best', version, schema: v.number(), fallback: 0 });

beforeEach(() => void vi.resetModules());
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

test("the release's settings open whole, beside the defaults of newer ones", async () => {
  const released = {
    name: 'Ada',
    volume: 0.2,
    isMuted: true,
    keys: { Up: ['KeyI', 'ArrowUp'] },
    learnt: ['caves gamepad Dig'],
  };
  stubStorage([['tumbledown.settings.1', JSON.stringify(released)]]);
  const { settings } = await import('../../client/storage/settings.ts');
  expect(settings()).toMatchObject({ ...released, secondKeys: {}, pads: {} });
});

test('one bad setting costs none of the others', async () => {
  stubStorage([['tumbledown.settings.1', JSON.stringify({ name: 'Ada', volume: 40 })]]);
  const { settings } = await import('../../client/storage/settings.ts');
  expect(settings()).toMatchObject({ name: 'Ada', volume: 0.7 });
});
