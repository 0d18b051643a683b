// The files that a map can be saved as.
import { gzipSync, zlibSync } from 'fflate';
import { writeMap } from '../../../shared/engine/maps/format.ts';
import type { GameMap } from '../../../shared/engine/maps/map.ts';
import { TILE_PIXELS } from '../../../shared/engine/world/units.ts';
import { maskBit, maskIndex } from '../../../shared/physics/terrain/mask.ts';
import type { TerrainCanvas } from '../../../shared/physics/terrain/paint.ts';
import { modeOf } from './modes.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const AIR_AND_EARTH = [0, 0, 0, 0xa8, 0x68, 0x3f];
const ONE_BIT_PALETTE = [1, 3, 0, 0, 0];

const bigEndian = (word: number): number[] => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255);

function chunk(type: string, data: Iterable<number>): number[] {
  const body = [...new TextEncoder().encode(type), ...data];
  // fflate does not export its CRC-32, but a gzip file ends with it and a length, lowest bytes first.
  const checksum = gzipSync(Uint8Array.from(body), { level: 0 }).slice(-8, -4).reverse();
  return [...bigEndian(body.length - type.length), ...body, ...checksum];
}

/** A PNG of two colours. It is not read from a canvas, to which some browsers add noise on purpose. */
function terrainPng({ width, height, terrain }: TerrainCanvas): Uint8Array<ArrayBuffer> {
  const [across, down] = [width * TILE_PIXELS, height * TILE_PIXELS];
  // Each row starts with a byte that names its filter: none.
  const pitch = 1 + across / 8;
  const rows = new Uint8Array(pitch * down);
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++)
      if (terrain[maskIndex(width, x, y)] & maskBit(x)) rows[y * pitch + 1 + (x >> 3)] |= 0x80 >> (x & 7);
  }
  return Uint8Array.from([
    ...SIGNATURE,
    ...chunk('IHDR', [...bigEndian(across), ...bigEndian(down), ...ONE_BIT_PALETTE]),
    ...chunk('PLTE', AIR_AND_EARTH),
    ...chunk('tRNS', [0]),
    ...chunk('IDAT', zlibSync(rows)),
    ...chunk('IEND', []),
  ]);
}

export interface ExportFormat {
  readonly label: string;
  readonly note: string;
  readonly fileName: string;
  /** Says why this map cannot be written in this format. */
  readonly problem?: string;
  write(): string | Uint8Array<ArrayBuffer>;
}

export function exportsOf(map: GameMap): ExportFormat[] {
  const words = map.name.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  const stem = words?.join('-') ?? 'map';
  const { terrain } = map;
  const native = {
    label: 'Tumbledown map',
    note: 'All of the map, as text.',
    fileName: `${stem}.tumbledown`,
    write: () => writeMap(map),
  };
  const png = terrain && {
    label: 'PNG',
    note: 'The shape of the ground alone, to paint over.',
    fileName: `${stem}.png`,
    write: () => terrainPng({ ...map, terrain }),
  };
  const foreign = (modeOf(map).customMaps.formats ?? []).map(({ fileName, note, problemOf, write }) => ({
    label: fileName,
    note,
    fileName,
    problem: problemOf(map),
    write: () => write([map]),
  }));
  return [native, png, ...foreign].filter((format) => !!format);
}
