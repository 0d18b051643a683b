// The sandbox's brushes: how an input names one, and what each does to a tile.
import { hashStep } from '../../engine/math/hash.ts';
import { lerp } from '../../engine/math/scalar.ts';
import { type Vec2, vec } from '../../engine/math/vec2.ts';
import { only } from '../../engine/world/entities.ts';
import { Button, type Input } from '../../engine/world/input.ts';
import { setCell } from '../../engine/world/layer.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { douse, ignite } from '../../physics/fire/flames.ts';
import { isBurning } from '../../physics/fire/state.ts';
import { TILES, Tile } from '../../physics/grid/tiles.ts';
import type { COMBUSTION } from './fire.ts';
import { FLOOR, Floor, isGreen } from './land.ts';
import { isSandbox, SEASON } from './state.ts';
import { PAINTED_WIND, setPaintedWind } from './wind.ts';

/** Inputs and saves hold the numbers. `Travel` paints nothing, and puts the firefighter on the cell. */
export const Brush = { Fire: 1, Forest: 2, Grass: 3, Water: 4, Wall: 5, Wind: 6, Travel: 7 } as const;

export type Brush = (typeof Brush)[keyof typeof Brush];

/** In tiles, by a brush's size. */
export const BRUSH_RADII: readonly number[] = [1.5, 3, 6, 12, 24, 48, 96, 192];

/** While both are held, the aim names a touch. `Point` has the aim sent in every tick. */
export const PAINT_BUTTONS = Button.Point | Button.Advance;
/** Each part of the aim is a coordinate, plus this many times the brush or the size. */
const AIM_STRIDE = 4096;

/** A brush on a cell. */
export interface Touch extends Vec2 {
  readonly brush: number;
  readonly size: number;
}

export function paintInput({ x, y, brush, size }: Touch): Input {
  return { buttons: PAINT_BUTTONS, aimX: x + AIM_STRIDE * brush, aimY: y + AIM_STRIDE * size };
}

export function isValidTouch(world: World, { x, y, brush, size }: Touch): boolean {
  const isOnLand =
    x >= 0 && y >= 0 && x < world.width && y < Math.min(world.height, only(world, SEASON).surfaceRows);
  return isOnLand && brush >= Brush.Fire && brush <= Brush.Travel && size >= 0 && size < BRUSH_RADII.length;
}

/** Returns nothing unless the input paints, in a sandbox, with a brush that exists, on open country. */
export function touchOf(world: World, { buttons, aimX, aimY }: Input): Touch | undefined {
  if ((buttons & PAINT_BUTTONS) !== PAINT_BUTTONS || !isSandbox(world)) return undefined;
  const [brush, size] = [aimX, aimY].map((aim) => Math.floor(aim / AIM_STRIDE));
  const touch = { x: aimX % AIM_STRIDE, y: aimY % AIM_STRIDE, brush, size };
  return isValidTouch(world, touch) ? touch : undefined;
}

/** A narrower wind would miss the middles of its layer's cells. */
export function radiusOf({ brush, size }: Pick<Touch, 'brush' | 'size'>): number {
  return Math.max(BRUSH_RADII[size], brush === Brush.Wind ? 0.75 * PAINTED_WIND.tilesPerCell : 0);
}

/** What all painting in one tick shares. */
export interface Painting {
  readonly world: World;
  readonly fire: ReturnType<typeof COMBUSTION.stateOf>;
  /** The indices of the cells that firefighters touch. Nothing solid is put there. */
  readonly occupied: ReadonlySet<number>;
}

/** What a brush needs to know of the stroke that it paints. */
interface BrushStroke extends Pick<Touch, 'brush' | 'size'> {
  /** It varies the lines of fire from one stroke to the next. */
  readonly salt: number;
  /** Of length 1, or zero for a touch that has not moved. */
  readonly heading: Vec2;
}

/** A wider brush lights winding lines of fire, which grow together. A sheet of flame would be ash within seconds. */
const MAX_SHEET_RADIUS_TILES = 24;
/** The lines are the contours of random hills. These are about this wide, as a fraction of the radius. */
const HILL_WIDTH = 0.5;
const CONTOUR_THICKNESS = 0.028;
/** Of every 256 tiles of painted forest. */
const TREES = 70;
const BUSHES = 13;

const heightAt = (salt: number, column: number, row: number): number =>
  hashStep(salt, (column << 12) + row) / 0x100000000;

/** Runs from -0.5 to 0.5, with a random height at each whole `x` and `y`. */
function hillsAt(salt: number, x: number, y: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const above = lerp(heightAt(salt, column, row), heightAt(salt, column + 1, row), x - column);
  const below = lerp(heightAt(salt, column, row + 1), heightAt(salt, column + 1, row + 1), x - column);
  return lerp(above, below, y - row);
}

function isLit({ size, salt }: BrushStroke, x: number, y: number): boolean {
  if (BRUSH_RADII[size] <= MAX_SHEET_RADIUS_TILES) return true;
  const width = HILL_WIDTH * BRUSH_RADII[size];
  // The large hills are turned, so that no line runs along the map's rows.
  const large = hillsAt(salt, (0.8 * x + 0.6 * y) / width, (0.8 * y - 0.6 * x) / width);
  return Math.abs(large + 0.3 * hillsAt(~salt, (3 * x) / width, (3 * y) / width)) < CONTOUR_THICKNESS;
}

/** Houses, wells, portals, village squares and cellars stay, so that there is always somewhere to start. */
const PAINTABLE_TILES: readonly number[] = [Tile.Empty, Tile.Tree, Tile.Bush, Tile.Fence, Tile.Stone];

/** Keeps the share of the land that is unburnt true. */
function countGreen(world: World, before: number, after: number): void {
  if (isGreen(before) === isGreen(after)) return;
  const season = only(world, SEASON);
  const wasBurnt = (before === Floor.Ash || before === Floor.Stump) && season.burnt > 0;
  if (wasBurnt) season.burnt--;
  else season.greenAtStart += isGreen(after) ? 1 : -1;
}

function layGround(
  { world, fire, occupied }: Painting,
  x: number,
  y: number,
  floor: Floor,
  wanted: Tile,
): boolean {
  const [tiles, floors, index] = [layerOf(world, TILES), layerOf(world, FLOOR), y * world.width + x];
  const [oldTile, oldFloor] = [tiles.cells[index], floors.cells[index]];
  if (oldTile === wanted && oldFloor === floor) return false;
  if (!PAINTABLE_TILES.includes(oldTile) || oldFloor === Floor.Cobbles || oldFloor === Floor.Cellar)
    return false;
  const isTaken = wanted !== Tile.Empty && (world.layers.herd.cells[index] !== 0 || occupied.has(index));
  if (!isGreen(floor) && isBurning(world, vec(x, y))) douse(fire, vec(x, y));
  countGreen(world, oldFloor, floor);
  setCell(tiles, index, isTaken ? Tile.Empty : wanted);
  setCell(floors, index, floor);
  return true;
}

/** It depends on the place alone, so that painting a forest again moves no tree. */
function plantAt({ setup }: World, x: number, y: number): Tile {
  const roll = hashStep(hashStep(setup.seed, x), y) & 255;
  return roll < TREES ? Tile.Tree : roll < TREES + BUSHES ? Tile.Bush : Tile.Empty;
}

/** The cell must be on the map. Returns whether it may have changed, which costs more than looking at it. */
export function paintCell(painting: Painting, stroke: BrushStroke, x: number, y: number): boolean {
  switch (stroke.brush) {
    case Brush.Fire:
      return isLit(stroke, x, y) && ignite(painting.fire, vec(x, y));
    case Brush.Forest:
      return layGround(painting, x, y, Floor.Woodland, plantAt(painting.world, x, y));
    case Brush.Grass:
      return layGround(painting, x, y, Floor.Grass, Tile.Empty);
    case Brush.Water:
      return layGround(painting, x, y, Floor.Water, Tile.Empty);
    case Brush.Wall:
      return layGround(painting, x, y, Floor.Dug, Tile.Stone);
    default:
      setPaintedWind(painting.world, x, y, stroke.heading);
      return true;
  }
}
