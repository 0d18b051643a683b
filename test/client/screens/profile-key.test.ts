import { expect, test, vi } from 'vitest';
import { earlierTime, isCleared } from '../../../client/modes/caves/progress.ts';
import { earlierRun } from '../../../client/modes/swing/best-runs.ts';
import {
  adoptProfile,
  keyOf,
  MAX_KEY_LENGTH,
  ownProfile,
  readKey,
} from '../../../client/screens/records/key.ts';
import { LEVELS, levelId } from '../../../shared/modes/caves/levels.ts';
import { COURSE_LIST } from '../../../shared/modes/swing/course-list.ts';

vi.stubGlobal('dispatchEvent', () => {});

const [first, second, third] = LEVELS.map(levelId);
const profile = (levels, more = {}) => ({
  guest: 'a1'.repeat(16),
  name: 'Åsa 🍄',
  lessons: [],
  levels,
  ...more,
});

test('a profile adds to this browser’s progress, and keeps the quicker time', () => {
  adoptProfile(
    profile({ caves: { [first]: 300, [second]: null }, swing: { willows: 700 } }, { lessons: ['caves'] }),
  );
  const outfit = { hat: 'ears', colour: 'pink' };
  const guest = 'b2'.repeat(16);
  const levels = {
    caves: { [first]: null, [second]: 200, [third]: null },
    swing: { willows: 800, bay: 900 },
    golf: {},
  };
  adoptProfile(profile(levels, { guest, outfit, lessons: ['swing'] }));
  expect([earlierTime(first), earlierTime(second), isCleared(third)]).toEqual([300, 200, true]);
  expect([earlierRun('willows').ticks, earlierRun('bay').ticks]).toEqual([700, 900]);
  expect(readKey(keyOf(ownProfile()))).toMatchObject({
    guest,
    outfit,
    name: 'Åsa 🍄',
    lessons: ['caves', 'swing'],
  });
});

test('the fullest profile makes a key that is short enough to scan', () => {
  const timed = (ids) => Object.fromEntries(ids.map((id, index) => [id, 1000 + 137 * index]));
  const full = profile({ caves: timed(LEVELS.map(levelId)), swing: timed(COURSE_LIST.map(({ id }) => id)) });
  expect(keyOf(full)).toMatch(/^[\w-]{100,900}$/);
  expect(readKey(keyOf(full))).toEqual(full);
});

test('a key that is cut, too long or holds no profile is refused', () => {
  const key = keyOf(profile({}));
  const bad = [
    '',
    key.slice(0, -8),
    key.padEnd(MAX_KEY_LENGTH + 4, 'A'),
    keyOf({}),
    keyOf(profile({}, { guest: 'x' })),
  ];
  expect(bad.map(readKey)).toEqual(bad.map(() => undefined));
});
