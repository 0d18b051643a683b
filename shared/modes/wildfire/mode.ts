import '../../physics/fire/install-kernel.ts';
import type { Mode } from '../../engine/mode/mode.ts';
import { MAX_SEATS } from '../../engine/world/entities.ts';
import { createBot } from './bot.ts';
import { build, checkMap, PALETTE } from './build.ts';
import { worldProblem } from './check-world.ts';
import { CONTROLLER } from './controls.ts';
import { EDITOR } from './editor.ts';
import { MAPS } from './maps.ts';
import { RULES } from './rules.ts';
import { outcome } from './scoring.ts';
import { HOUSE_RESCUED } from './state.ts';
import { DUG } from './tools.ts';

export const WILDFIRE: Mode = {
  rules: RULES,
  title: 'Wildfire',
  blurb: 'Dig, douse and backburn together, and keep the villages standing until the rain comes.',
  seats: { min: 1, max: MAX_SEATS },
  options: [
    {
      key: 'play',
      label: 'Play',
      choices: [
        { value: 'storm', label: 'Storm', hint: 'Lightning starts fires. Save what you can.' },
        {
          value: 'sandbox',
          label: 'Sandbox',
          hint: 'Paint fire, forest, water, walls and wind, and zoom out to watch it all burn.',
        },
      ],
    },
    {
      key: 'difficulty',
      label: 'Difficulty',
      requires: { play: ['storm'] },
      choices: [
        { value: 'gentle', label: 'Gentle', difficulty: 1, hint: 'Small fires, and a wide hose.' },
        { value: 'tricky', label: 'Tricky', difficulty: 2, hint: 'Wider fires, and roofs struck in pairs.' },
        {
          value: 'fierce',
          label: 'Fierce',
          difficulty: 3,
          hint: 'Fire from every side. Dig, and call for help.',
        },
      ],
    },
  ],
  maps: MAPS,
  scoreUnit: () => 'crew point',
  eventCounts: { rescues: { event: HOUSE_RESCUED, unit: 'house rescue' }, digs: { event: DUG, unit: 'dig' } },
  bots: { create: createBot, quickCount: 3, quickStrength: 2, actsAtOnce: true },
  controller: CONTROLLER,
  cup: [{ options: { play: 'storm' } }],
  leaderboard: ({ play }) =>
    play === 'storm' ? { by: 'score', isShared: true, usesSeed: true, needsWin: true } : undefined,
  customMaps: { palette: PALETTE, check: checkMap, otherSettings: { generator: ['country'] } },
  editor: EDITOR,
  worldProblem,
  build,
  outcome,
};
