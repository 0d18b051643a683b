import { describe, expect, test } from 'vitest';
import {
  countEvents,
  createParticipant,
  migrateResult,
  resultOf,
} from '../../../../shared/engine/mode/result.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { BRAWL, DOUBLES, tapFor } from '../../../support/tiny-modes.ts';
import { worldOf } from '../../../support/worlds.ts';

const NAMES = ['Ann', 'Bob', 'Cy', 'Di'];

/** A match at its last tick, in which each seat has tapped once for its score. With teams, the seats take turns. */
function matchOf(mode, scores) {
  const world = worldOf(mode, { players: scores.length });
  const participants = world.tables.seat.map(({ id, team }) =>
    createParticipant({ member: 10 + id, name: NAMES[id], bot: 0, seat: id, team }, 0),
  );
  const play = (commands) => {
    step(mode.rules, world, commands);
    countEvents(mode, world, participants);
  };
  const tap = (seat, points) => ({ type: 'input', seat, input: tapFor(points) });
  play(scores.map((points, seat) => tap(seat, points)));
  return {
    participants,
    /** Half-way through, Eve takes that seat and scores. */
    replace(seat, points) {
      const { team, score } = world.tables.seat[seat];
      world.tick = 600;
      participants[seat].left = { tick: 600, score };
      participants.push(createParticipant({ member: 20, name: 'Eve', bot: 0, seat, team }, 600));
      play([{ type: 'leave', seat }, { type: 'join', seat, team }, tap(seat, points)]);
    },
    result(changes = {}) {
      world.tick = 1200;
      return resultOf(mode, world, changes && { ...mode.outcome(world), ...changes }, participants);
    },
  };
}

const standings = ({ ranking }) => ranking.map(({ place, name, outcome }) => `${place} ${name} ${outcome}`);

describe('without teams', () => {
  test.each([
    ['the best score wins', [1, 3, 2], ['1 Bob won', '2 Cy lost', '3 Ann lost']],
    ['a tie shares a place', [9, 5, 5, 1], ['1 Ann won', '2 Bob lost', '2 Cy lost', '4 Di lost']],
    ['0 to 0 is a draw', [0, 0], ['1 Ann drew', '1 Bob drew']],
    ['only the tied leaders draw', [4, 0, 4], ['1 Ann drew', '1 Cy drew', '3 Bob lost']],
  ])('%s', (_title, scores, expected) => {
    const result = matchOf(BRAWL, scores).result();
    expect([standings(result), result.teams]).toEqual([expected, []]);
  });

  test("the mode's winner comes first, whatever the scores", () => {
    const result = matchOf(BRAWL, [1, 9]).result({ winners: [0] });
    expect(standings(result)).toEqual(['1 Ann won', '2 Bob lost']);
  });

  test.each([
    [[0, 1], 'won'],
    [[], 'lost'],
  ])('with the winners %j, a match that was played together is %s by all', (winners, outcome) => {
    const result = matchOf(BRAWL, [3, 3]).result({ winners, isDraw: false });
    expect(standings(result)).toEqual([`1 Ann ${outcome}`, `1 Bob ${outcome}`]);
  });
});

describe('with teams', () => {
  test('teammates share a place and an outcome, whoever scored', () => {
    const result = matchOf(DOUBLES, [0, 6, 9, 2]).result();
    expect(standings(result)).toEqual(['1 Cy won', '1 Ann won', '3 Bob lost', '3 Di lost']);
    expect(result.teams).toEqual([
      { team: 1, score: 9, bonus: 0, outcome: 'won' },
      { team: 2, score: 8, bonus: 0, outcome: 'lost' },
    ]);
  });

  test('a draw is one for every row and for both teams', () => {
    const { ranking, teams } = matchOf(DOUBLES, [1, 2, 2, 1]).result();
    expect(ranking.map(({ place }) => place)).toEqual([1, 1, 1, 1]);
    expect([...ranking, ...teams].map(({ outcome }) => outcome)).toEqual(Array(6).fill('drew'));
  });

  test('what no row earned is the bonus', () => {
    const { teams } = matchOf({ ...DOUBLES, teamScores: () => [7, 2] }, [5, 2]).result();
    expect(teams.map(({ bonus }) => bonus)).toEqual([2, 0]);
  });

  test("a leaver's points stay in their row, so that the rows add up to the total", () => {
    const match = matchOf(DOUBLES, [5, 2]);
    match.replace(0, 1);
    const result = match.result();
    expect(standings(result)).toEqual(['1 Eve won', '2 Bob lost', '3 Ann lost']);
    expect(result.teams[0]).toEqual({ team: 1, score: 6, bonus: 0, outcome: 'won' });
  });
});

test('a leaver comes last and has lost, and their successor has only what they did themselves', () => {
  const match = matchOf(BRAWL, [50, 1]);
  match.replace(0, 2);
  expect(match.result().ranking).toMatchObject([
    { member: 20, seat: 0, score: 2, outcome: 'won', left: false, played: 0.5, figures: [{}, { value: 1 }] },
    { member: 11, seat: 1, score: 1, outcome: 'lost', left: false, played: 1 },
    { member: 10, seat: 0, score: 50, outcome: 'lost', left: true, played: 0.5, figures: [{}, { value: 1 }] },
  ]);
});

test('the figures are the score and then the counts, in units that agree with them', () => {
  const figuresOf = (mode) =>
    matchOf(mode, [2, 1, 0])
      .result()
      .ranking.map(({ figures }) => figures.map(({ value, unit }) => `${value} ${unit}`).join(', '));
  expect(figuresOf(BRAWL)).toEqual(['2 points, 1 tap', '1 point, 1 tap', '0 points, 1 tap']);
  expect(figuresOf({ ...BRAWL, eventCounts: undefined, scoreUnit: () => 'heart' })).toEqual([
    '2 hearts',
    '1 heart',
    '0 hearts',
  ]);
});

test('a finishing time is given only to someone who stayed and had no help', () => {
  const match = matchOf(BRAWL, [3, 2, 1]);
  match.participants[1].isAssisted = true;
  match.participants[2].left = { tick: 900, score: 1 };
  const times = [0, 1, 2].map((seat) => ({ seat, ticks: 100 + seat }));
  expect(match.result({ times }).ranking.map(({ ticks }) => ticks)).toEqual([100, undefined, undefined]);
});

test('nobody has won a match that did not reach its end', () => {
  const match = matchOf(BRAWL, [5, 1]);
  match.replace(0, 0);
  const result = match.result(null);
  expect(result).toMatchObject({ title: 'Unfinished', winners: [] });
  expect(standings(result)).toEqual(['1 Bob drew', '2 Eve drew', '3 Ann lost']);
});

describe('a result of release 0.1.0', () => {
  const rowsOf = (scores, teams = []) =>
    scores.map((score, seat) => ({ seat, name: NAMES[seat], team: teams[seat] ?? 0, score }));

  test.each([
    ['a win', { winners: [0], ranking: rowsOf([2, 1]) }, ['1 Ann won', '2 Bob lost']],
    ['0 to 0 in Ricochet', { winners: [0, 1], ranking: rowsOf([0, 0]) }, ['1 Ann drew', '1 Bob drew']],
    [
      'a tie for first place',
      { winners: [0, 1], ranking: rowsOf([3, 3, 1]) },
      ['1 Ann drew', '1 Bob drew', '3 Cy lost'],
    ],
    [
      'a draw between teams',
      { winners: [], title: 'A draw', ranking: rowsOf([4, 4], [1, 2]) },
      ['1 Ann drew', '1 Bob drew'],
    ],
    [
      "a team's win",
      { winners: [0, 2], title: 'Team Sun wins', ranking: rowsOf([5, 4, 0], [1, 2, 1]) },
      ['1 Ann won', '1 Cy won', '3 Bob lost'],
    ],
    [
      'a win together',
      { winners: [0, 1], title: 'Everyone is out', ranking: rowsOf([3, 3]) },
      ['1 Ann won', '1 Bob won'],
    ],
    [
      'a loss together',
      { winners: [], title: 'Out of time', ranking: rowsOf([3, 3]) },
      ['1 Ann lost', '1 Bob lost'],
    ],
  ])('shows %s as such', (_title, stored, expected) => {
    expect(standings(migrateResult(stored))).toEqual(expected);
  });

  test('keeps all that it had, and names no member and no unit', () => {
    const stored = { winners: [0], title: 'Won', detail: 'Just', replay: 'ID', ranking: rowsOf([2]) };
    const added = { member: -1, bot: 0, left: false, played: 1, place: 1, outcome: 'won' };
    expect(migrateResult(stored)).toEqual({
      ...stored,
      ranking: [{ ...stored.ranking[0], ...added, figures: [{ value: 2, unit: '' }] }],
      teams: [],
    });
  });

  test("is told apart from today's, which stays as it is", () => {
    const result = matchOf(BRAWL, [3, 3]).result({ isDraw: false });
    expect(migrateResult(result)).toEqual(result);
  });
});

test('the title says so if the winning seat was played by a stand-in', () => {
  const match = matchOf(BRAWL, [3, 1]);
  expect(match.result().title).toBeUndefined();
  match.participants[0].left = { tick: 600, score: 3 };
  expect(match.result().title).toBe('A stand-in bot wins');
});
