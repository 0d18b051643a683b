import { expect, test } from 'vitest';
import { uniqueName } from '../../../server/rooms/members.ts';

test.each([
  ['composes accents', 'Zoe\u0308', [], 'Zoë'],
  ['drops direction marks', '\u202Eabc\u2066', [], 'abc'],
  ['drops invisible characters', 'a\u200Bb\u00ADc\u3164\uFEFF\u0000', [], 'abc'],
  ['makes one line', ' a\n\t b ', [], 'a b'],
  ['keeps markup as text', '<b>&amp;', [], '<b>&amp;'],
  ['keeps an emoji whole', '👩‍🚀 ❤️', [], '👩‍🚀 ❤️'],
  ['thins piled marks', `x${'\u0316'.repeat(30)}`, [], 'x\u0316\u0316\u0316'],
  ['caps the length between characters', '🍄'.repeat(30), [], '🍄'.repeat(16)],
  ['names the nameless', '\u2800 \u200D', [], 'Gnome'],
  ['numbers a taken name, whatever its case or width', 'ann', ['ＡＮＮ', 'Ann 2'], 'ann 3'],
  ['makes room for the number', 'abcdefghijklmnop', ['abcdefghijklmnop'], 'abcdefghijklmn 2'],
])('a name: %s', (_title, wanted, taken, name) => {
  expect(uniqueName(wanted, taken)).toBe(name);
});
