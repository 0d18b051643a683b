// Bundled, and run by each JavaScript engine.

import { requireMode } from '../../shared/engine/mode/mode.ts';
import { step } from '../../shared/engine/world/step.ts';
import { saveHash } from '../../shared/engine/world/world.ts';
import { worldOf } from '../support/worlds.ts';
import { TESTED_MODES } from './modes.ts';

export function replay({ mode: name, settings, ticks }) {
  const mode = requireMode(TESTED_MODES, name);
  const world = worldOf(mode, settings);
  for (const commands of ticks) step(mode.rules, world, commands);
  return saveHash(world);
}
