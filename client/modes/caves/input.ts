// The controls. Caves needs no aim, so the buttons are sent as they are.

import { all, only, SEAT } from '../../../shared/engine/world/entities.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { CONTROL } from '../../../shared/modes/caves/controls.ts';
import { caveOf, HeroStatus, MATCH, styleOf } from '../../../shared/modes/caves/state.ts';
import { canUndo } from '../../../shared/modes/caves/undo.ts';
import type { Frame } from '../../render/frame.ts';
import type { Control } from '../../render/view.ts';
import { watchedHero } from './hero.ts';
import { levelOf, lossOf } from './hud.tsx';

function mayBeStuck(frame: Frame): boolean {
  const { world } = frame;
  const hero = watchedHero(frame);
  return !!hero && (world.tick - hero.statusTick > seconds(20) || !!lossOf(world, caveOf(world, hero)));
}

function hasFailed(frame: Frame): boolean {
  const hero = watchedHero(frame);
  const isLost =
    !!hero &&
    (hero.status === HeroStatus.Dead || hero.life > 1 || !!lossOf(frame.world, caveOf(frame.world, hero)));
  return isLost && canUndo(frame.world);
}

const hasStruggled = (frame: Frame): boolean => (watchedHero(frame)?.life ?? 0) > 2;

const DIG: Control = CONTROL.dig;
const RESTART: Control = { ...CONTROL.restart, matters: mayBeStuck };
const UNDO: Control = {
  ...CONTROL.undo,
  hint: 'Take back your last moves',
  matters: hasFailed,
};
export const HINT: Control = {
  button: Button.Jump,
  label: 'Hint',
  hint: 'Hold for a hint',
  matters: (frame) => mayBeStuck(frame) || hasStruggled(frame),
};
const TIME: readonly Control[] = [
  { button: Button.Pause, label: 'Pause', matters: hasStruggled },
  { button: Button.Slow, label: 'Slow', hint: 'Slow motion', matters: hasStruggled },
];
const STEP: Control = { button: Button.Advance, label: 'Step', hint: 'Step one frame' };

export function controls(world: World): Control[] {
  const restart = styleOf(world) === 'scramble' ? [] : [RESTART];
  const help = styleOf(world) === 'campaign' ? [UNDO, ...(levelOf(world) ? [HINT] : [])] : [];
  return [
    DIG,
    ...help,
    ...restart,
    ...(all(world, SEAT).length === 1 ? TIME : []),
    ...(only(world, MATCH).paused ? [STEP] : []),
  ];
}
