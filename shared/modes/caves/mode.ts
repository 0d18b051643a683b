import { HEARTLIGHT } from '../../maps/heartlight.ts';
import { all, only } from '../../world/entities.ts';
import { TICKS_PER_SECOND } from '../../world/units.ts';
import type { World } from '../../world/world.ts';
import { leaders } from '../match.ts';
import type { Mode, Outcome } from '../mode.ts';
import { createBot } from './bot.ts';
import { build, checkMap, requirementsOf } from './build.ts';
import { EDITOR } from './drafting.ts';
import { LEGEND } from './legend.ts';
import { MAPS } from './maps.ts';
import { isOver } from './rounds.ts';
import { RULES } from './rules.ts';
import {
  CAVE,
  caveOf,
  HERO,
  HeroStatus,
  isShared,
  MATCH,
  MAX_HEROES,
  playedTicks,
  styleOf,
} from './state.ts';
import { caveTracer } from './trace.ts';

/** Only for a cave that a player had to themselves, at full speed, and that is the same in every match. */
function timesOf(world: World): Outcome['times'] {
  if (isShared(styleOf(world)) || only(world, MATCH).rounds > 1) return [];
  return all(world, HERO)
    .filter((hero) => hero.status === HeroStatus.Out && !caveOf(world, hero).aided)
    .map((hero) => ({ seat: hero.id, ticks: playedTicks(world, caveOf(world, hero)) }));
}

function outcome(world: World): Outcome | null {
  if (!isOver(world)) return null;
  const style = styleOf(world);
  const cave = only(world, CAVE);
  const times = timesOf(world);
  if (style === 'race' || style === 'scramble' || !cave) return { winners: leaders(world), times };
  const time = `${(playedTicks(world, cave) / TICKS_PER_SECOND).toFixed(1)} seconds`;
  return {
    winners: all(world, HERO).map(({ id }) => id),
    title: style === 'campaign' ? 'Cave cleared' : 'Everyone is out',
    detail: cave.aided ? `${time}, with time paused or slowed` : time,
    times,
  };
}

export const CAVES: Mode = {
  rules: RULES,
  title: 'Caves',
  blurb: 'Dig out every heart, and mind the falling rocks.',
  seats: { min: 1, max: MAX_HEROES },
  options: [
    {
      key: 'style',
      label: 'Style',
      choices: [
        {
          value: 'campaign',
          label: 'Campaign',
          hint: 'Alone, one puzzle after another.',
          seats: { min: 1, max: 1 },
        },
        {
          value: 'race',
          label: 'Race',
          hint: 'A copy of the cave each. First out takes the round.',
          seats: { min: 2, max: MAX_HEROES },
        },
        {
          value: 'together',
          label: 'Together',
          hint: 'One cave. Collect every heart, and all get out.',
          seats: { min: 2, max: 4 },
        },
        {
          value: 'scramble',
          label: 'Scramble',
          hint: 'Grab the most hearts, and drop rocks on your rivals.',
          seats: { min: 2, max: MAX_HEROES },
        },
      ],
    },
    {
      key: 'pace',
      label: 'Pace',
      choices: [
        { value: 'normal', label: 'Normal' },
        { value: 'gentle', label: 'Gentle' },
        { value: 'brisk', label: 'Brisk' },
      ],
    },
  ],
  maps: MAPS,
  bots: { create: createBot, quickCount: 0 },
  cup: [
    { options: { style: 'scramble' }, map: 'wild' },
    { options: { style: 'race' }, map: 'tour' },
  ],
  customMaps: {
    palette: { legend: LEGEND, things: [], terrain: false },
    check: checkMap,
    requirementsOf,
    formats: [HEARTLIGHT],
  },
  editor: EDITOR,
  build,
  outcome,
  tracers: { classic: caveTracer('classic'), columns: caveTracer('columns') },
};
