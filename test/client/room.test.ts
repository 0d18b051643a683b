import { expect, test } from 'vitest';
import { noticeLines, noticesBetween } from '../../client/net/notices.ts';
import { unseenLines } from '../../client/net/session.ts';

const person = (id, more = {}) => ({ id, name: `P${id}`, seat: -1, bot: 0, away: false, ...more });
const linesBetween = (before, after, host = 0) =>
  noticeLines(noticesBetween({ members: before, host: 0 }, { members: after, host }));

test('thirty arrivals make one notice, and bots make none', () => {
  const crowd = Array.from({ length: 31 }, (_, id) => person(id));
  expect(linesBetween([person(0), person(90, { bot: 2 })], [...crowd, person(91, { bot: 2 })])).toEqual([
    'P1, P2 and 28 others joined',
  ]);
});

test('notices name who left, which player went away, and the new host', () => {
  const before = [person(0), person(1, { seat: 0 }), person(2), person(3)];
  const after = [person(1, { seat: 0, away: true }), person(2, { away: true }), person(3)];
  expect(linesBetween(before, after, 3)).toEqual(['P0 left', 'P1 is away', 'P3 is now the host']);
  expect(linesBetween(after, after)).toEqual([]);
});

test.each([
  ['a first visit', '', 'abc', 'abc'],
  ['a reconnection that missed nothing', 'abc', 'abc', ''],
  ['a history that has moved on', 'abc', 'bcde', 'de'],
  ['a line that was said twice', 'aba', 'abaa', 'a'],
  ['a restarted server', 'abc', 'x', 'x'],
])('after %s, each line of chat is shown once', (_, known, history, unseen) => {
  const linesOf = (letters) => [...letters].map((text) => ({ member: 1, text }));
  expect(unseenLines(linesOf(known), linesOf(history))).toEqual(linesOf(unseen));
});
