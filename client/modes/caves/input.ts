// The controls. Caves needs no aim, so the buttons are sent as they are.
import { all, only, SEAT } from '../../../shared/engine/world/entities.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { caveOf, MATCH, styleOf } from '../../../shared/modes/caves/state.ts';
import { MOVE } from '../../input/devices.ts';
import type { Frame } from '../../render/frame.ts';
import type { Control } from '../../render/view.ts';
import { watchedHero } from './hero.ts';
import { lossOf } from './hud.tsx';

function mayBeStuck(frame: Frame): boolean {
  const { world } = frame;
  const hero = watchedHero(frame);
  return !!hero && (world.tick - hero.statusTick > seconds(20) || !!lossOf(world, caveOf(world, hero)));
}

const hasStruggled = (frame: Frame): boolean => (watchedHero(frame)?.life ?? 0) > 2;
const isPaused = ({ world }: Frame): boolean => only(world, MATCH).paused > 0;

const DIG: Control = { button: MOVE, label: 'Dig' };
const RESTART: Control = { button: Button.Restart, label: 'Restart', matters: mayBeStuck };
const TIME: readonly Control[] = [
  { button: Button.Pause, label: 'Pause', matters: hasStruggled },
  { button: Button.Slow, label: 'Slow', hint: 'Slow motion', matters: hasStruggled },
  { button: Button.Advance, label: 'Step', hint: 'Step one frame', matters: isPaused },
];

export function controls(world: World): Control[] {
  const restart = styleOf(world) === 'scramble' ? [] : [RESTART];
  return [DIG, ...restart, ...(all(world, SEAT).length === 1 ? TIME : [])];
}
