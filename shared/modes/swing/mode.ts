import { formatTime } from '../../world/units.ts';
import type { World } from '../../world/world.ts';
import type { Mode, Outcome } from '../mode.ts';
import { createBot } from './bot.ts';
import { build, checkMap, PALETTE } from './build.ts';
import { MAPS } from './courses.ts';
import { EDITOR } from './drafting.ts';
import { closingTick, standings } from './race.ts';
import { hasFinished, raceTicks } from './racer.ts';
import { RULES } from './rules.ts';

function outcome(world: World): Outcome | null {
  if (world.tick < closingTick(world)) return null;
  const racers = standings(world);
  const [first] = racers;
  if (!first || !hasFinished(world, first))
    return { winners: [], title: 'Time is up', detail: 'Nobody finished.' };
  const winners = racers.filter(
    ({ passed, passedAt }) => passed === first.passed && passedAt === first.passedAt,
  );
  const time = formatTime(raceTicks(world, first));
  const ids = winners.map(({ id }) => id);
  const times = racers
    .filter((racer) => hasFinished(world, racer))
    .map((racer) => ({ seat: racer.id, ticks: raceTicks(world, racer) }));
  return racers.length === 1
    ? { winners: ids, times, title: `Finished in ${time}` }
    : { winners: ids, times, detail: `The winning time is ${time}.` };
}

export const SWING: Mode = {
  rules: RULES,
  title: 'Swing',
  blurb: 'Hook on, reel in, let go, and race your bungee through the rings.',
  seats: { min: 1, max: 8 },
  options: [
    {
      key: 'rivals',
      label: 'Rivals',
      choices: [
        { value: 'solid', label: 'Solid', hint: 'Bump them aside, or hook one for a tow.' },
        { value: 'ghosts', label: 'Ghosts', hint: 'Nobody touches anybody: only the clock counts.' },
      ],
    },
  ],
  maps: MAPS,
  bots: { create: createBot, quickCount: 3 },
  cup: [{ options: { rivals: 'solid' } }],
  customMaps: { palette: PALETTE, check: checkMap },
  editor: EDITOR,
  build: build,
  outcome,
};
