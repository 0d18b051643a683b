import { findChar, type GameMap, type MapProblem, type Palette } from '../../engine/maps/map.ts';
import { emptyWorld } from '../../engine/mode/match.ts';
import type { Requirements } from '../../engine/mode/mode.ts';
import { spawn } from '../../engine/world/entities.ts';
import type { Setup, World } from '../../engine/world/world.ts';
import { RULE_SETS } from '../../physics/grid/board.ts';
import { paintRows } from '../../physics/grid/tiles.ts';
import { RULES } from './rules.ts';
import { type CaveStyle, LEGEND, MATCH, MAX_HEROES } from './state.ts';

export const PALETTE: Palette = { legend: LEGEND, things: [], terrain: false };

export const MAX_SIDE_TILES = 64;
/** A race plays eight copies of a cave in one tick. */
const MAX_CAVE_TILES = 1000;

/** A map may be several caves of one size, stacked. They are played in turn, from the top. */
export const roundsOf = (map: GameMap): number => Number(map.settings.rounds ?? 1);

export function build(setup: Setup, map: GameMap): World {
  const style = setup.options.style as CaveStyle;
  const rounds = roundsOf(map);
  const caveHeight = map.height / rounds;
  const height = map.height + caveHeight * (style === 'race' ? MAX_HEROES : 1);
  const world = emptyWorld(RULES, setup, { width: map.width, height });
  paintRows(world, LEGEND, map.rows);
  const sweepsByColumns = Number(map.settings.rules === 'columns');
  spawn(world, MATCH, { caveHeight, rounds, sweepsByColumns });
  return world;
}

function checkShape(map: GameMap): string | undefined {
  const rounds = roundsOf(map);
  const ruleSets = Object.keys(RULE_SETS);
  if (map.width > MAX_SIDE_TILES || map.height > MAX_SIDE_TILES) {
    return `A cave map is at most ${MAX_SIDE_TILES} by ${MAX_SIDE_TILES} tiles, and this is ${map.width} by ${map.height}.`;
  }
  if (!ruleSets.includes(map.settings.rules ?? 'classic')) {
    return `The setting rules cannot be "${map.settings.rules}". Use: ${ruleSets.join(', ')}.`;
  }
  if (!Number.isInteger(rounds) || rounds < 1 || map.height % rounds !== 0) {
    return `The setting rounds must be a whole number that divides the height, ${map.height}.`;
  }
  if ((map.width * map.height) / rounds > MAX_CAVE_TILES) {
    return `A cave has at most ${MAX_CAVE_TILES} tiles, and this has ${(map.width * map.height) / rounds}.`;
  }
  return undefined;
}

function checkCave(map: GameMap, top: number, height: number): MapProblem[] {
  const rows = map.rows.slice(top, top + height);
  const name = height === map.height ? 'The cave' : `Cave ${top / height + 1}`;
  const starts = findChar(rows, '*').map(({ x, y }) => ({ x, y: y + top }));
  const maxStarts = height === map.height ? MAX_HEROES : 1;
  const problems: MapProblem[] = [];
  if (starts.length === 0) problems.push({ message: `${name} has no hero (*).` });
  if (starts.length > maxStarts) {
    const message = `${name} has ${starts.length} starts (*), and the most is ${maxStarts}.`;
    problems.push({ message, at: starts[maxStarts] });
  }
  if (findChar(rows, '!').length === 0 && (starts.length < 2 || findChar(rows, '$').length === 0)) {
    problems.push({ message: `${name} has no door (!).` });
  }
  return problems;
}

export function checkMap(map: GameMap): MapProblem[] {
  const message = checkShape(map);
  if (message) return [{ message }];
  const height = map.height / roundsOf(map);
  return Array.from({ length: roundsOf(map) }, (_, round) => checkCave(map, round * height, height)).flat();
}

/** One start makes a level; several make a shared cave, and one with no door is for Scramble alone. */
export function requirementsOf(map: GameMap): Requirements {
  if (roundsOf(map) > 1) return { style: ['race'] };
  if (findChar(map.rows, '*').length < 2) return { style: ['campaign', 'race'] };
  const has = (char: string): boolean => findChar(map.rows, char).length > 0;
  return { style: [...(has('!') ? ['together'] : []), ...(has('$') ? ['scramble'] : [])] };
}

export function caveMap(name: string, rows: readonly string[], settings: GameMap['settings'] = {}): GameMap {
  const about = { mode: RULES.name, name, author: 'Tumbledown' };
  const size = { width: rows[0].length, height: rows.length };
  return { ...about, ...size, rows, things: [], settings: { rules: 'classic', ...settings } };
}

/** Returns a world with nobody in it, for looking at how a map starts. */
export function previewOf(map: GameMap): World {
  const [style] = requirementsOf(map).style;
  return build({ mode: RULES.name, map: map.name, seed: 0, options: { style, pace: 'normal' } }, map);
}
