import type { Mode } from '../engine/mode/mode.ts';
import { ARCHERY } from './archery/mode.ts';
import { CAVES } from './caves/mode.ts';
import { CORNERS } from './corners/mode.ts';
import { RICOCHET } from './ricochet/mode.ts';
import { SWING } from './swing/mode.ts';
import { WILDFIRE } from './wildfire/mode.ts';

/** The first is the default. */
export const MODES: readonly Mode[] = [CORNERS, RICOCHET, CAVES, ARCHERY, SWING, WILDFIRE];
