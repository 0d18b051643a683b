import type { Mode } from '../../engine/mode/mode.ts';
import { createBot } from './bot.ts';
import { build, checkMap, PALETTE } from './build.ts';
import { CONTROLLER } from './controls.ts';
import { EDITOR } from './editor.ts';
import { MAPS } from './maps.ts';
import { RULES } from './rules.ts';
import { outcome } from './scoring.ts';

export const SWING: Mode = {
  rules: RULES,
  title: 'Swing',
  blurb: 'Hook on, swing, let go, and be the first through every hoop.',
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
  controller: CONTROLLER,
  cup: [{ options: { rivals: 'solid' } }],
  leaderboard: () => ({ by: 'time' }),
  daily: MAPS.map(({ id }) => ({ map: id, options: { rivals: 'ghosts' } })),
  customMaps: { palette: PALETTE, check: checkMap },
  editor: EDITOR,
  build,
  outcome,
};
