// Finds the levels in a text as people type and paste them: between braces or not, indented or not, with tabs.
import { MAX_LEVELS, type MapProblem } from '../../engine/maps/map.ts';
import { type Line, linesOf, nearest, quote } from '../../engine/maps/source.ts';
import { BadInput } from '../../engine/world/bad-input.ts';
import { LEGEND } from './state.ts';

export const WIDTH = 20;
export const HEIGHT = 12;

/** The first that makes the rows fit is taken. */
const TAB_WIDTHS = [8, 4, 2];
/** A longer line is no row, however it is indented. */
const MAX_LINE_LENGTH = 200;
/** Without braces, less than this is taken for a comment's decoration. */
const MIN_BARE = { rows: 4, kindsOfTile: 3 };
const TILE_CHARS = new Set(LEGEND.map(({ char }) => char));
const PAIR = /^\s*([a-z]{1,20})\s*[:=](.*)$/is;
/** What people may expect a level to have, from the native format. */
const NATIVE_KEYS = ['name', 'title', 'rules', 'rounds'];

export interface LevelText {
  /** The line of its opening brace or, if it has none, of its first row. */
  readonly line: number;
  /** What stands before its opening brace. It is undefined without one. */
  readonly indent?: string;
  readonly rows: Line[];
  readonly author: string;
  readonly warnings: MapProblem[];
  problem?: MapProblem;
}

const isBlank = (line: Line | undefined): boolean => !line?.text;
const visibleChars = (text: string): string[] => [...text.replace(/\s/g, '')];

/** A row with a slip or two still counts, so that the slip is reported. */
function isRowLike({ text }: Line): boolean {
  if (text.length > MAX_LINE_LENGTH) return false;
  const chars = visibleChars(text);
  return 3 * chars.filter((char) => !TILE_CHARS.has(char)).length <= chars.length;
}

/** Says how many of the lines from `start` make one level. A blank line may be an empty row, or the level's end. */
function bareLength(lines: readonly Line[], start: number, run: number): number {
  if (run % HEIGHT === 0) return HEIGHT;
  const spaced = lines.slice(start, start + 2 * HEIGHT - 1);
  if (spaced.length === 2 * HEIGHT - 1 && spaced.every((line, index) => isBlank(line) === (index % 2 === 1)))
    return spaced.length;
  return !isBlank(lines[start + HEIGHT - 1]) && isBlank(lines[start + HEIGHT]) ? HEIGHT : run;
}

function* bareLevels(lines: readonly Line[]): Generator<Line[]> {
  for (let start = 0, nextBlank = 0; start < lines.length; ) {
    nextBlank = Math.max(nextBlank, start);
    while (!isBlank(lines[nextBlank])) nextBlank++;
    const length = nextBlank === start ? 1 : bareLength(lines, start, nextBlank - start);
    const rows = lines.slice(start, start + length);
    start += length;
    const kinds = new Set(rows.flatMap(({ text }) => visibleChars(text)));
    if (rows.length >= MIN_BARE.rows && kinds.size >= MIN_BARE.kindsOfTile) yield rows;
  }
}

/** At a line's start a brace may have a note after it. Further in, it must stand alone, or it is part of a comment. */
function isBrace({ text }: Line, brace: string): boolean {
  // No note begins with a control character, but the halves of a letter such as Ż do in UTF-16 with no mark.
  return text.trim() === brace || (text.startsWith(brace) && !/^.[^\P{Cc}\t]/u.test(text));
}

export function splitLevels(text: string): LevelText[] {
  const levels: LevelText[] = [];
  let open: LevelText | undefined;
  /** These three gather between levels. */
  let loose: Line[] = [];
  let credit: { readonly line: number; readonly author: string } | undefined;
  let warnings: MapProblem[] = [];

  function begin(level: Pick<LevelText, 'line' | 'rows' | 'indent' | 'problem'>): LevelText {
    if (levels.length === MAX_LEVELS)
      throw new BadInput(`The file has more than the limit of ${MAX_LEVELS} levels.`);
    const begun = { ...level, author: credit?.author ?? '', warnings };
    levels.push(begun);
    warnings = [];
    // What has neither a brace nor a level's height may be a drawing in a comment.
    if (level.indent !== undefined || level.rows.length >= HEIGHT) credit = undefined;
    return begun;
  }
  function endLoose(): void {
    for (const rows of bareLevels(loose)) begin({ line: rows[0].number, rows });
    loose = [];
  }
  function abandon(): void {
    if (open) open.problem = { message: 'This { is never closed by a } line.' };
  }
  function readComment({ number: line, text }: Line): void {
    const [, word = '', value] = PAIR.exec(text) ?? [];
    const key = word.toLowerCase();
    const hint = nearest(key, ['author']) ? ' Did you mean "author"?' : '';
    if (key === 'author') credit = { line, author: value.trim() };
    else if (hint || NATIVE_KEYS.includes(key))
      warnings.push({
        message: `A Heartlight level has no setting ${quote(word)}, so it is ignored.${hint}`,
        line,
      });
  }

  for (const line of linesOf(text)) {
    if (isBrace(line, '{')) {
      abandon();
      endLoose();
      open = begin({ line: line.number, indent: line.text.slice(0, line.text.indexOf('{')), rows: [] });
    } else if (open && isBrace(line, '}')) open = undefined;
    else if (open) open.rows.push(line);
    else if (line.text.startsWith('}') && isBrace(line, '}')) {
      loose = [];
      begin({
        line: line.number,
        indent: '',
        rows: [],
        problem: { message: 'This } has no { line before it.' },
      });
    } else if (isRowLike(line)) loose.push(line);
    else {
      endLoose();
      readComment(line);
    }
  }
  abandon();
  endLoose();
  if (credit)
    warnings.push({ message: 'No level follows this author, so it is ignored.', line: credit.line });
  levels.at(-1)?.warnings.push(...warnings.slice(0, MAX_LEVELS));
  return levels;
}

function expandTabs(text: string, tabWidth: number): string {
  if (text.length > MAX_LINE_LENGTH) return text;
  return text
    .split('\t')
    .reduce((left, part) => left + ' '.repeat(tabWidth - (left.length % tabWidth)) + part);
}

const leadingTabs = (text: string): number => text.search(/[^\t]|$/);

/** A row may begin with empty cells, so only the brace's indent, whole tabs and what would not fit are taken off. */
function unindent(texts: readonly string[], braceIndent: string, tabWidth: number): string[] {
  const rows = texts.map((text) => expandTabs(text, tabWidth));
  const filled = rows.filter(Boolean);
  const shared = Math.min(...filled.map((row) => row.search(/\S/)));
  const sharedTabs = Math.min(...texts.filter(Boolean).map(leadingTabs));
  const excess = Math.max(...filled.map(({ length }) => length - WIDTH));
  const indent = Math.min(
    shared,
    Math.max(expandTabs(braceIndent, tabWidth).length, sharedTabs * tabWidth, excess),
  );
  return rows.map((row) => row.slice(indent));
}

/** Returns a level's rows without their indent, and says what had to be guessed. */
export function tidyRows({ rows: typed, indent = '' }: LevelText): { rows: Line[]; warnings: MapProblem[] } {
  const filled = typed.filter((line) => !isBlank(line));
  const lines = filled.length === HEIGHT ? filled : typed;
  if (lines.length !== HEIGHT) return { rows: lines, warnings: [] };
  // Web pages keep a row's spaces as no-break spaces, and in a legacy code page those cannot be decoded.
  const texts = lines.map(({ text }) => text.replace(/[\u00a0\ufffd]/g, ' ').trimEnd());
  const fits = (width: number): boolean =>
    unindent(texts, indent, width).every(({ length }) => length <= WIDTH);
  const tabWidth = TAB_WIDTHS.find(fits) ?? TAB_WIDTHS[0];
  const sharedTabs = Math.min(...texts.filter(Boolean).map(leadingTabs));
  const guesses: [Line | undefined, string][] = [
    [
      lines === filled ? typed.find(isBlank) : undefined,
      `The level has ${HEIGHT} rows without its blank lines, so those are skipped.`,
    ],
    [
      lines.find(({ text }) => text.includes('\t', sharedTabs)),
      `A tab is read as empty cells, up to the next multiple of ${tabWidth} columns.`,
    ],
    [
      lines.find(({ text }) => text.includes('\ufffd')),
      'A character that is not UTF-8 is read as an empty cell.',
    ],
  ];
  return {
    rows: unindent(texts, indent, tabWidth).map((text, y) => ({ number: lines[y].number, text })),
    warnings: guesses.flatMap(([line, message]) => (line ? [{ message, line: line.number }] : [])),
  };
}
