import { expect, test } from 'vitest';
import {
  bestOn,
  ghostAt,
  MAX_COURSES_KEPT,
  medalsOn,
  offerRun,
  recordRun,
  runOf,
} from '../../../../client/modes/swing/best-times.ts';
import { positionOf } from '../../../../shared/engine/math/fixed.ts';
import { distance } from '../../../../shared/engine/math/vec2.ts';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import { NOBODY, only } from '../../../../shared/engine/world/entities.ts';
import { COURSE_LIST } from '../../../../shared/modes/swing/course-list.ts';
import { SWING } from '../../../../shared/modes/swing/mode.ts';
import { ballOf, RACER, raceTicks } from '../../../../shared/modes/swing/state.ts';
import { worldOf } from '../../../support/worlds.ts';

function race(map, { seat = 0, isSeen = (_tick) => true } = {}) {
  const world = worldOf(SWING, { players: 1, map });
  const frame = { match: world, world, confirmed: world, seat };
  const tick = playBots(SWING, world, () => 3);
  const places = [];
  for (; !SWING.outcome(world); tick()) {
    if (isSeen(world.tick)) recordRun(frame);
    places.push(ballOf(world, 0) && positionOf(ballOf(world, 0)));
  }
  return { run: runOf(frame), ticks: raceTicks(world, only(world, RACER)), places };
}

const entry = (map, ticks) => ({ map, ticks, splits: [], path: [] });

test('a finish is kept with its splits, and its ghost retraces it', () => {
  const { run, ticks, places } = race('bay');
  const best = bestOn('bay');
  expect([run.state, best.ticks, best.splits.length, best.splits.at(-1)]).toEqual(['best', ticks, 4, ticks]);
  expect(distance(ghostAt(best, 63), places[63])).toBeLessThan(0.5);
  expect(ghostAt(best, ticks + 1)).toBeUndefined();
  expect(race('bay').run).toMatchObject({ state: 'slower', toBeat: best });
});

test('nothing is kept for a spectator, or for a player who was away while a bot raced', () => {
  race('falls', { seat: NOBODY });
  race('falls', { isSeen: (tick) => tick < 60 || tick > 400 });
  expect(bestOn('falls')).toBeUndefined();
});

test('only a faster run replaces a best, and the oldest uploaded courses make room', () => {
  expect([900, 901, 900, 899].map((ticks) => offerRun(entry('moons', ticks)))).toEqual([
    true,
    false,
    false,
    true,
  ]);
  for (let i = 0; i <= MAX_COURSES_KEPT; i++) offerRun(entry(`upload${i}`, 500));
  expect(['moons', 'upload0', 'upload1'].map((map) => bestOn(map)?.ticks)).toEqual([899, undefined, 500]);
});

test('the page lists the courses that the server has, and only they have medals', () => {
  expect(COURSE_LIST.map(({ id }) => id)).toEqual(SWING.maps.map(({ id }) => id));
  expect([medalsOn('meadow').length, medalsOn('upload1').length]).toEqual([3, 0]);
});
