import { describe, expect, test } from 'vitest';
import { findChar } from '../../../../shared/engine/maps/map.ts';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { caveMap, checkMap, previewOf, requirementsOf } from '../../../../shared/modes/caves/build.ts';
import { CAMPAIGN, levelId, TOGETHER } from '../../../../shared/modes/caves/levels.ts';
import { generateCave, MAPS } from '../../../../shared/modes/caves/maps.ts';
import { CAVES } from '../../../../shared/modes/caves/mode.ts';
import { isStill, startPositionOf } from '../../../../shared/modes/caves/position.ts';
import { SOLUTIONS } from '../../../../shared/modes/caves/solutions.ts';
import { readSolution } from '../../../../shared/modes/caves/solver.ts';
import { MOVES } from '../../../../shared/modes/caves/state.ts';
import { caveMatch } from '../../../support/caves.ts';

const RUNS = [
  ...CAMPAIGN.map((level) => [levelId(level), 1]),
  ...TOGETHER.flatMap((level) => [2, 3, 4].map((players) => [levelId(level), players])),
];

test.each(RUNS)('the recorded solution of %s wins for %i', (id, players) => {
  const { play, run, outcome } = caveMatch(id, { players });
  const steps = readSolution(SOLUTIONS[id][players]);
  const movesOf = (seat) => steps.map(({ hero, move }) => MOVES[hero === seat ? move : 0].letter);
  play(...Array.from({ length: players }, (_, seat) => movesOf(seat)));
  run(seconds(2));
  expect(outcome()?.winners).toHaveLength(players);
});

describe('maps', () => {
  test('every built-in map passes the checks, and needs what it says it needs', () => {
    for (const { make, requires } of MAPS) {
      expect([checkMap(make(7)), requirementsOf(make(7))]).toEqual([[], requires]);
    }
  });

  test('a generated cave follows from its seed, starts at rest and has room for eight', () => {
    expect(generateCave(1)).toEqual(generateCave(1));
    expect(generateCave(1)).not.toEqual(generateCave(2));
    for (let seed = 0; seed < 40; seed++) {
      const map = generateCave(seed);
      expect(findChar(map.rows, '*')).toHaveLength(8);
      expect(findChar(map.rows, '$').length).toBeGreaterThanOrEqual(30);
      expect(isStill(startPositionOf(previewOf(map), 8)), `seed ${seed}`).toBe(true);
    }
  });

  test.each([
    [['.!'], {}, 'The cave has no hero (*).'],
    [['*$'], {}, 'The cave has no door (!).'],
    [['*********!'], {}, 'The cave has 9 starts (*), and the most is 8.'],
    [['*!', '*.'], { rounds: '2' }, 'Cave 2 has no door (!).'],
    [['*!'], { rounds: '2' }, 'The setting rounds must be a whole number that divides the height, 1.'],
    [['*!'], { rules: 'rows' }, 'The setting rules cannot be "rows". Use: classic, columns.'],
    [['*!'.padEnd(65)], {}, 'A cave map is at most 64 by 64 tiles, and this is 65 by 1.'],
  ])('%j with %j is refused', (rows, settings, message) => {
    expect(checkMap(caveMap('Bad', rows, settings))).toMatchObject([{ message }]);
  });
});

describe('bots', () => {
  function finish({ world, outcome }, strengths) {
    const tick = playBots(CAVES, world, (seat) => strengths[seat]);
    while (!outcome() && world.tick < seconds(240)) tick();
    return outcome();
  }

  test.each(['tick-tock', 'hourglass', 'the-boiler'])('the stronger wins a race on %s', (id) => {
    const match = caveMatch(id, { players: 2 });
    expect(finish(match, [1, 3]).winners).toContain(1);
  });

  test('they work out a level that they have never seen', () => {
    const match = caveMatch(['*.&..$', '......', '......', '######', '.$...!'], { players: 2 });
    expect(finish(match, [3, 1]).winners).toHaveLength(1);
  });

  test('a group of them gets out together', () => {
    expect(finish(caveMatch('living-bridge', { players: 3 }), [2, 2, 2]).title).toBe('Everyone is out');
  });

  test('they scramble to the end, and the cave never runs out of hearts', () => {
    const match = caveMatch('wild', { players: 2 });
    expect(finish(match, [1, 3]).winners).toEqual([1]);
    expect(match.hero(1).hearts).toBeGreaterThan(60);
    expect(findChar(match.rows(), '$').length).toBeGreaterThan(10);
  });
});
