import type { Mode } from '../../engine/mode/mode.ts';
import { TOUCH } from '../../physics/grid/ball.ts';
import { createBot } from './bot.ts';
import { build, checkMap, PALETTE } from './build.ts';
import { CONTROLLER } from './controls.ts';
import { EDITOR } from './editor.ts';
import { MAPS } from './maps.ts';
import { RULES } from './rules.ts';
import { outcome } from './scoring.ts';
import { traceRicochet } from './trace.ts';

export const RICOCHET: Mode = {
  rules: RULES,
  title: 'Ricochet',
  blurb: 'Turn the bouncing ball into the glowing corners.',
  seats: { min: 1, max: 8 },
  aimsAtCells: true,
  options: [
    {
      key: 'style',
      label: 'Style',
      choices: [
        {
          value: 'versus',
          label: 'Versus',
          hint: 'The last touch scores the corner.',
          seats: { min: 2, max: 8 },
        },
        { value: 'together', label: 'Together', hint: 'Clear all four corners against the clock.' },
      ],
    },
    {
      key: 'speed',
      label: 'Ball speed',
      choices: [
        { value: 'normal', label: 'Normal' },
        { value: 'gentle', label: 'Gentle' },
        { value: 'fast', label: 'Fast' },
        { value: 'frantic', label: 'Frantic' },
      ],
    },
    {
      key: 'seconds',
      label: 'Length',
      requires: { style: ['versus'] },
      choices: [
        { value: '120', label: '2 min' },
        { value: '20', label: '20 s' },
        { value: '60', label: '1 min' },
        { value: '240', label: '4 min' },
      ],
    },
  ],
  maps: MAPS,
  eventCounts: { deflections: { event: TOUCH, unit: 'deflection' } },
  bots: { create: createBot, quickCount: 2 },
  controller: CONTROLLER,
  cup: [{ options: { style: 'versus', seconds: '60' } }, { options: { style: 'together' } }],
  leaderboard: ({ style }) =>
    style === 'together' ? { by: 'score', isShared: true, usesSeed: true } : undefined,
  customMaps: { palette: PALETTE, check: checkMap },
  editor: EDITOR,
  build,
  outcome,
  tracers: { ricochet: traceRicochet },
};
