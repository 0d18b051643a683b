import { Command } from 'commander';
import { contentHash, type GameMap, MAX_FILE_BYTES, MIB, solidPixels } from '../../shared/engine/maps/map.ts';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { type MapFile, readMapFile } from '../uploads/map-file.ts';
import { readInputFile } from './files.ts';

interface MapSummary extends Pick<GameMap, 'name' | 'author' | 'mode' | 'width' | 'height'> {
  readonly hash: string;
  readonly solidPixels?: number;
}

/** Prints the file's warnings to standard error. */
export async function readMapsAt(modes: readonly Mode[], path: string, isPartial = false): Promise<MapFile> {
  const bytes = await readInputFile(path, MAX_FILE_BYTES);
  try {
    const file = readMapFile(modes, bytes, 'play', isPartial);
    for (const warning of file.warnings ?? []) console.error(`warning: ${path}: ${warning}`);
    return file;
  } catch (error) {
    throw error instanceof BadInput ? new BadInput(`${path}: ${error.message}`) : error;
  }
}

function summaryOf(map: GameMap): MapSummary {
  const { name, author, mode, width, height, terrain } = map;
  const solid = terrain && solidPixels(terrain);
  return { name, author, mode, width, height, hash: contentHash(map), solidPixels: solid };
}

function describe({ name, author, mode, width, height, hash, solidPixels }: MapSummary): string {
  const solid = solidPixels === undefined ? '' : `, ${solidPixels} solid pixels`;
  return `${hash}  ${name}${author && ` by ${author}`}: ${mode}, ${width}x${height} tiles${solid}`;
}

export function mapCommand(modes: readonly Mode[]): Command {
  const check = new Command('check')
    .description('read a map file of any supported kind, and describe its maps')
    .argument('<file>', `a Tumbledown map, a PNG or Heartlight levels, ${MAX_FILE_BYTES / MIB} MiB at most`)
    .option('--json', 'print the result as JSON')
    .option('--partial', 'leave out bad levels with a warning, instead of refusing the file')
    .action(async (path: string, { json, partial }: { json?: boolean; partial?: boolean }) => {
      const file = await readMapsAt(modes, path, partial);
      const maps = file.maps.map(summaryOf);
      console.log(json ? JSON.stringify({ ...file, maps }) : maps.map(describe).join('\n'));
    });
  return new Command('map').description('work with map files').addCommand(check);
}
