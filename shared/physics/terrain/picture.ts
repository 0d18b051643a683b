// Decides which pixels of a picture are ground. The server and the page's import dialog both use this rule.
import type { GameMap, Size } from '../../engine/maps/map.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import { maskBit, maskIndex } from './mask.ts';

/** Its size is in pixels, and `data` has the red, green, blue and alpha of each, from 0 to 255. */
export interface Pixels extends Size {
  readonly data: ArrayLike<number>;
}

export type Colour = readonly [red: number, green: number, blue: number];

/** Transparent pixels are always air, unless the rule is inverted. */
export interface AirRule {
  readonly colour?: Colour;
  /** How far a channel may be from the colour's. */
  readonly tolerance: number;
  readonly isInverted?: boolean;
}

export type PictureTerrain = Required<Pick<GameMap, 'width' | 'height' | 'terrain'>>;

const USUAL_TOLERANCE = 24;
/** JPEG's ripples around an edge pass the tolerance by up to this much. They are told from ground by being thin. */
const NOISE_MARGIN = 72;
/** A pixel on a straight edge has five neighbours that are ground. */
const MIN_NEIGHBOURS = 5;
const MAX_SAMPLES_PER_SIDE = 256;
/** Colours are counted in boxes of this side. */
const BOX = 16;

export function tilesOf({ width, height }: Size): Size {
  return { width: Math.ceil(width / TILE_PIXELS), height: Math.ceil(height / TILE_PIXELS) };
}

export function colourAt({ width, data }: Pixels, x: number, y: number): Colour {
  const at = 4 * (y * width + x);
  return [data[at], data[at + 1], data[at + 2]];
}

export const colourToHex = (colour: Colour): string =>
  `#${colour.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;

export function hasTransparency({ data }: Pixels): boolean {
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] === 0) return true;
  return false;
}

/** The commonest colour of the upper half. Ground may fill most of a picture, or frame it, but it gathers below. */
function backgroundOf(pixels: Pixels): Colour {
  const boxes = new Map<number, Colour[]>();
  const [across, down] = [pixels.width, pixels.height / 2].map((side) =>
    Math.ceil(side / MAX_SAMPLES_PER_SIDE),
  );
  for (let y = 0; y < pixels.height / 2; y += down) {
    for (let x = 0; x < pixels.width; x += across) {
      const colour = colourAt(pixels, x, y);
      const key = colour.reduce((sum, channel) => sum * 256 + Math.round(channel / BOX), 0);
      if (!boxes.get(key)?.push(colour)) boxes.set(key, [colour]);
    }
  }
  const fullest = [...boxes.values()].reduce((best, box) => (box.length > best.length ? box : best));
  const median = (channel: number): number =>
    fullest.map((colour) => colour[channel]).sort((a, b) => a - b)[fullest.length >> 1];
  return [median(0), median(1), median(2)];
}

/** A picture's air is its transparent part or, if it has none, its background. */
export function guessAir(pixels: Pixels): AirRule {
  return { colour: hasTransparency(pixels) ? undefined : backgroundOf(pixels), tolerance: USUAL_TOLERANCE };
}

/** How far each pixel is from air, in the channel that differs most. */
function distancesOf({ width, height, data }: Pixels, colour: Colour | undefined): Uint8Array {
  const distances = new Uint8Array(width * height);
  const [red, green, blue] = colour ?? [0, 0, 0];
  for (let index = 0, at = 0; index < distances.length; index++, at += 4) {
    if (data[at + 3] === 0) continue;
    distances[index] = colour
      ? Math.max(Math.abs(data[at] - red), Math.abs(data[at + 1] - green), Math.abs(data[at + 2] - blue))
      : 255;
  }
  return distances;
}

/** The terrain is whole tiles, so air fills the last of them, to the right and below. */
export function terrainOf(
  pixels: Pixels,
  { colour, tolerance, isInverted = false }: AirRule,
): PictureTerrain {
  const { width, height } = pixels;
  const distances = distancesOf(pixels, colour);
  function isThick(x: number, y: number): boolean {
    let count = -1;
    for (let row = y - 1; row <= y + 1; row++) {
      const start = Math.min(Math.max(row, 0), height - 1) * width;
      for (let column = x - 1; column <= x + 1; column++)
        if (distances[start + Math.min(Math.max(column, 0), width - 1)] > tolerance) count++;
    }
    return count >= MIN_NEIGHBOURS;
  }
  const tiles = tilesOf(pixels);
  const terrain = new Uint16Array(tiles.width * tiles.height * TILE_PIXELS);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const excess = distances[y * width + x] - tolerance;
      const isGround = excess > NOISE_MARGIN || (excess > 0 && isThick(x, y));
      if (isGround !== isInverted) terrain[maskIndex(tiles.width, x, y)] |= maskBit(x);
    }
  }
  return { ...tiles, terrain };
}
