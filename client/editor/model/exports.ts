import { heartlightMisfit, writeHeartlight } from '../../../shared/maps/heartlight.ts';
import type { GameMap } from '../../../shared/maps/map.ts';
import { writeMap } from '../../../shared/maps/native/write.ts';
import type { Mode } from '../../../shared/modes/mode.ts';
import { terrainPng } from './terrain-png.ts';

export interface Export {
  readonly label: string;
  readonly note: string;
  readonly fileName: string;
  /** Why this map cannot be written so. */
  readonly misfit?: string;
  write(): string | Uint8Array<ArrayBuffer>;
}

export function exportsOf(mode: Mode, map: GameMap): Export[] {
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
  const levels = mode.formats?.includes('heartlight') && {
    label: 'LEVELS.HL',
    note: 'One level for Heartlight.',
    fileName: 'LEVELS.HL',
    misfit: heartlightMisfit(map),
    write: () => writeHeartlight([map]),
  };
  return [native, png, levels].filter((format) => !!format);
}
