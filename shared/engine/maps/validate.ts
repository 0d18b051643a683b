// Checks a map. The server, the command line and the editor all use this one check.
import { TILE_PIXELS } from '../world/units.ts';
import {
  type GameMap,
  MAX_DRAWN_SIDE_TILES,
  MAX_ENTRIES,
  MAX_PICTURE_BYTES,
  MAX_SIDE_TILES,
  MAX_SQUARE_TILES,
  MAX_TEXT_LENGTH,
  MAX_THINGS,
  MAX_VALUE,
  type MapProblem,
  MIB,
  type Palette,
  type Size,
  type Thing,
} from './map.ts';
import { readSettings, type SettingsOwner } from './settings.ts';
import { nearest, quote, type ReadMap, refuseAt, sayAt, suggest } from './source.ts';

/** What a mode allows in the maps that people make for it. */
export interface MapSpec {
  readonly palette: Palette;
  /** The values of the settings that the mode's editor does not list, with the default first. */
  readonly otherSettings?: Readonly<Record<string, readonly string[]>>;
  /** Returns what is wrong with a map that fits the limits and the palette. */
  check(map: GameMap): MapProblem[];
  /** Returns what will spoil play on a map that passes `check`. It may take seconds. */
  warnings?(map: GameMap): MapProblem[];
}

/** A map for `editing` may be unfinished, so it is held to the limits and the palette but not to its mode's check. */
export type MapPurpose = 'play' | 'editing';

interface MapOwner extends SettingsOwner {
  readonly customMaps?: MapSpec;
}

const KEY = /^[a-z][a-z0-9-]{0,31}$/;

export function sizeProblem({ width, height }: Size, isDrawn: boolean): string | undefined {
  const max = isDrawn ? MAX_DRAWN_SIDE_TILES : MAX_SIDE_TILES;
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= max))
    return `A map is from 1 to ${max} tiles each way, and this is ${width} by ${height}.`;
  if (isDrawn && width * height > MAX_SQUARE_TILES * MAX_SQUARE_TILES)
    return `A map has at most the area of ${MAX_SQUARE_TILES} by ${MAX_SQUARE_TILES} tiles, and this is ${width} by ${height}.`;
  return undefined;
}

/** Any text that passes this check also survives being written to a file and read back. */
function* textProblems({ name, author, settings }: GameMap): Generator<MapProblem> {
  if (name === '') yield { message: 'The map needs a name.' };
  if (Object.keys(settings).length > MAX_ENTRIES)
    yield { message: `A map has at most ${MAX_ENTRIES} settings.` };
  for (const [key, text] of [...Object.entries({ name, author }), ...Object.entries(settings)]) {
    const isShort = text.length <= 2 * MAX_TEXT_LENGTH && [...text].length <= MAX_TEXT_LENGTH;
    if (!KEY.test(key)) yield { message: `${quote(key)} cannot be the name of a setting.` };
    else if (!isShort || /[\p{Cc}\p{Cs}\ufeff]/u.test(text) || text !== text.trim())
      yield {
        message: `The ${key} must be one line of at most ${MAX_TEXT_LENGTH} characters, with no spaces around it.`,
      };
  }
}

function* rowProblems(
  { rows, width, height }: GameMap,
  title: string,
  palette: Palette,
): Generator<MapProblem> {
  if (rows.length === 0) return;
  const chars = palette.legend.map(({ char }) => char);
  if (chars.length === 0) return yield { message: `${title} maps have no tiles.` };
  if (rows.length !== height)
    return yield { message: `The map is ${height} tiles high, and has ${rows.length} rows.` };
  for (const [y, row] of rows.entries()) {
    const cells = [...row.slice(0, width + 1)];
    const x = cells.findIndex((char) => !chars.includes(char));
    if (x >= 0) {
      const known = chars.map((char) => (char === ' ' ? 'space' : char)).join(' ');
      yield {
        message: `Unknown character ${quote(cells[x])} in column ${x + 1}. ${title} has: ${known}`,
        at: { x, y },
      };
    } else if (row.length !== width)
      yield { message: `The map is ${width} tiles wide, and this row has ${row.length}.`, at: { x: 0, y } };
  }
}

function valuesProblem({ kind, values = {} }: Thing): string | undefined {
  const entries = Object.entries(values);
  if (entries.length > MAX_ENTRIES) return `A thing has at most ${MAX_ENTRIES} values.`;
  const bad = entries.find(([key, value]) => !KEY.test(key) || !(Math.abs(value) <= MAX_VALUE));
  return bad && `The ${kind}'s value ${quote(bad[0])} must have a plain name, and lie within ±${MAX_VALUE}.`;
}

function* thingProblems(map: GameMap, title: string, palette: Palette): Generator<MapProblem> {
  if (map.things.length > MAX_THINGS) return yield { message: `A map has at most ${MAX_THINGS} things.` };
  const counts = new Map<string, number>();
  const kinds = palette.things.map(({ kind }) => kind);
  const hintFor = (kind: string): string =>
    nearest(kind, kinds) ? suggest(kind, kinds) : ` ${title} has: ${kinds.join(', ') || 'none'}.`;
  for (const thing of map.things) {
    const { kind, x, y } = thing;
    const at = { x, y };
    const max = palette.things.find((entry) => entry.kind === kind)?.max;
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    const message = valuesProblem(thing);
    if (max === undefined) yield { message: `Unknown thing ${quote(kind)}.${hintFor(kind)}`, at };
    else if (count === max + 1) yield { message: `A map has at most ${max} of the kind ${kind}.`, at };
    else if (!(x >= 0 && x <= map.width && y >= 0 && y <= map.height))
      yield { message: `The ${kind} lies outside the map.`, at };
    else if (message) yield { message, at };
  }
}

function* terrainProblems(map: GameMap, title: string, palette: Palette): Generator<MapProblem> {
  const { terrain, picture } = map;
  if (terrain && !palette.terrain) yield { message: `${title} maps have no terrain.` };
  if (!terrain && palette.terrain) yield { message: `${title} maps need terrain.` };
  if (terrain && terrain.length !== map.width * map.height * TILE_PIXELS)
    yield { message: 'The terrain is not the size of the map.' };
  if (picture && !terrain) yield { message: 'Only a map with terrain can have a picture.' };
  if (picture && picture.length > MAX_PICTURE_BYTES)
    yield { message: `The picture is larger than the limit of ${MAX_PICTURE_BYTES / MIB} MiB.` };
}

/** Returns nothing for a map that is fit for the purpose. */
export function mapProblems(
  map: GameMap,
  { title, customMaps }: MapOwner,
  purpose: MapPurpose = 'play',
): MapProblem[] {
  if (!customMaps) return [{ message: `${title} can be played only on its built-in maps.` }];
  const message = sizeProblem(map, map.rows.length > 0 || map.terrain !== undefined);
  if (message) return [{ message }];
  const violations = [rowProblems, thingProblems, terrainProblems].flatMap((find) => [
    ...find(map, title, customMaps.palette),
  ]);
  return [
    ...textProblems(map),
    ...(violations.length > 0 || purpose === 'editing' ? violations : customMaps.check(map)),
  ];
}

/** Returns the map as it will be played, or throws its first problem. Each message begins with its place in the file. */
export function checkRead(
  read: ReadMap,
  mode: MapOwner,
  purpose: MapPurpose,
): { map: GameMap; warnings: string[] } {
  const { map, warnings } = readSettings(read.map, mode);
  const place = (warning: MapProblem): string => sayAt(read.placeOf(warning), warning.message);
  const problem = read.problem ?? mapProblems(map, mode, purpose)[0];
  if (problem) throw refuseAt(read.placeOf(problem), problem.message);
  const ofMode = purpose === 'play' ? mode.customMaps?.warnings?.(map) : undefined;
  return { map, warnings: [...(read.warnings ?? []), ...warnings, ...(ofMode ?? [])].map(place) };
}
