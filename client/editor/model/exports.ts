import type { GameMap } from '../../../shared/maps/map.ts';
import { writeMap } from '../../../shared/maps/native/write.ts';
import type { EditableMode } from '../../../shared/modes/mode.ts';
import { terrainPng } from './terrain-png.ts';

export interface ExportFormat {
  readonly label: string;
  readonly note: string;
  readonly fileName: string;
  /** Why this map cannot be written so. */
  readonly misfit?: string;
  write(): string | Uint8Array<ArrayBuffer>;
}

export function exportsOf(mode: EditableMode, map: GameMap): ExportFormat[] {
  const stem =
    map.name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'map';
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
  const foreign = (mode.customMaps.formats ?? []).map(({ fileName, note, problemOf, write }) => ({
    label: fileName,
    note,
    fileName,
    misfit: problemOf(map),
    write: () => write([map]),
  }));
  return [native, png, ...foreign].filter((format) => !!format);
}
