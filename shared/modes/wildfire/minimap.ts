import { defineLayer, setCell } from '../../engine/world/layer.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { sectorBounds, type TileBounds, WAKE } from '../../physics/fire/layout.ts';
import { FIRE_LAYERS, isBurningWithin } from '../../physics/fire/state.ts';
import { TILES, Tile } from '../../physics/grid/tiles.ts';
import { FLOOR, Floor } from './land.ts';

export const MAX_SIDE_TILES = 2056;
export const MINIMAP_SIDE = 129;
/** No flame cools this fast, so a sector is still awake when its last fire has to leave the minimap. */
const UPDATE_TICKS = 30;
const MAX_TILES_PER_DOT = 16;
/** Where a sector is one dot, neighbours are updated together, since a diff sends a run of dots for little more than one. */
const SECTORS_PER_RUN = 43;
/** A dot of any size is judged by 4x4 of its tiles, which on a valley is all of them. */
const SAMPLES_ACROSS = 4;

export const MinimapDot = { Rock: 0, Meadow: 1, Forest: 2, Water: 3, Bare: 4, Ash: 5, Fire: 6 } as const;

/** Its one cell covers any world and holds a picture of it, so a continent costs no more than a valley. */
export const MINIMAP = defineLayer('minimap', 'shown', {
  tilesPerCell: MAX_SIDE_TILES,
  valuesPerCell: MINIMAP_SIDE * MINIMAP_SIDE,
});

/** Returns 4, 8 or 16, so that a sector is a whole number of dots. */
export function tilesPerDot({ width, height }: World): number {
  return [4, 8].find((tiles) => Math.max(width, height) <= tiles * MINIMAP_SIDE) ?? MAX_TILES_PER_DOT;
}

/** Any other floor is bare. */
const DOT_OF_FLOOR: Record<number, number> = {
  [Floor.Grass]: MinimapDot.Meadow,
  [Floor.Woodland]: MinimapDot.Forest,
  [Floor.Crop]: MinimapDot.Meadow,
  [Floor.Water]: MinimapDot.Water,
  [Floor.Ash]: MinimapDot.Ash,
  [Floor.Stump]: MinimapDot.Ash,
  [Floor.Cellar]: MinimapDot.Rock,
};

const DOTS = Uint8Array.from({ length: 256 }, (_, floor) => DOT_OF_FLOOR[floor] ?? MinimapDot.Bare);
/** Scratch space, with a count for each dot but fire. */
const votes = new Int32Array(MinimapDot.Fire);

/** A dot shows fire if there is any, or else what most of the square is. Roads and firebreaks count double. */
function dotOf(world: World, left: number, top: number, side: number): number {
  const right = Math.min(left + side, world.width);
  const bottom = Math.min(top + side, world.height);
  if (isBurningWithin(world, { left, top, right, bottom })) return MinimapDot.Fire;
  const tiles = world.layers.tiles.cells;
  const floor = world.layers.floor.cells;
  for (let dot = 0; dot < votes.length; dot++) votes[dot] = 0;
  const spacing = side / SAMPLES_ACROSS;
  for (let y = top; y < bottom; y += spacing) {
    for (let x = left; x < right; x += spacing) {
      const index = y * world.width + x;
      const dot = tiles[index] === Tile.Metal ? MinimapDot.Rock : DOTS[floor[index]];
      votes[dot] += dot === MinimapDot.Bare ? 2 : 1;
    }
  }
  let most = 0;
  for (let dot = 1; dot < votes.length; dot++) if (votes[dot] > votes[most]) most = dot;
  return most;
}

export function updateMinimap(world: World, area: TileBounds): void {
  const side = tilesPerDot(world);
  const minimap = layerOf(world, MINIMAP);
  for (let y = area.top; y < area.bottom; y += side) {
    for (let x = area.left; x < area.right; x += side) {
      setCell(minimap, (y / side) * MINIMAP_SIDE + x / side, dotOf(world, x, y, side));
    }
  }
}

/** Returns how far the nearest fire on the minimap is from a cell, or Infinity beyond `reach`. */
export function tilesToFire(world: World, x: number, y: number, reach: number): number {
  const side = tilesPerDot(world);
  const dots = layerOf(world, MINIMAP).cells;
  const dot = (tile: number): number => Math.max(0, Math.min(MINIMAP_SIDE - 1, Math.floor(tile / side)));
  let nearest = Infinity;
  for (let row = dot(y - reach); row <= dot(y + reach); row++) {
    for (let column = dot(x - reach); column <= dot(x + reach); column++) {
      if (dots[row * MINIMAP_SIDE + column] !== MinimapDot.Fire) continue;
      const [across, down] = [(column + 0.5) * side - x, (row + 0.5) * side - y];
      nearest = Math.min(nearest, Math.sqrt(across * across + down * down));
    }
  }
  return nearest <= reach ? nearest : Infinity;
}

export const MINIMAP_LAW = defineLaw(
  'surveying',
  'shown',
  [TILES, FLOOR, ...FIRE_LAYERS, MINIMAP],
  (world) => {
    const awakeSteps = layerOf(world, WAKE).cells;
    const run = tilesPerDot(world) === MAX_TILES_PER_DOT ? SECTORS_PER_RUN : 1;
    for (
      let first = (world.tick % UPDATE_TICKS) * run;
      first < awakeSteps.length;
      first += UPDATE_TICKS * run
    ) {
      for (let sector = first; sector < Math.min(first + run, awakeSteps.length); sector++)
        if (awakeSteps[sector] > 0) updateMinimap(world, sectorBounds(world, sector));
    }
  },
);
