import { expect, onTestFinished, test } from 'vitest';
import { dailySetup } from '../../../server/matches/daily.ts';
import { playBots } from '../../../shared/engine/mode/match.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { saveHash } from '../../../shared/engine/world/world.ts';
import { SOLUTIONS } from '../../../shared/modes/caves/solutions.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { SWING } from '../../../shared/modes/swing/mode.ts';
import { caveMatch } from '../../support/caves.ts';
import { TINY_MODES } from '../../support/tiny-modes.ts';
import { worldOf } from '../../support/worlds.ts';

const FIRST_DAY = 20_800;
const DECADE = Array.from({ length: 3650 }, (_, index) => dailySetup(MODES, FIRST_DAY + index));
const nameOf = ({ mode, map, options }) => [mode, map, ...Object.values(options)].join(' ');
const CHALLENGES = new Map(DECADE.map((setup) => [nameOf(setup), setup]));

/** Each plays a challenge alone, and returns its outcome. */
const FINISHERS = {
  caves({ map, options, seed }) {
    const match = caveMatch(map, { ...options, seed });
    match.play(SOLUTIONS[map][1]);
    match.run(seconds(2));
    return match.outcome();
  },
  swing(setup) {
    const world = worldOf(SWING, { ...setup, players: 1 });
    const playTick = playBots(SWING, world, () => 3);
    while (!SWING.outcome(world)) playTick();
    return SWING.outcome(world);
  },
};

test('it follows from the day alone, differs from the day before, and takes in every challenge', () => {
  expect(dailySetup(MODES, FIRST_DAY)).toEqual(DECADE[0]);
  expect(DECADE.filter((setup, index) => setup.map === DECADE[index - 1]?.map)).toEqual([]);
  expect(CHALLENGES.size).toBe(MODES.flatMap(({ daily = [] }) => daily).length);
  expect(dailySetup(TINY_MODES, FIRST_DAY)).toBeUndefined();
});

test.each([...CHALLENGES])(
  'one player can finish %s, whatever the seed',
  { tags: 'slow' },
  (_name, setup) => {
    const mode = MODES.find(({ rules }) => rules.name === setup.mode);
    let seedReads = 0;
    // One run stands for every day's if the seed reaches neither the map, nor the world's building, nor any law.
    const watched = (random) => ({
      get state() {
        seedReads++;
        return random.state;
      },
      set state(state) {
        random.state = state;
      },
    });
    const { make } = mode.maps.find(({ id }) => id === setup.map);
    const [first, second] = [1, 2].map((seed) => mode.build({ ...setup, seed }, make(seed)));
    expect(saveHash({ ...second, setup: first.setup })).toBe(saveHash(first));
    for (const law of mode.rules.laws) {
      const { run } = law;
      law.run = (world, random) => run(world, watched(random));
      onTestFinished(() => void Object.assign(law, { run }));
    }
    expect(FINISHERS[setup.mode](setup).times).toHaveLength(1);
    expect([seedReads, mode.leaderboard(setup.options, { id: setup.map }).by]).toEqual([0, 'time']);
  },
);
