// What a dot of the zoomed-out view says of its square of tiles.
import type { Seat } from '../../engine/world/entities.ts';
import { Button } from '../../engine/world/input.ts';
import type { DotSurvey } from '../../engine/world/overview.ts';
import type { World } from '../../engine/world/world.ts';
import { isBurning } from '../../physics/fire/state.ts';
import { Tile } from '../../physics/grid/tiles.ts';
import { Floor } from './land.ts';
import { isSandbox } from './state.ts';

/** A seat holds it for as long as it wants the overview instead of its surroundings. */
export const OVERVIEW_BUTTON = Button.Slow;

export const isZoomedOut = (world: World, seat: Pick<Seat, 'buttons'> | undefined): boolean =>
  isSandbox(world) && ((seat?.buttons ?? 0) & OVERVIEW_BUTTON) !== 0;

/** A level says how many thirds of a square something covers. From levels, a page can draw a smooth edge. */
export const MAX_LEVEL = 3;

/** A dot's low four bits. The level of the forest is added to `Meadow`, and that of the water to `Shore`. */
export const Land = { Meadow: 0, Shore: 4, Road: 8, Dug: 9, Wall: 10, Crop: 11 } as const;

export const landOf = (dot: number): number => dot & 15;
export const ashLevelOf = (dot: number): number => (dot >> 4) & MAX_LEVEL;
export const fireLevelOf = (dot: number): number => dot >> 6;
export const dotOf = (land: number, ash: number, fire: number): number => land | (ash << 4) | (fire << 6);

/** A square of any size is judged by at most 4x4 of its tiles. */
const SAMPLES_ACROSS = 4;
/** A road or a wall is narrow, so it takes a dot if it covers this much of the square. */
const NARROW_FRACTION = 0.18;

/** Scratch space, with a count for each floor. */
const counts = new Int32Array(16);
const sample = { x: 0, y: 0 };

const levelOf = (count: number, samples: number): number => Math.round((MAX_LEVEL * count) / samples);

function landAmong(samples: number, stones: number): number {
  const narrow = NARROW_FRACTION * samples;
  const water = levelOf(counts[Floor.Water] + counts[Floor.Bridge], samples);
  if (stones > narrow) return Land.Wall;
  if (water > 0) return Land.Shore + water;
  if (counts[Floor.Road] + counts[Floor.Cobbles] > narrow) return Land.Road;
  if (counts[Floor.Dug] > narrow) return Land.Dug;
  if (2 * counts[Floor.Sand] > samples) return Land.Shore;
  if (2 * counts[Floor.Crop] > samples) return Land.Crop;
  return Land.Meadow + levelOf(counts[Floor.Woodland], samples);
}

/** Beyond the open country, its last row and column go on, so that a page draws no false edge there. */
export const surveyDot: DotSurvey = (world, left, top, side, before) => {
  const { width } = world;
  const lastRow = Math.min(world.height, world.tables.season[0].surfaceRows) - 1;
  const tiles = world.layers.tiles.cells;
  const floors = world.layers.floor.cells;
  const spacing = Math.ceil(side / SAMPLES_ACROSS);
  let [samples, stones, flames] = [0, 0, 0];
  for (let floor = 0; floor < counts.length; floor++) counts[floor] = 0;
  for (let y = top; y < top + side; y += spacing) {
    sample.y = Math.min(y, lastRow);
    for (let x = left; x < left + side; x += spacing, samples++) {
      sample.x = Math.min(x, width - 1);
      const index = sample.y * width + sample.x;
      counts[floors[index] & 15]++;
      if (tiles[index] === Tile.Stone) stones++;
      if (isBurning(world, sample)) flames++;
    }
  }
  const ash = counts[Floor.Ash] + counts[Floor.Stump];
  const land = landAmong(samples, stones);
  // What grew under the ash is kept, or the land's plane would be sent again whenever the fire's is.
  const keepsLand = ash > 0 && land < Land.Shore && landOf(before) < Land.Shore;
  const fire = Math.ceil((MAX_LEVEL * flames) / samples);
  return dotOf(keepsLand ? landOf(before) : land, levelOf(ash + flames, samples), fire);
};
