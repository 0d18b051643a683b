import { hashStep, hashValues } from '../../engine/math/hash.ts';
import { only } from '../../engine/world/entities.ts';
import { defineScratch, type World } from '../../engine/world/world.ts';
import { cellsWith, indexOf, LAW_BITS } from '../../physics/grid/board.ts';
import { Tile } from '../../physics/grid/tiles.ts';
import { previewOf } from './build.ts';
import { LEVELS, levelId } from './levels.ts';
import { levelMap } from './maps.ts';
import { isWon, type Position, playStep, type Step, startPositionOf, WAIT } from './position.ts';
import { SOLUTIONS } from './solutions.ts';
import { MATCH, MOVES, moveOfLetter, ruleSetOf, templateBoard } from './state.ts';

/** The steps so far, last first. */
interface StepList {
  readonly step: Step;
  readonly before?: StepList;
}

interface SearchNode {
  readonly position: Position;
  readonly path?: StepList;
  /** A hash of how much is left to do, and of where the last of it was done. */
  readonly stage: number;
}

/**
 * A best-first width search (Lipovetzky and Geffner). It prefers positions that show something never seen
 * at that stage, which keeps it from trying every way of digging the same grass.
 */
interface Search {
  readonly start: Position;
  /** The queues are indexed by novelty, and then by what is left to do. */
  readonly queues: SearchNode[][][];
  /** A bit for each hashed fact. A collision only makes a position look less new. */
  readonly seen: Uint8Array;
  readonly maxQueued: number;
  queued: number;
}

const NOVELTIES = 3;
const SEEN_BYTES_PER_NODE = 128;

const leftToDo = ({ heartsLeft, heroes }: Position): number => heartsLeft + heroes.size;

export function startSearch(start: Position, maxQueued: number): Search {
  const search: Search = {
    start,
    queues: Array.from({ length: NOVELTIES }, () => Array.from({ length: leftToDo(start) + 1 }, () => [])),
    seen: new Uint8Array(maxQueued * SEEN_BYTES_PER_NODE),
    maxQueued,
    queued: 1,
  };
  search.queues[0][leftToDo(start)].push({ position: start, stage: 0 });
  return search;
}

function markSeen({ seen }: Search, fact: number): boolean {
  const byte = (fact >>> 3) % seen.length;
  const bit = 1 << (fact & 7);
  const isNew = (seen[byte] & bit) === 0;
  seen[byte] |= bit;
  return isNew;
}

/**
 * Returns 0 if some tile is in a new place, 1 if some changed tile has not been seen with the hero here,
 * 2 if only the position as a whole is new, and NOVELTIES if it has been seen before.
 */
function noveltyOf(search: Search, position: Position, stage: number, heroIndex: number): number {
  const { tiles, marks } = position.board;
  const original = search.start.board.tiles.cells;
  const heroHash = hashStep(~stage, heroIndex * 2 + (position.frame % 2));
  let novelty = NOVELTIES;
  let whole = heroHash;
  for (let index = 0; index < original.length; index++) {
    const tile = tiles.cells[index];
    const mark = marks.cells[index] & LAW_BITS;
    if (tile === original[index] && mark === 0 && tile !== Tile.Hero) continue;
    const fact = (index << 12) | (mark << 5) | tile;
    if (markSeen(search, hashStep(stage, fact))) novelty = 0;
    if (markSeen(search, hashStep(heroHash, fact))) novelty = Math.min(novelty, 1);
    if (tile !== Tile.Empty) whole = hashStep(whole, fact);
  }
  return markSeen(search, whole) ? Math.min(novelty, 2) : novelty;
}

function stepsOf(path: StepList | undefined): Step[] {
  const steps: Step[] = [];
  for (let link = path; link; link = link.before) steps.push(link.step);
  return steps.reverse();
}

/** Only the first two heroes that are still inside move, which is enough and far quicker. */
function choicesIn({ heroes }: Position): Step[] {
  const movers = [...heroes.keys()].sort((a, b) => a - b).slice(0, 2);
  return [...movers.flatMap((hero) => MOVES.slice(1).map((_, index) => ({ hero, move: index + 1 }))), WAIT];
}

function takeNode(search: Search): SearchNode | undefined {
  for (const queues of search.queues) {
    const node = queues.find((queue) => queue.length > 0)?.shift();
    if (!node) continue;
    search.queued--;
    return node;
  }
  return undefined;
}

/** Expands this many positions, and returns the steps of a win if it finds one. */
export function continueSearch(search: Search, positions: number): Step[] | 'open' | 'exhausted' {
  for (let count = 0; count < positions; count++) {
    const node = takeNode(search);
    if (!node) return 'exhausted';
    for (const step of choicesIn(node.position)) {
      const position = playStep(node.position, step);
      const path = { step, before: node.path };
      if (isWon(position)) return stepsOf(path);
      if (position.isFatal) continue;
      const left = leftToDo(position);
      const cell = position.heroes.get(step.hero);
      const heroIndex = cell ? indexOf(position.board, cell) : -1;
      const stage = left === leftToDo(node.position) ? node.stage : hashStep(left, heroIndex);
      const novelty = noveltyOf(search, position, stage, heroIndex);
      // As the queues fill, only the newer positions find room.
      if (novelty === NOVELTIES || search.queued * (novelty + 1) >= search.maxQueued) continue;
      if (cellsWith(position.board, Tile.Heart).length < position.heartsLeft) continue;
      search.queues[novelty][left].push({ position, path, stage });
      search.queued++;
    }
  }
  return 'open';
}

/** A solution has a letter for each frame. With several heroes, a digit says whose moves follow. */
export function readSolution(text: string): Step[] {
  const steps: Step[] = [];
  let hero = 0;
  for (const char of text) {
    if (/\d/.test(char)) hero = Number(char);
    else steps.push({ hero, move: moveOfLetter(char) });
  }
  return steps;
}

const LEVEL_CELLS = 20 * 12;
/** A room's bots share one search. Its work in a tick and its memory are counted in cells. */
const CELLS_PER_TICK = 4 * LEVEL_CELLS;
const MAX_SEARCH_TICKS = 2700;
const QUEUED_CELLS = 6000 * LEVEL_CELLS;

const RECORDED = new Map(
  LEVELS.map((level) => [templateHash(previewOf(levelMap(level))), SOLUTIONS[levelId(level)]]),
);

/** Returns the recorded steps for this many heroes, if this round's cave is a built-in level. */
export function recordedSteps(world: World, heroes: number): Step[] | undefined {
  const solution = RECORDED.get(templateHash(world))?.[heroes];
  return solution === undefined ? undefined : readSolution(solution);
}

interface SharedSearch {
  readonly round: number;
  ticksLeft: number;
  lastTick?: number;
  search?: Search;
  steps?: Step[];
}

const searchesOf = defineScratch((): { latest?: SharedSearch } => ({}));

/** Returns a lone hero's way through this round's cave, or undefined while the search goes on and if it fails. */
export function findSolution(world: World): Step[] | undefined {
  const searches = searchesOf(world);
  const { round, caveHeight } = only(world, MATCH);
  if (searches.latest?.round !== round)
    searches.latest = { round, ticksLeft: MAX_SEARCH_TICKS, steps: recordedSteps(world, 1) };
  const shared = searches.latest;
  if (shared.steps || shared.ticksLeft === 0 || shared.lastTick === world.tick) return shared.steps;

  const cells = Math.max(world.width * caveHeight, LEVEL_CELLS);
  shared.lastTick = world.tick;
  shared.search ??= startSearch(startPositionOf(world, 1), Math.ceil(QUEUED_CELLS / cells));
  const found = continueSearch(shared.search, Math.ceil(CELLS_PER_TICK / cells));
  shared.ticksLeft = found === 'open' ? shared.ticksLeft - 1 : 0;
  if (shared.ticksLeft === 0) shared.search = undefined;
  if (typeof found !== 'string') shared.steps = found;
  return shared.steps;
}

/** Identifies this round's cave, whatever its map is called. */
function templateHash(world: World): number {
  const { tiles, area } = templateBoard(world);
  const cells = tiles.cells.subarray(area.y * area.width, (area.y + area.height) * area.width);
  return hashValues(ruleSetOf(world).order === 'rows' ? area.width : -area.width, cells);
}
