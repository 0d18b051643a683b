import { caveOf, MATCH, styleOf } from '../../../shared/modes/caves/state.ts';
import { all, only, SEAT } from '../../../shared/world/entities.ts';
import { Button } from '../../../shared/world/input.ts';
import { seconds } from '../../../shared/world/units.ts';
import type { World } from '../../../shared/world/world.ts';
import { MOVE } from '../../input/devices.ts';
import type { Frame } from '../frame.ts';
import type { Control } from '../view.ts';
import { watchedHero } from './digger.ts';
import { lossOf } from './hud.tsx';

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

export function controls(world: World): Control[] {
  return [
    DIG,
    ...(styleOf(world) === 'scramble' ? [] : [RESTART]),
    ...(all(world, SEAT).length === 1 ? TIME : []),
  ];
}
