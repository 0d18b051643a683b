import { describe, expect, test } from 'vitest';
import { only } from '../../../../shared/engine/world/entities.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { caveMap } from '../../../../shared/modes/caves/build.ts';
import { CAVES } from '../../../../shared/modes/caves/mode.ts';
import { RESPAWN_TICKS } from '../../../../shared/modes/caves/scramble.ts';
import { HeroStatus, MATCH } from '../../../../shared/modes/caves/state.ts';
import { caveMatch } from '../../../support/caves.ts';

const LAWN = ['*........!', '.........$'];
const scores = ({ world }) => world.tables.seat.map(({ score }) => score);

function started(rows, options) {
  const match = caveMatch(rows, options);
  match.play('.');
  return match;
}

describe('steering', () => {
  test.each([
    ['normal', 7],
    ['gentle', 10],
    ['brisk', 5],
  ])('at the %s pace a frame takes %i ticks', (pace, ticks) => {
    const { run, cave } = started(LAWN, { pace });
    run(ticks * 10 - 1);
    expect(cave().frame).toBe(10);
    run(1);
    expect(cave().frame).toBe(11);
  });

  test('a tap between two frames moves one cell, and two taps move two', () => {
    const { tap, run, place } = started(LAWN);
    tap(Button.Right);
    run(30);
    expect(place()).toEqual([1, 0]);
    tap(Button.Down);
    tap(Button.Right);
    run(30);
    expect(place()).toEqual([2, 1]);
  });

  test('of two held keys the later counts, and the other takes over on its release', () => {
    const { hold, run, place } = started(['*...!', '.....', '....$', '.....']);
    hold(Button.Right);
    run(6);
    hold(Button.Right | Button.Down);
    run(13);
    expect(place()).toEqual([1, 2]);
    hold(Button.Right);
    run(6);
    expect(place()).toEqual([2, 2]);
  });

  test('a tap early in a countdown is forgotten', () => {
    const { world, tap, play, hero } = caveMatch(LAWN);
    only(world, MATCH).startTick = seconds(3);
    tap(Button.Right);
    play('..');
    expect(hero().x).toBe(0);
  });
});

describe('alone', () => {
  test('pause stops the cave, and advance plays one frame with the tapped move', () => {
    const { tap, run, cave, place } = started(LAWN);
    tap(Button.Pause);
    tap(Button.Down);
    tap(Button.Right);
    run(100);
    expect(cave().frame).toBe(1);
    tap(Button.Advance);
    run(100);
    expect([cave().frame, ...place(), cave().aided]).toEqual([2, 1, 0, 1]);
    tap(Button.Pause);
    run(7);
    expect(cave().frame).toBe(4);
  });

  test('slow makes a frame four times as long', () => {
    const { tap, run, cave } = started(LAWN);
    tap(Button.Slow);
    run(28 * 3 - 2);
    expect(cave().frame).toBe(4);
  });

  test('restart puts the cave back at once', () => {
    const { play, hold, rows, cave } = caveMatch(['*$.!']);
    play('RR');
    hold(Button.Restart);
    expect([rows(), cave().frame, cave().heartsLeft]).toEqual([['*$.!'], 0, 1]);
  });

  test('a death plays on for a moment, and then restarts the cave', () => {
    const { play, run, rows, hero } = caveMatch(['@!', '*$', '..']);
    play('D..');
    expect(hero().status).toBe(HeroStatus.Dead);
    run(seconds(2));
    expect([hero().status, rows()]).toEqual([HeroStatus.Playing, ['@!', '*$', '..']]);
  });

  test('a win gives the time', () => {
    const { play, run, outcome } = caveMatch(['*$!']);
    play('RRRRR');
    run(seconds(2));
    expect(outcome()).toEqual({
      winners: [0],
      title: 'Cave cleared',
      detail: '0.6 seconds',
      times: [{ seat: 0, ticks: 5 * 7 }],
    });
  });
});

describe('race', () => {
  test('each has a cave of their own, which nobody can pause or restart for them', () => {
    const { play, tap, run, rows, cave } = caveMatch(['$*$!'], { players: 2 });
    play('L', 'R');
    tap(Button.Restart | Button.Pause, 0);
    run(14);
    expect([rows(0), rows(1), cave(1).frame]).toEqual([['$*$!'], ['$ *!'], 3]);
  });

  test('the first out takes the round, and the race ends when nobody can catch up', () => {
    const match = caveMatch(caveMap('Three', ['*!.', '!*.', '.*!'], { rounds: '3' }), { players: 2 });
    match.play('.....', '....R');
    match.run(seconds(3));
    expect([scores(match), match.rows(0), match.outcome()]).toEqual([[0, 1], ['!*.'], null]);
    match.play('.....', '....L');
    match.run(seconds(5));
    expect([only(match.world, MATCH).round, match.outcome()]).toEqual([
      1,
      { winners: [1], isDraw: false, detail: 'The most rounds win.', times: [] },
    ]);
  });

  test('when time runs out, the most hearts take the round', () => {
    const { play, run, outcome } = caveMatch(['*$#!'], { players: 2 });
    play('.', 'R');
    run(seconds(302));
    expect(outcome()).toEqual({ winners: [1], isDraw: false, detail: 'The most rounds win.', times: [] });
  });
});

describe('a shared cave', () => {
  const together = (rows) => caveMatch(rows, { players: 2, style: 'together' });

  test('a contested cell goes to fewer hearts, and between equals to each in turn', () => {
    const winnerAfter = (rows, ...moves) => {
      const match = together(rows);
      match.play(...moves);
      return match.hero(0).x === 2 ? 0 : 1;
    };
    expect(winnerAfter(['.*.*!'], 'R', 'L')).toBe(0);
    expect(winnerAfter(['.*.*!'], '.R', '.L')).toBe(1);
    expect(winnerAfter(['*$.*!'], 'R.R', '..L')).toBe(1);
  });

  test('the door stays for the others, and all must leave', () => {
    const { play, run, rows, outcome } = together(['*!*']);
    play('....R', '.....');
    run(seconds(3));
    expect([rows(), outcome()]).toEqual([[' !*'], null]);
    play('.', 'L');
    run(seconds(2));
    expect(outcome()).toMatchObject({ winners: [0, 1], title: 'Everyone is out' });
  });

  test('a hero at the end of a tunnel holds up the one inside', () => {
    const { play, rows, hero } = together(['*>>.*!']);
    play('R......', '.L.....');
    expect([rows(), hero(0).status]).toEqual([[' >>* !'], HeroStatus.Playing]);
    play('...', 'R..');
    expect(rows()).toEqual([' >>**!']);
  });

  test('a spare start is grass until somebody joins, and a leaver is taken off the board', () => {
    const { world, rows } = together(['*$*$*!']);
    expect(rows()).toEqual(['*$*$.!']);
    step(CAVES.rules, world, [
      { type: 'join', seat: 5 },
      { type: 'leave', seat: 1 },
    ]);
    expect(rows()).toEqual(['*$ $*!']);
  });

  test('in Scramble a crushed rival spills hearts and comes back', () => {
    const match = caveMatch(['*@ %%%%', '%% $$*.', '%% %%%%'], { players: 2, style: 'scramble' });
    match.play('...R...', 'LLLD...');
    expect([match.hero(1).status, scores(match)]).toEqual([HeroStatus.Dead, [0, 1]]);
    expect(match.rows().join('')).toContain('$');
    match.run(RESPAWN_TICKS + 7);
    expect(match.hero(1).status).toBe(HeroStatus.Playing);
  });
});
