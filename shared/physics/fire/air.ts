// The wind as the laws see it. The kernel moves the air.
import type { Vec2 } from '../../engine/math/vec2.ts';
import { AIR_TILES, Air, FULL_WIND } from './kernel/constants.ts';
import { airIndexAt, sectorAt } from './layout.ts';
import type { FireState } from './state.ts';

/** The value of a local wind that is as strong as the strongest prevailing one. */
const FULL_LOCAL_WIND = 127;

/** Returns the prevailing wind plus a sector's local one, along an axis. */
export function givenWind({ wind, localWind }: FireState, sector: number, axis: keyof Vec2): number {
  return wind[axis] + (localWind ? localWind.cells[2 * sector + Number(axis === 'y')] / FULL_LOCAL_WIND : 0);
}

const faceWind = ({ air }: FireState, value: Air, x: number, y: number): number =>
  x < 0 || y < 0 ? 0 : air.cells[airIndexAt(air, value, x, y)];

/** Returns the prevailing wind plus the local one and the fire's own, of length 1 at most. */
export function windAt(fire: FireState, x: number, y: number): Vec2 {
  const sector = sectorAt(fire.air, x, y);
  const ownX = faceWind(fire, Air.WindX, x, y) + faceWind(fire, Air.WindX, x - AIR_TILES, y);
  const ownY = faceWind(fire, Air.WindY, x, y) + faceWind(fire, Air.WindY, x, y - AIR_TILES);
  const windX = givenWind(fire, sector, 'x') + ownX / FULL_WIND;
  const windY = givenWind(fire, sector, 'y') + ownY / FULL_WIND;
  // `clampLength` would leave a second vector of garbage for every ember.
  const squared = windX * windX + windY * windY;
  const scale = squared > 1 ? 1 / Math.sqrt(squared) : 1;
  return { x: windX * scale, y: windY * scale };
}
