// What the readers of text share: lines, and errors that point to one.
import { closestMatch } from 'leven';
import { BadInput } from '../world/bad-input.ts';
import type { GameMap, MapProblem } from './map.ts';

/** Bounds the memory of a file that is nothing but line ends. The largest valid map has about 300,000. */
const MAX_LINES = 500_000;
const MAX_QUOTED_LENGTH = 40;

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

/** A map as it was read, not yet checked. */
export interface ReadMap {
  readonly map: GameMap;
  /** Why one level of a file could not be read. */
  readonly problem?: MapProblem;
  /** If set, a problem only leaves this level out, since it may not be meant as one. */
  readonly mayBeComment?: boolean;
  /** What the reading guessed, changed or could not do. They do not keep the map from being played. */
  readonly warnings?: readonly MapProblem[];
  /** Where in the file a problem lies, such as "Level 3, line 52". */
  placeOf(problem: MapProblem): string;
}

/** Drops NULs, and the byte order marks and DOS's Ctrl-Z that joining files can leave on any line. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is dropped
export const withoutMarks = (text: string): string => text.replace(/[\0\x1a\ufeff]+/g, '');

/** The lines have no marks and no trailing spaces. */
export function linesOf(text: string): Line[] {
  const lines = withoutMarks(text).split(/\r{0,2}\n|\r/, MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw new BadInput(`The file has more than the limit of ${MAX_LINES} lines.`);
  return lines.map((line, index) => ({ number: index + 1, text: line.trimEnd() }));
}

export const sayAt = (place: string, text: string): string => (place ? `${place}: ${text}` : text);

export const refuseAt = (place: string, cause: string): BadInput => new BadInput(sayAt(place, cause));

/** Quotes a piece of a file for a message. It is cut short, and holds no character that a terminal would obey. */
export function quote(text: string): string {
  const shown = text.slice(0, MAX_QUOTED_LENGTH).replace(/(?! )[\p{C}\p{Z}]/gu, (char) => {
    const code = (char.codePointAt(0) ?? 0).toString(16).toUpperCase();
    return `<U+${code.padStart(4, '0')}>`;
  });
  return `"${shown}${text.length > MAX_QUOTED_LENGTH ? '…' : ''}"`;
}

/** Returns the known word that this one is probably a slip for. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, MAX_QUOTED_LENGTH);
  return closestMatch(typed, known, { maxDistance: Math.ceil(typed.length / 3) });
}

/** A sentence to follow one about an unknown word. It names the nearest known word, or else all of them. */
export function suggest(word: string, known: readonly string[]): string {
  const match = nearest(word, known);
  if (match) return ` Did you mean "${match}"?`;
  return known.length > 0 ? ` Use: ${known.join(', ')}.` : '';
}

/** Another game's text format, in which a mode's maps can be read and written. */
export interface ForeignFormat {
  /** Completes "Use a Tumbledown map, a PNG, or ...". */
  readonly description: string;
  readonly fileName: string;
  /** One sentence for the editor's export dialog. */
  readonly note: string;
  /** Returns nothing for a text that is not in this format. */
  read(text: string): ReadMap[];
  /** Returns the reason why a map cannot be written in this format, if there is one. */
  problemOf(map: GameMap): string | undefined;
  write(maps: readonly GameMap[]): string;
}
