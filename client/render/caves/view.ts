import './caves.css';
import { CAMPAIGN } from '../../../shared/modes/caves/levels/index.ts';
import { levelId } from '../../../shared/modes/caves/levels/level.ts';
import { RULES } from '../../../shared/modes/caves/rules.ts';
import { caveOf, EVENTS, HERO, MATCH, styleOf } from '../../../shared/modes/caves/state.ts';
import { all, only } from '../../../shared/world/entities.ts';
import { Button } from '../../../shared/world/input.ts';
import { SEAT } from '../../../shared/world/seats.ts';
import { seconds } from '../../../shared/world/units.ts';
import type { World } from '../../../shared/world/world.ts';
import { type Control, MOVE } from '../../input/controls.ts';
import type { Frame } from '../frame.ts';
import type { View } from '../view.ts';
import { Hud, lossOf } from './hud.tsx';
import { Panel } from './panel.tsx';
import { isCleared } from './progress.ts';
import { createScene, watchedHero } from './scene.ts';

function mayBeStuck(frame: Frame): boolean {
  const { world } = frame;
  const hero = watchedHero(frame);
  return !!hero && (world.tick - hero.statusTick > seconds(20) || !!lossOf(world, caveOf(world, hero)));
}

const hasStruggled = (frame: Frame): boolean => (watchedHero(frame)?.life ?? 0) > 2;

const DIG: Control = { button: MOVE, label: 'Dig' };
const RESTART: Control = { button: Button.Restart, label: 'Restart', matters: mayBeStuck };
const TIME: readonly Control[] = [
  { button: Button.Pause, label: 'Pause', matters: hasStruggled },
  { button: Button.Slow, label: 'Slow', hint: 'Slow motion', matters: hasStruggled },
  {
    button: Button.Advance,
    label: 'Step',
    hint: 'Step one frame',
    matters: ({ world }) => only(world, MATCH).paused > 0,
  },
];

function controls(world: World): Control[] {
  return [
    DIG,
    ...(styleOf(world) === 'scramble' ? [] : [RESTART]),
    ...(all(world, SEAT).length === 1 ? TIME : []),
  ];
}

export const VIEW: View = {
  rules: RULES,
  controls,
  // The scene plays them, since only one of a race's caves should be heard.
  sounds: {},
  replay: {
    avatar: HERO,
    gains: { [EVENTS.exit.name]: 'Out' },
    losses: { [EVENTS.knockout.name]: 'Knockout' },
  },
  createScene,
  Hud,
  Panel,
  resumeMap: () => CAMPAIGN.map(levelId).find((id) => !isCleared(id)),
  hasScoreboard: (world) => styleOf(world) === 'scramble' || only(world, MATCH).rounds > 1,
};
