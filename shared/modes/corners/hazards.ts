// When each hazard comes in. That follows from the options and the tick alone, so it is never sent.

import type { Setup, World } from '../../engine/world/world.ts';
import { Tile } from '../../physics/grid/tiles.ts';
import { MATCH_TICKS } from './tuning.ts';

/** Each is also the key of an option. They are in the order in which they come in. */
export const HAZARDS = ['rocks', 'gusts', 'fire', 'bombs'] as const;
export type Hazard = (typeof HAZARDS)[number];

export const TILE_HAZARDS: Readonly<Partial<Record<Tile, Hazard>>> = {
  [Tile.Rock]: 'rocks',
  [Tile.Bomb]: 'bombs',
};

/** The fraction of a match that passes first. A quarter is always a whole number of gusts, so none is cut short. */
const DELAYS: Readonly<Record<Hazard, number>> = { rocks: 1 / 8, gusts: 2 / 8, fire: 3 / 8, bombs: 5 / 8 };

/** Returns Infinity for a hazard that is off. A world that was saved without these options has all from the start. */
export function hazardTick({ options }: Setup, hazard: Hazard): number {
  if (options[hazard] === 'off') return Infinity;
  return options[hazard] === 'later' ? MATCH_TICKS[options.length] * DELAYS[hazard] : 0;
}

export const hasHazard = ({ setup, tick }: World, hazard: Hazard): boolean =>
  tick >= hazardTick(setup, hazard);
export const isOff = (setup: Setup, hazard: Hazard): boolean => hazardTick(setup, hazard) === Infinity;
