import { describe, expect, test } from 'vitest';
import { clearArea } from '../../../client/editor/model/areas.ts';
import { checkDraft, EDITABLE_MODES, newDraft } from '../../../client/editor/model/modes.ts';
import { paintGround, paintTiles } from '../../../client/editor/model/paint.ts';
import { chanceIfFair, describeMatches } from '../../../client/editor/playtest/findings.ts';
import { runPlaytest } from '../../../client/editor/playtest/run.ts';
import { asDraft } from '../../../client/ui/drafts.ts';
import { vec } from '../../../shared/engine/math/vec2.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { caveMap } from '../../../shared/modes/caves/build.ts';

const SLOW = { tags: ['slow'] };
const starter = (name) => newDraft(requireMode(EDITABLE_MODES, name), '');
const box = (from, to) => ({ type: 'box', from: vec(...from), to: vec(...to) });
const textOf = ({ findings }) => findings.map(({ text }) => text).join('\n');

function reportOn(map) {
  expect(checkDraft(map).problems).toEqual([]);
  return runPlaytest(map);
}

describe('the verdict on sides', () => {
  const plan = { sides: ['Sun', 'Moon'], score: { name: 'hit' }, bots: 4, ticks: 60 };
  const verdict = (...tallies) => {
    const played = tallies.flatMap(([count, ...teamScores]) => Array(count).fill({ teamScores, missed: [] }));
    return describeMatches(plan, played)[0].text;
  };

  test('the sign test agrees with its table', () => {
    expect([chanceIfFair(5, 5), chanceIfFair(0, 6)]).toEqual([1, 2 / 64]);
    expect(chanceIfFair(17, 3)).toBeCloseTo(0.00258, 5);
  });

  test('it takes both an unlikely tally and a wide margin to be lopsided', () => {
    expect(verdict([17, 2, 10], [3, 10, 2])).toMatch('lopsided: Moon won 17 of 20 matches and Sun 3');
    expect(verdict([15, 10, 2], [5, 2, 10])).toMatch('may have an edge');
    expect(verdict([20, 10, 9])).toMatch('may have an edge');
    expect(verdict([4, 10, 0], [16, 0, 0])).toMatch('Neither side');
    expect(verdict([20, 0, 0])).toMatch('Every match was a draw');
  });
});

const WITH_SIDES = EDITABLE_MODES.filter(({ teamScores }) => teamScores);

test.each(WITH_SIDES.flatMap((mode) => mode.maps.map((map) => [mode.title, map.name, mode, map])))(
  '%s: %s is not called lopsided, and has no other warning',
  SLOW,
  (_title, _name, mode, map) => {
    const report = reportOn(asDraft(mode, map.make(1)));
    expect(textOf(report)).toMatch(/won \d+ of \d+ matches/);
    expect(report.findings.filter(({ isWarning }) => isWarning)).toEqual([]);
  },
);

test('a tribe that stands on a speck over the abyss makes an arena lopsided', SLOW, () => {
  const cut = clearArea(starter('archery'), { x: 34, y: 28, width: 30, height: 8 });
  const report = reportOn(paintGround(cut, box([52.5, 28], [53.5, 29]), true, 'off'));
  expect(textOf(report)).toMatch('The map is lopsided: Sun won');
});

test('a corner that is walled off is named and marked, and stays cold', SLOW, () => {
  const walls = [box([0, 4], [4, 4]), box([4, 0], [4, 4])];
  const map = walls.reduce((walled, wall) => paintTiles(walled, wall, '#', 'off'), starter('ricochet'));
  const { findings, heat } = reportOn(map);
  expect(findings[0]).toEqual({
    text: 'Nobody reached the top left corner.',
    isWarning: true,
    places: [vec(1, 1)],
  });
  expect([heat[2 * map.width + 2] > 0, heat[7 * map.width + 12] > 0]).toEqual([false, true]);
});

test('a course is finished, unless a wall shuts its finish off', SLOW, () => {
  expect(textOf(reportOn(starter('swing')))).toMatch('A bot finished in 4 of 4');
  const wall = paintGround(starter('swing'), box([70, 0], [104, 50]), true, 'off');
  expect(textOf(reportOn(wall))).toMatch('Nobody reached the finish.');
});

test('a crew plays a country, and progress never goes back', SLOW, () => {
  const progress = [];
  const report = runPlaytest(starter('wildfire'), (fraction) => progress.push(fraction));
  expect(textOf(report)).toMatch(/The crew saved the villages in \d of 3/);
  expect(report.heat.some(Boolean)).toBe(true);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBeGreaterThan(0.6);
});

test('each cave of a map is solved or not known, and a solution is drawn where it lies', () => {
  const report = reportOn(caveMap('Two', ['*.$%!', '%%%%%', '*.$.!', '%%%%%'], { rounds: '2' }));
  expect(textOf(report)).toMatch(/^Cave 1 is not known to have a solution.*\nCave 2 is solved/);
  expect([report.routes[0][0], report.routes[0].at(-1)]).toEqual([vec(0.5, 2.5), vec(3.5, 2.5)]);
  expect(textOf(reportOn(caveMap('Pair', ['*$!.*', '%%%%%'])))).toMatch('The cave for two is solved');
});

test('a cave with no door is played by bots', SLOW, () => {
  const report = reportOn(caveMap('Scramble', ['*..$..*', '..$.$..', '%%%%%%%']));
  expect(textOf(report)).toMatch('The first heart typically came');
  expect(report.heat[3]).toBeGreaterThan(0);
});
