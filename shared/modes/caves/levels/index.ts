// The view imports these for its level list, so the solutions are kept apart.
import { LESSONS } from './lessons.ts';
import type { Level } from './level.ts';
import { TOGETHER } from './together.ts';
import { TRIALS } from './trials.ts';

export const CAMPAIGN: readonly Level[] = [...LESSONS, ...TRIALS];
export const LEVELS: readonly Level[] = [...CAMPAIGN, ...TOGETHER];
