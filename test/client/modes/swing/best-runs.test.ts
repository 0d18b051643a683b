import { expect, test } from 'vitest';
import {
  bestRun,
  earlierRun,
  MAX_RUNS_KEPT,
  medalsOn,
  offerRun,
  onResult,
  recordRun,
  runOf,
} from '../../../../client/modes/swing/best-runs.ts';
import { bestTime } from '../../../../client/net/best-times.ts';
import { ghostAt } from '../../../../client/render/ghost.ts';
import { positionOf } from '../../../../shared/engine/math/fixed.ts';
import { distance } from '../../../../shared/engine/math/vec2.ts';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import { only } from '../../../../shared/engine/world/entities.ts';
import { COURSE_LIST } from '../../../../shared/modes/swing/course-list.ts';
import { SWING } from '../../../../shared/modes/swing/mode.ts';
import { ballOf, RACER, raceTicks } from '../../../../shared/modes/swing/state.ts';
import { stubStorage } from '../../../support/page-globals.ts';
import { worldOf } from '../../../support/worlds.ts';

const EARLIER = { map: 'grotto', ticks: 800, splits: [400, 800], path: [1, 2, 3, 4] };
stubStorage([['tumbledown.swing-best.1', JSON.stringify([EARLIER, 'damaged'])]]);

const levelOn = (map, rivals = 'solid') => ({ mode: 'swing', map, options: { rivals } });

function race(map, { counts = true, isSeen = (_tick) => true } = {}) {
  const world = worldOf(SWING, { players: 1, map });
  const frame = { match: world, world, confirmed: world, seat: 0 };
  const tick = playBots(SWING, world, () => 3);
  const places = [];
  for (; !SWING.outcome(world); tick()) {
    if (isSeen(world.tick)) recordRun(frame);
    places.push(ballOf(world, 0) && positionOf(ballOf(world, 0)));
  }
  const ticks = raceTicks(world, only(world, RACER));
  onResult({ seat: 0, ticks: counts ? ticks : undefined }, frame);
  return { run: runOf(frame), ticks, places };
}

const offer = (level, ticks) => offerRun(level, { ticks, splits: [], path: [] });

test('a finish is kept with its splits, under its options, and its ghost retraces it', () => {
  const { ticks, places } = race('bay');
  const best = bestRun(levelOn('bay'));
  expect([bestTime(levelOn('bay')), best.ticks, best.splits.length, best.splits.at(-1)]).toEqual([
    ticks,
    ticks,
    4,
    ticks,
  ]);
  expect(distance(ghostAt(best, 63), places[63])).toBeLessThan(0.5);
  expect(ghostAt(best, ticks + 1)).toBeUndefined();
  expect(race('bay').run.toBeat).toBe(best);
  expect([bestTime, bestRun].map((of) => of(levelOn('bay', 'ghosts')))).toEqual([undefined, undefined]);
});

test('nothing is kept of a finish that the server does not count, and no ghost of a run that the page missed', () => {
  const level = levelOn('falls');
  race('falls', { counts: false });
  expect([bestTime(level), bestRun(level)]).toEqual([undefined, undefined]);
  const { ticks } = race('falls', { isSeen: (tick) => tick < 60 || tick > 400 });
  expect([bestTime(level), bestRun(level)]).toEqual([ticks, undefined]);
});

test('a run from release 0.1.0 is the ghost under all options, until it is beaten under them', () => {
  const levels = ['solid', 'ghosts'].map((rivals) => levelOn('grotto', rivals));
  offer(levels[0], 801);
  expect(levels.map(bestRun)).toEqual([EARLIER, EARLIER]);
  offer(levels[0], 799);
  expect([...levels.map((level) => bestRun(level).ticks), earlierRun('grotto')]).toEqual([799, 800, EARLIER]);
});

test('only a faster run replaces a best, and the oldest uploaded courses make room', () => {
  const ticksOn = (map) => bestRun(levelOn(map))?.ticks;
  const kept = [900, 901, 899].map((ticks) => offer(levelOn('moons'), ticks) ?? ticksOn('moons'));
  expect(kept).toEqual([900, 900, 899]);
  for (let i = 0; i <= MAX_RUNS_KEPT; i++) offer(levelOn(`upload${i}`), 500);
  expect(['moons', 'upload0', 'upload1'].map(ticksOn)).toEqual([899, undefined, 500]);
});

test('the page lists the courses that the server has, and only they have medals', () => {
  expect(COURSE_LIST.map(({ id }) => id)).toEqual(SWING.maps.map(({ id }) => id));
  expect([medalsOn('meadow').length, medalsOn('upload1').length]).toEqual([3, 0]);
});
