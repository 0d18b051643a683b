import { expect, test } from 'vitest';
import { toFixed } from '../../../../shared/engine/math/fixed.ts';
import { ZERO } from '../../../../shared/engine/math/vec2.ts';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { ARCHERY } from '../../../../shared/modes/archery/mode.ts';
import { AIMING_TICKS, startTurn, turnOf } from '../../../../shared/modes/archery/turns.ts';
import { windOf } from '../../../../shared/modes/archery/wind.ts';
import { worldOf } from '../../../support/worlds.ts';
import { dropOn, hold, play, points, range, shots, tapBow } from './range.ts';

const inTurns = (players = 2, options = {}) =>
  range({ players, options: { style: 'turns', length: 'quick', ...options } });

function playTurn(world) {
  tapBow(world, 0, 1);
  play(world, seconds(1));
}

test('each archer of a tribe has one arrow, and the turn passes when all have landed', () => {
  const world = inTurns(4);
  tapBow(world, 0, 1, 3);
  tapBow(world, 0, 1, 3);
  expect([shots(world), turnOf(world).number]).toEqual([[1, 0, 0, 0], 0]);
  tapBow(world, 2);
  play(world, seconds(1));
  tapBow(world, 0, 1, 2);
  expect([shots(world), turnOf(world).number]).toEqual([[1, 1, 1, 0], 1]);
});

test('only the tribe whose turn it is can run and jump', () => {
  const world = inTurns();
  const before = structuredClone(world.tables.gnome);
  play(
    world,
    10,
    [0, 1].map((seat) => hold(seat, Button.Right | Button.Jump)),
  );
  expect(world.tables.gnome.map(({ x, y }, seat) => [x > before[seat].x, y < before[seat].y])).toEqual([
    [true, true],
    [false, false],
  ]);
});

test('when the time is up, a drawn bow shoots and an idle archer loses the turn', () => {
  const world = inTurns();
  play(world, AIMING_TICKS, [hold(0, Button.Primary)]);
  expect([shots(world), turnOf(world).number]).toEqual([[1, 0], 1]);
  play(world, AIMING_TICKS + seconds(1), [hold(0, 0)]);
  expect([shots(world), turnOf(world).number]).toEqual([[1, 0], 2]);
});

test('a turn does not wait for an archer who has left', () => {
  const world = inTurns(3);
  tapBow(world, 0);
  play(world, 1, [{ type: 'leave', seat: 2 }]);
  expect(turnOf(world).number).toBe(1);
});

test('a turn waits for a rival who is still in the air', () => {
  const world = inTurns();
  dropOn(world, 0, world.tables.gnome[1]);
  world.tables.gnome[1].y = toFixed(10);
  tapBow(world, 0);
  expect(turnOf(world).number).toBe(0);
  play(world, seconds(3));
  expect(turnOf(world).number).toBe(1);
});

test('the match ends only after its last round, whatever the points and the time', () => {
  const world = inTurns();
  world.tables.tribe[0].points = 99;
  world.tick += seconds(600);
  startTurn(world, 10);
  play(world, seconds(1));
  playTurn(world);
  expect(ARCHERY.outcome(world)).toBeNull();
  tapBow(world, 1);
  expect(ARCHERY.outcome(world)).toMatchObject({
    winners: [0],
    detail: 'The points were 99 to 0 after 6 rounds.',
  });
});

test('in a tie, the rivals may answer a point, and three more rounds end in a draw', () => {
  const [decided, drawn] = [inTurns(), inTurns()];
  startTurn(decided, 12);
  expect(ARCHERY.outcome(decided)).toBeNull();
  play(decided, seconds(1));
  dropOn(decided, 0, decided.tables.gnome[1]);
  expect([points(decided), ARCHERY.outcome(decided)]).toEqual([[3, 0], null]);
  startTurn(decided, 14);
  startTurn(drawn, 18);
  expect([ARCHERY.outcome(decided).winners, ARCHERY.outcome(drawn).isDraw]).toEqual([[0], true]);
});

test('the wind holds for three rounds, and then blows as long the other way', () => {
  const world = inTurns(2, { wind: 'gale' });
  const speeds = Array.from({ length: 12 }, (_, number) => {
    startTurn(world, number);
    return windOf(world)(number * seconds(10), ZERO).x;
  });
  expect(Math.abs(speeds[0])).toBeGreaterThan(5);
  expect(speeds).toEqual([...Array(6).fill(speeds[0]), ...Array(6).fill(-speeds[0])]);
});

test('bots use every turn, and keep nobody waiting for long', () => {
  const world = worldOf(ARCHERY, { options: { style: 'turns', length: 'quick' } });
  const playTick = playBots(ARCHERY, world, (seat) => (seat === 0 ? 1 : 3));
  while (!ARCHERY.outcome(world)) playTick();
  expect([shots(world), ARCHERY.outcome(world).winners]).toEqual([[6, 6], [1]]);
  expect(world.tick).toBeLessThan(12 * seconds(5));
});
