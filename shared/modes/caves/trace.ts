import { findChar } from '../../engine/maps/map.ts';
import type { Tracer } from '../../engine/mode/mode.ts';
import { BadInput } from '../../engine/world/bad-input.ts';
import { only } from '../../engine/world/entities.ts';
import { applyCommand } from '../../engine/world/step.ts';
import type { RULE_SETS } from '../../physics/grid/board.ts';
import { readRows } from '../../physics/grid/tiles.ts';
import { caveMap, MAX_SIDE_TILES, previewOf } from './build.ts';
import { playFrame } from './frames.ts';
import { RULES } from './rules.ts';
import { CAVE, caveBoard, HERO, HeroStatus, LEGEND, moveOfLetter, PLAY_LEGEND } from './state.ts';

const MAX_MOVES = 20_000;

function readBoard(rows: unknown): string[] {
  if (!Array.isArray(rows) || rows.length === 0 || rows.some((row) => typeof row !== 'string')) {
    throw new BadInput('"rows" must be a list of strings.');
  }
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width > MAX_SIDE_TILES || rows.length > MAX_SIDE_TILES) {
    throw new BadInput(`A board is at most ${MAX_SIDE_TILES} by ${MAX_SIDE_TILES} cells.`);
  }
  rows.forEach((row: string, y) => {
    const unknown = [...row].find((cell) => !LEGEND.some(({ char }) => char === cell));
    if (unknown) throw new BadInput(`Row ${y + 1} has the unknown character ${JSON.stringify(unknown)}.`);
  });
  const heroes = findChar(rows, '*').length;
  if (heroes !== 1) throw new BadInput(`The board needs one hero (*), and has ${heroes}.`);
  return rows.map((row) => row.padEnd(width));
}

function readMoves(moves: unknown): number[] {
  if (typeof moves !== 'string' || !/^[LRUD.]*$/.test(moves)) {
    throw new BadInput('"moves" must be a string of L, R, U, D and dots.');
  }
  if (moves.length > MAX_MOVES) throw new BadInput(`A case has at most ${MAX_MOVES} moves.`);
  return [...moves].map(moveOfLetter);
}

/** Plays a case as a campaign level, but on through a death or a win, where a match would restart or stop. */
export function caveTracer(ruleSet: keyof typeof RULE_SETS): Tracer {
  return (traceCase) => {
    const { rows, moves } = Object(traceCase) as Record<string, unknown>;
    const world = previewOf(caveMap('Trace', readBoard(rows), { rules: ruleSet }));
    applyCommand(RULES, world, { type: 'join', seat: 0 });
    const cave = only(world, CAVE);
    const hero = only(world, HERO);
    const frames = readMoves(moves).map((move) => {
      hero.taps = move;
      world.events = [];
      playFrame(world, cave);
      return readRows(world, PLAY_LEGEND, caveBoard(world, cave).area);
    });
    const outcome =
      hero.status === HeroStatus.Out ? 'won' : hero.status === HeroStatus.Dead ? 'dead' : 'playing';
    return { frames, facts: { outcome, hearts: cave.heartsLeft } };
  };
}
