import type { GameMap, Thing } from '../map.ts';
import { writePicture } from './picture.ts';
import { SIGNATURE, sortedEntries, VERSION, writeRow } from './syntax.ts';
import { writeTerrain } from './terrain.ts';

const writePair = ([key, value]: [string, string]): string => `${key}: ${value}`.trimEnd();

function writeThing({ kind, x, y, values }: Thing): string {
  return [kind, x, y, ...sortedEntries(values).map(([key, value]) => `${key}=${value}`)].join(' ');
}

function section(name: string, lines: readonly string[] = []): string {
  return lines.length > 0 ? `[${name}]\n${lines.join('\n')}\n\n` : '';
}

/** Equal maps give equal text. */
export function writeMap(map: GameMap): string {
  const { mode, name, author, width, height } = map;
  const head = Object.entries({ mode, name, author, size: `${width} x ${height}` }).map(writePair);
  const terrain = map.terrain && writeTerrain(map.terrain, map);
  return [
    `${SIGNATURE} ${VERSION}\n${head.join('\n')}\n\n`,
    section('settings', sortedEntries(map.settings).map(writePair)),
    section('tiles', map.rows.map(writeRow)),
    section('things', map.things.map(writeThing)),
    section('terrain', terrain?.sketch),
    section('edges', terrain?.edges),
    section('picture', map.picture && writePicture(map.picture)),
    '[end]\n',
  ].join('');
}
