import type { Mode } from '../../engine/mode/mode.ts';
import { createBot } from './bot.ts';
import { build, checkMap, mapWarnings, PALETTE } from './build.ts';
import { CONTROLLER } from './controls.ts';
import { EDITOR } from './editor.ts';
import { MAPS } from './maps.ts';
import { RULES } from './rules.ts';
import { outcome, teamScores } from './scoring.ts';
import { STRUCK } from './state.ts';

export const ARCHERY: Mode = {
  rules: RULES,
  title: 'Archery',
  blurb: 'Hit the other team over the hill. Shoot a lantern, and your next arrow explodes.',
  seats: { min: 2, max: 8 },
  options: [
    {
      key: 'wind',
      label: 'Wind',
      choices: [
        { value: 'breeze', label: 'Breeze', hint: 'It turns now and then. Watch the flags.' },
        { value: 'calm', label: 'Calm', hint: 'Only gravity bends an arrow.', difficulty: 1 },
        { value: 'gale', label: 'Gale', hint: 'A high shot can come back.' },
      ],
    },
    {
      key: 'length',
      label: 'Length',
      choices: [
        { value: 'standard', label: 'Standard', hint: 'Three minutes at most, or 18 rounds of turns.' },
        { value: 'quick', label: 'Quick', hint: 'A few hits decide it.' },
        { value: 'long', label: 'Long', hint: 'Six minutes at most, or 36 rounds of turns.' },
      ],
    },
    {
      key: 'style',
      label: 'Style',
      choices: [
        { value: 'free', label: 'All at once', hint: 'Run, dodge and shoot whenever you have an arrow.' },
        {
          value: 'turns',
          label: 'Take turns',
          hint: 'One arrow each, and time to aim. It suits phones and slow links.',
        },
      ],
    },
  ],
  maps: MAPS,
  bots: { create: createBot, quickCount: 3 },
  controller: CONTROLLER,
  cup: [{ options: { length: 'quick' } }],
  customMaps: { palette: PALETTE, check: checkMap, warnings: mapWarnings, takesPng: true },
  editor: EDITOR,
  build,
  outcome,
  teamScores,
  eventCounts: { hits: { event: STRUCK, unit: 'hit' } },
};
