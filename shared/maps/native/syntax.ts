// The native format's smallest parts. docs/maps.md describes the whole.
import type { BadInput } from '../../world/bad-input.ts';
import { type Line, quote, refuseAt } from '../source.ts';

export const SIGNATURE = 'tumbledown map';
export const VERSION = 1;

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

export function refuseLine(line: Line, cause: string): BadInput {
  return refuseAt(`Line ${line.number}`, cause);
}

export function readNumber(line: Line, word: string): number {
  if (NUMBER.test(word)) return Number(word);
  throw refuseLine(line, `${quote(word)} is not a number. Write it like 12 or 3.5.`);
}

/** The bars keep a row's spaces safe from editors that trim lines. */
export const writeRow = (row: string): string => `|${row}|`;

export function readRow(line: Line): string {
  const { text } = line;
  if (text.length > 1 && text.startsWith('|') && text.endsWith('|')) return text.slice(1, -1);
  throw refuseLine(line, 'A row stands between two bars, like |..#..|.');
}

/** In one order whatever order they were made in, so that equal maps are equal text. */
export function sortedEntries<T>(record: Readonly<Record<string, T>> = {}): [string, T][] {
  return Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
}
