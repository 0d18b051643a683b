// What the screen tells an archer: where their last arrow landed, and why they were hit or fell.
import { expect, test } from 'vitest';
import { trackShots } from '../../../../client/modes/archery/last-shot.ts';
import { showNotices } from '../../../../client/modes/archery/notices.ts';
import { worldFrame } from '../../../../client/render/frame.ts';
import { currentCauses } from '../../../../client/render/markers.ts';
import { positionOf, toFixed } from '../../../../shared/engine/math/fixed.ts';
import { vec } from '../../../../shared/engine/math/vec2.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { spawnArrow } from '../../../../shared/physics/gnomes/arrow.ts';
import { play, range } from '../../../shared/modes/archery/range.ts';

function watch(world, ticks, onFrame) {
  for (let tick = 0; tick < ticks; tick++) {
    play(world, 1);
    onFrame({ ...worldFrame(world, new Map(), {}), seat: 0, events: world.events });
  }
}

const dropAt = (world, seat, x) => spawnArrow(world, seat, 0, { position: vec(x, 24), velocity: vec(0, 40) });

test.each([
  [25, 'Too short', 35],
  [35, 'Too far', 45],
  [30, undefined, 40],
])('an arrow shot %i tiles is marked where it lands, as %s, after it has gone', (reach, advice, x) => {
  const world = range();
  const launch = { position: positionOf(world.tables.gnome[0]), velocity: vec(reach, -19.62) };
  spawnArrow(world, 0, 0, launch);
  dropAt(world, 1, 20);
  let shots = [];
  watch(world, seconds(10), (frame) => {
    shots = trackShots(shots, frame, 0);
  });
  expect([shots.length, world.tables.arrow.length, shots[0].landing.advice]).toEqual([1, 0, advice]);
  expect(Math.abs(shots[0].landing.x - x)).toBeLessThan(2);
});

test('a hit names the archer, and so does a fall that follows it', () => {
  const [world, viewport, notices] = [range(), { seconds: 0, causes: new Map() }, {}];
  const causeAfter = (ticks) => {
    watch(world, ticks, (frame) => showNotices(notices, viewport, frame, 0));
    return currentCauses(viewport)[0].text;
  };
  const fall = () => {
    world.tables.gnome[0].y = toFixed(50);
    return causeAfter(seconds(4));
  };
  dropAt(world, 1, 10);
  expect(causeAfter(20)).toBe('Player 2 hit you: +3 for Moon');
  expect(fall()).toBe('Player 2 knocked you off the edge: +2 for Moon');
  expect(fall()).toBe('You fell off the edge: +2 for Moon');
});

test('a player’s own hit says what it is worth', () => {
  const [world, viewport, notices] = [range(), { seconds: 0, causes: new Map() }, {}];
  dropAt(world, 0, positionOf(world.tables.gnome[1]).x);
  watch(world, 20, (frame) => showNotices(notices, viewport, frame, 0));
  expect(currentCauses(viewport)[0].text).toBe('You hit Player 2: +3. A close hit gives 1');
});
