import { expect, test } from 'vitest';
import { causeOf, confirmedEvents, remarkOn } from '../../../../client/modes/corners/causes.ts';
import { KnockbackCause, KnockoutCause } from '../../../../shared/modes/corners/state.ts';
import { createScene } from '../../../shared/modes/corners/scene.ts';

function linesFor(events, lineOf = causeOf) {
  const frame = { match: {}, world: createScene().world, seat: 0, members: [{ seat: 1, name: 'Pip' }] };
  const explained = { counts: new Map() };
  return events.map((event) => lineOf(frame, { subject: 0, seat: 1, ...event }, explained));
}

test('every knockout and knockback has a line of its own, which names a rival who did it', () => {
  const lines = linesFor([
    ...Object.values(KnockoutCause).map((value) => ({ name: 'knockout', value })),
    ...Object.values(KnockbackCause).map((value) => ({ name: 'knocked', value })),
  ]);
  expect(new Set(lines.filter(Boolean)).size).toBe(8);
  expect(lines).toContain('Pip hit you with a burning arrow');
});

test('a knockout is always explained, and a knockback or a rival’s corner only twice', () => {
  const countOf = (event) => linesFor(Array(4).fill(event)).filter(Boolean).length;
  expect(countOf({ name: 'knockout', value: KnockoutCause.Rock })).toBe(4);
  expect(countOf({ name: 'knocked', value: KnockbackCause.Ball })).toBe(2);
  expect(countOf({ name: 'scored', value: 3 })).toBe(2);
  expect(countOf({ name: 'scored', value: 3, seat: 0 })).toBe(0);
  expect(countOf({ name: 'knockout', value: KnockoutCause.Rock, subject: 1 })).toBe(0);
});

test('a single heart is explained twice, and burning wood once', () => {
  const remarksOn = (event) => linesFor(Array(4).fill(event), remarkOn).filter(Boolean);
  expect(remarksOn({ name: 'scored', value: 1 })).toEqual(
    Array(2).fill('Pip or their ball touched a loose heart: +1 ♥'),
  );
  expect(remarksOn({ name: 'scored', value: 1, seat: 0 })[0]).toMatch(/^You or your ball/);
  expect(remarksOn({ name: 'scored', value: 3 })).toEqual([]);
  expect(remarksOn({ name: 'caughtFire' })).toHaveLength(1);
});

test('a predicted knockback counts only if the server has the player tumbling too', () => {
  const countsWith = (dazedUntil) => {
    const [{ world, gnome }, explained] = [createScene(), { counts: new Map() }];
    gnome(0).dazedUntil = dazedUntil;
    return [[{ name: 'knocked', subject: 0, tick: 15 }], [], []].map((events) => {
      world.tick += 10;
      return confirmedEvents({ events, confirmed: world, seat: 0 }, explained).length;
    });
  };
  expect([60, 0].map(countsWith)).toEqual([
    [0, 1, 0],
    [0, 0, 0],
  ]);
});
