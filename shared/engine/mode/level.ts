import type { Setup } from '../world/world.ts';

/** Times are compared only on one map with the same options, which make a level. */
export type LevelSetup = Omit<Setup, 'seed'>;

/** It is stored, in the database and in browsers. */
export function levelKey({ mode, map, options }: LevelSetup): string {
  return JSON.stringify([mode, map, Object.entries(options).sort()]);
}

export function levelOfKey(key: string): LevelSetup {
  const [mode, map, options] = JSON.parse(key);
  return { mode, map, options: Object.fromEntries(options) };
}
