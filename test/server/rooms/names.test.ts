import { expect, test } from 'vitest';
import { uniqueName } from '../../../server/rooms/members.ts';

const tagOf = (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0));
const flagOf = (region) => `🏴${[...region].map(tagOf).join('')}\u{E007F}`;

test.each([
  ['Sinhala', 'ශ්\u200Dරී'],
  ['Sinhala with touching letters', 'බුද\u200D්ධ'],
  ['Malayalam with a chillu', 'അര്\u200Dജുന്\u200D'],
  ['Marathi with an eyelash ra', 'सुर्\u200Dया'],
  ['Marathi with a candra a', 'अ\u200Dॅना'],
  ['Bengali', 'র\u200D্যাব'],
  ['Kannada with a shown virama', 'ರಾಜ್\u200Cಕುಮಾರ್'],
  ['Persian', 'علی\u200Cرضا'],
  ['Japanese with a variant', '葛\u{E0100}城'],
  ['keycaps', '1\uFE0F\u20E3#\uFE0F\u20E3'],
  ['regional flags', flagOf('gbsct') + flagOf('gbwls')],
])('a name in %s keeps its spelling', (_title, name) => {
  expect(uniqueName(name, [])).toBe(name);
});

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
  ['numbers a name that differs only by a joiner', 'क्\u200Dष', ['क्ष'], 'क्\u200Dष 2'],
  ['drops joiners between Latin letters', 'a\u200Db\u200Cc\uFE0F1\uFE0F', [], 'abc1'],
  ['drops joiners that join nothing', '\u200Dक\u200Dम\u200C', [], 'कम'],
  ['keeps one joiner of many', 'क्\u200D\u200D\u200Cष', [], 'क्\u200Dष'],
  ['drops direction marks beside a joiner', 'क्\u200D\u202Eष\u200F', [], 'क्\u200Dष'],
  ['lets no joiner pile up marks', `क${'\u094D\u200D'.repeat(9)}`, [], 'क\u094D\u200D\u094D\u094D\u094D'],
  ['drops text that hides in a flag', flagOf('hidden'), [], '🏴'],
  ['makes room for the number', 'abcdefghijklmnop', ['abcdefghijklmnop'], 'abcdefghijklmn 2'],
])('a name: %s', (_title, wanted, taken, name) => {
  expect(uniqueName(wanted, taken)).toBe(name);
});
