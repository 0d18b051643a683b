// Heartlight's LEVELS.HL: levels of 12 rows between braces, with comments around them.

import { findChar, type GameMap, type MapProblem } from '../../engine/maps/map.ts';
import { type ForeignFormat, type ReadMap, refuseAt, withoutMarks } from '../../engine/maps/source.ts';
import { HEIGHT, type LevelText, splitLevels, tidyRows, WIDTH } from './level-text.ts';

const HERO = '*';
const SETTINGS = { rules: 'classic' };

/** Returns what keeps these rows from being a level. The mode checks their characters. */
function levelProblem(rows: readonly string[]): MapProblem | undefined {
  if (rows.length !== HEIGHT) return { message: `A level has ${HEIGHT} rows, and this has ${rows.length}.` };
  const y = rows.findIndex(({ length }) => length > WIDTH);
  if (y >= 0) {
    const message = `A row has at most ${WIDTH} characters, and this has ${rows[y].length}.`;
    return { message, at: { x: WIDTH, y } };
  }
  const [, at] = findChar(rows, HERO);
  return at && { message: `A level has one hero (${HERO}), and this has more.`, at };
}

function readLevel(level: LevelText, number: number): ReadMap {
  const { rows: lines, warnings } = tidyRows(level);
  const rows = lines.map(({ text }) => text.padEnd(WIDTH));
  const about = { mode: 'caves', name: `Level ${number}`, author: level.author };
  return {
    map: { ...about, width: WIDTH, height: HEIGHT, rows, things: [], settings: SETTINGS },
    problem: level.problem ?? levelProblem(rows),
    warnings: [...level.warnings, ...warnings],
    placeOf: ({ at, line }) => `Level ${number}, line ${line ?? (at ? lines[at.y].number : level.line)}`,
  };
}

/** Heartlight itself reads only braces at a line's start. In a file that has those, the rest may be comments. */
function readLevels(text: string): ReadMap[] {
  const levels = splitLevels(text);
  const isStrict = ({ indent }: LevelText): boolean => indent === '';
  const hasStrict = levels.some(isStrict);
  let count = 0;
  return levels.map((level) => {
    const read = { ...readLevel(level, count + 1), mayBeComment: hasStrict && !isStrict(level) };
    if (read.mayBeComment && read.problem)
      return { ...read, placeOf: ({ line }) => `Line ${line ?? level.line}` };
    count++;
    return read;
  });
}

/** Returns why a cave cannot be written as a level, if it cannot. Its name is lost in any case. */
export function heartlightProblem(map: GameMap): string | undefined {
  if (map.width !== WIDTH || map.height !== HEIGHT)
    return `A level is ${WIDTH} by ${HEIGHT} tiles, and this is ${map.width} by ${map.height}.`;
  if (Object.entries(map.settings).some(([key, value]) => key !== 'rules' || value !== SETTINGS.rules))
    return 'A level has the classic rules, and no other settings.';
  return levelProblem(map.rows)?.message;
}

/** The file has the line ends and the final Ctrl-Z that the original game's has. */
export function writeHeartlight(maps: readonly GameMap[]): string {
  const lines = maps.flatMap((map) => {
    const cause = heartlightProblem(map);
    if (cause) throw refuseAt(map.name, cause);
    return [...(map.author ? [`author: ${map.author}`] : []), '{', ...map.rows, '}', ''];
  });
  return `${lines.join('\r\n')}\x1a`;
}

export const HEARTLIGHT: ForeignFormat = {
  description: 'Heartlight levels of 12 rows',
  fileName: 'LEVELS.HL',
  note: 'One level for Heartlight.',
  // A quote after the brace would make it JSON.
  read: (text) => (/^\s*\{\s*"/.test(withoutMarks(text)) ? [] : readLevels(text)),
  problemOf: heartlightProblem,
  write: writeHeartlight,
};
