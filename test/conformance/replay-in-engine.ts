// Bundled, and run by each JavaScript engine.

import { requireMode } from '../../shared/engine/mode/mode.ts';
import { step } from '../../shared/engine/world/step.ts';
import { saveHash } from '../../shared/engine/world/world.ts';
import { MODES } from '../../shared/modes/index.ts';
import { worldOf } from '../support/worlds.ts';

export function replay({ mode: name, settings, ticks }) {
  const mode = requireMode(MODES, name);
  const world = worldOf(mode, settings);
  for (const commands of ticks) step(mode.rules, world, commands);
  return saveHash(world);
}
