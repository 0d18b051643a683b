import '../../physics/fire/install-kernel.ts';
import type { Mode, OptionSpec } from '../../engine/mode/mode.ts';
import { createBot } from './bot.ts';
import { build, checkMap, PALETTE } from './build.ts';
import { CONTROLLER } from './controls.ts';
import { EDITOR } from './editor.ts';
import { HAZARDS, type Hazard } from './hazards.ts';
import { MAPS } from './maps.ts';
import { RULES } from './rules.ts';
import { outcome, teamScores } from './scoring.ts';
import { CORNERED } from './state.ts';

const hazardOption = (key: Hazard): OptionSpec => ({
  key,
  label: key[0].toUpperCase() + key.slice(1),
  group: 'Hazards',
  choices: [
    { value: 'later', label: 'Later' },
    { value: 'always', label: 'Always' },
    { value: 'off', label: 'Off' },
  ],
});

export const CORNERS: Mode = {
  rules: RULES,
  title: 'Four Corners',
  blurb: 'Knock the ball into the glowing corners with your block. A bow and a bungee help.',
  seats: { min: 2, max: 8 },
  options: [
    {
      key: 'length',
      label: 'Length',
      choices: [
        { value: 'standard', label: 'Standard', hint: 'Four minutes.' },
        { value: 'quick', label: 'Quick', hint: 'Two minutes.' },
        { value: 'long', label: 'Long', hint: 'Six minutes.' },
      ],
    },
    {
      key: 'pace',
      label: 'Ball',
      choices: [
        { value: 'normal', label: 'Normal' },
        { value: 'gentle', label: 'Gentle', hint: 'Slow enough to catch on foot.' },
        { value: 'fast', label: 'Fast', hint: 'Only the bungee keeps up.' },
      ],
    },
    ...HAZARDS.map(hazardOption),
  ],
  maps: MAPS,
  bots: { create: createBot, quickCount: 3 },
  controller: CONTROLLER,
  cup: [{ options: { length: 'quick' } }],
  customMaps: { palette: PALETTE, check: checkMap },
  editor: EDITOR,
  build,
  outcome,
  teamScores,
  scoreUnit: () => 'heart',
  eventCounts: { corners: { event: CORNERED, unit: 'corner' } },
};
