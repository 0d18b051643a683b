import { expect, test } from 'vitest';
import { MENU_THEME, notesAt, riseOf, stepSeconds } from '../../client/audio/theme.ts';

const THEMES = { menus: MENU_THEME };
for (const mode of ['corners', 'ricochet', 'caves', 'archery', 'swing', 'wildfire'])
  THEMES[mode] = (await import(`../../client/modes/${mode}/music.ts`)).MUSIC.theme;

test.for(Object.entries(THEMES))(
  'the theme of %s has whole bars, and rises in pitch and pace',
  ([, theme]) => {
    const bars = theme.melody.trim().split(/\s+/);
    expect(bars).toHaveLength(theme.chords.length);
    for (const bar of bars) expect(bar).toMatch(new RegExp(`^[\\da-f][\\da-f.-]{${theme.bass.length - 1}}$`));
    const steps = [...Array(3 * bars.length * theme.bass.length).keys()];
    const [calm, rising] = [false, true].map((isRising) =>
      steps.flatMap((step) => notesAt(theme, step, isRising)),
    );
    for (const { pitch } of [...calm, ...rising]) expect(pitch >= 36 && pitch <= 96, `${pitch}`).toBe(true);
    expect(rising[0].pitch).toBe(calm[0].pitch + 2);
    expect(rising.length).toBeGreaterThan(calm.length);
    expect(stepSeconds(theme, 1)).toBeLessThan(stepSeconds(theme, 0));
  },
);

test('no two themes share a melody', () => {
  expect(new Set(Object.values(THEMES).map(({ melody }) => melody)).size).toBe(7);
});

test('the rise begins half a minute before the end, and holds in overtime', () => {
  expect([undefined, 1801, 900, 0, -300].map((ticksLeft) => riseOf(ticksLeft))).toEqual([0, 0, 0.5, 1, 1]);
});
