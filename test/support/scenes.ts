import fc from 'fast-check';
import { setCell } from '../../shared/engine/world/layer.ts';
import { schemaOf } from '../../shared/engine/world/rules.ts';
import { createWorld } from '../../shared/engine/world/world.ts';
import { maskBit, maskIndex, TERRAIN } from '../../shared/physics/terrain/mask.ts';
import { blankTerrain, fill } from '../../shared/physics/terrain/paint.ts';

/** A world with no mode, for staging one law. `shapes` are painted as its terrain. */
export function scene({ width = 40, height = 30, shapes = [], layers = [TERRAIN], kinds = [] } = {}) {
  const setup = { mode: 'scene', map: 'scene', seed: 1, options: {} };
  const world = createWorld({ setup, schema: schemaOf({ layers, kinds, events: [] }), width, height });
  if (shapes.length > 0) {
    const canvas = blankTerrain(width, height);
    fill(canvas, ...shapes);
    world.layers.terrain.cells.set(canvas.terrain);
  }
  return world;
}

/** The pixel is part of the scene, so it leaves no trace in the journal. */
export function setPixel(world, x, y) {
  const { terrain } = world.layers;
  const index = maskIndex(world.width, x, y);
  setCell(terrain, index, terrain.cells[index] | maskBit(x));
  terrain.journal.delete(index);
}

/**
 * Draws the thinnest wall there is through the middle of a square world: one pixel, touching only at corners
 * where it slants. Returns which side of it a point is on, as -1 or 1, or 0 on it.
 */
export function thinWall(world, slope, upright) {
  const size = world.width * 16;
  const wallAt = (along) => Math.round(size / 2 + slope * (along - size / 2));
  for (let along = 0; along < size; along++) {
    const across = Math.min(size - 1, wallAt(along));
    if (upright) setPixel(world, across, along);
    else setPixel(world, along, across);
  }
  return ({ x, y }) => {
    const [along, across] = (upright ? [y, x] : [x, y]).map((tiles) => Math.floor(tiles * 16));
    return Math.sign(across - wallAt(along));
  };
}

/** Numbers spread evenly over a range, where `fc.double` would crowd around zero. */
export const between = (min, max) =>
  fc.integer({ min: 0, max: 4096 }).map((n) => min + ((max - min) * n) / 4096);
