// Heartlight's LEVELS.HL: levels of 12 rows between braces, with comments around them.

import { findChar, type GameMap, MAX_LEVELS, type MapProblem } from '../../engine/maps/map.ts';
import { type ForeignFormat, type Line, linesOf, type ReadMap, refuseAt } from '../../engine/maps/source.ts';
import { BadInput } from '../../engine/world/bad-input.ts';

const WIDTH = 20;
const HEIGHT = 12;
const HERO = '*';
const SETTINGS = { rules: 'classic' };
const CREDIT = /^\s*author\s*:(.*)$/is;

interface LevelText {
  readonly number: number;
  readonly author: string;
  /** The line of its opening brace. */
  readonly line: number;
  readonly rows: Line[];
}

const placeIn = (level: LevelText, line: number): string => `Level ${level.number}, line ${line}`;

function splitLevels(text: string): LevelText[] {
  const levels: LevelText[] = [];
  let open: LevelText | undefined;
  let author = '';
  for (const line of linesOf(text)) {
    if (line.text.startsWith('{')) {
      if (open) break;
      if (levels.length === MAX_LEVELS)
        throw new BadInput(`The file has more than the limit of ${MAX_LEVELS} levels.`);
      open = { number: levels.length + 1, author, line: line.number, rows: [] };
      author = '';
    } else if (line.text.startsWith('}')) {
      if (!open)
        throw refuseAt(`Level ${levels.length + 1}, line ${line.number}`, 'This } has no { line before it.');
      levels.push(open);
      open = undefined;
    } else if (open) open.rows.push(line);
    else author = CREDIT.exec(line.text)?.[1].trim() ?? author;
  }
  if (open) throw refuseAt(placeIn(open, open.line), 'This { is never closed by a } line.');
  return levels;
}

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

function readLevel(level: LevelText): ReadMap {
  const placeOf = ({ at }: MapProblem): string => placeIn(level, at ? level.line + 1 + at.y : level.line);
  const rows = level.rows.map(({ text }) => text.padEnd(WIDTH));
  const problem = levelProblem(rows);
  if (problem) throw refuseAt(placeOf(problem), problem.message);
  const about = { mode: 'caves', name: `Level ${level.number}`, author: level.author };
  return { map: { ...about, width: WIDTH, height: HEIGHT, rows, things: [], settings: SETTINGS }, placeOf };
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
  description: 'Heartlight levels between { and } lines',
  fileName: 'LEVELS.HL',
  note: 'One level for Heartlight.',
  // A quote after the brace would make it JSON.
  matches: (text) => /^\ufeff?\{(?!\s*")/m.test(text),
  read: (text) => splitLevels(text).map(readLevel),
  problemOf: heartlightProblem,
  write: writeHeartlight,
};
