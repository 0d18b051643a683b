import type { Mode } from '../../engine/mode/mode.ts';
import { createBot } from './bot.ts';
import { build, checkMap, PALETTE, requirementsOf, roundsOf } from './build.ts';
import { CONTROLLER } from './controls.ts';
import { EDITOR } from './editor.ts';
import { HEARTLIGHT } from './heartlight.ts';
import { CAMPAIGN, levelId } from './levels.ts';
import { MAPS } from './maps.ts';
import { RULES } from './rules.ts';
import { outcome } from './scoring.ts';
import { MAX_HEROES, styleOf } from './state.ts';
import { caveTracer } from './trace.ts';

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
  scoreUnit: (world) => (styleOf(world) === 'race' ? 'round' : 'heart'),
  bots: { create: createBot, quickCount: 0 },
  controller: CONTROLLER,
  cup: [
    { options: { style: 'scramble' }, map: 'wild' },
    { options: { style: 'race' }, map: 'tour' },
  ],
  leaderboard({ style }, { id, upload }) {
    const isOneCave = upload ? roundsOf(upload) === 1 : id !== 'tour';
    return style !== 'scramble' && isOneCave ? { by: 'time', isShared: style === 'together' } : undefined;
  },
  daily: CAMPAIGN.map((level) => ({ map: levelId(level), options: { style: 'campaign' } })),
  customMaps: { palette: PALETTE, check: checkMap, requirementsOf, formats: [HEARTLIGHT] },
  editor: EDITOR,
  build,
  outcome,
  tracers: { classic: caveTracer('classic'), columns: caveTracer('columns') },
};
