// A pointed block finds its way round what is in between, so that a player thinks about the ball instead.
import { add, cellsApart, dot, equals, sub, type Vec2, vec, ZERO } from '../../math/vec2.ts';

/** Enough to get round any likely heap, and a bound on the work. */
const MAX_SEARCHED_CELLS = 120;
const MOVES = [vec(1, 0), vec(-1, 0), vec(0, 1), vec(0, -1), vec(1, 1), vec(-1, -1), vec(1, -1), vec(-1, 1)];

export type IsFree = (cell: Vec2) => boolean;

/** A diagonal move needs one of its two sides open. */
export function canMove(isFree: IsFree, from: Vec2, move: Vec2): boolean {
  if (!isFree(add(from, move))) return false;
  return (
    move.x === 0 ||
    move.y === 0 ||
    isFree(vec(from.x + move.x, from.y)) ||
    isFree(vec(from.x, from.y + move.y))
  );
}

function moveToward(from: Vec2, goal: Vec2): Vec2 {
  const steps = cellsApart(from, goal);
  const along = (gap: number): number => (2 * Math.abs(gap) >= steps ? Math.sign(gap) : 0);
  return vec(along(goal.x - from.x), along(goal.y - from.y));
}

function isLineFree(isFree: IsFree, from: Vec2, goal: Vec2): boolean {
  for (let cell = from; !equals(cell, goal); ) {
    const move = moveToward(cell, goal);
    if (!canMove(isFree, cell, move)) return false;
    cell = add(cell, move);
  }
  return true;
}

/** The first move toward the goal, or toward the nearest cell to it that can be reached. ZERO to stay. */
export function firstMove(isFree: IsFree, from: Vec2, goal: Vec2): Vec2 {
  if (equals(from, goal)) return ZERO;
  if (isLineFree(isFree, from, goal)) return moveToward(from, goal);
  const isGoalFree = isFree(goal);
  const hasArrived = (cell: Vec2): boolean => cellsApart(cell, goal) <= (isGoalFree ? 0 : 1);
  const gap = (cell: Vec2): number => dot(sub(cell, goal), sub(cell, goal));
  const keyOf = ({ x, y }: Vec2): number => y * 1024 + x;

  const seen = new Set([keyOf(from)]);
  const queue = [{ cell: from, first: ZERO }];
  let best = queue[0];
  for (let i = 0; i < queue.length && i < MAX_SEARCHED_CELLS && !hasArrived(best.cell); i++) {
    for (const move of MOVES) {
      const cell = add(queue[i].cell, move);
      if (seen.has(keyOf(cell)) || !canMove(isFree, queue[i].cell, move)) continue;
      const reached = { cell, first: i === 0 ? move : queue[i].first };
      seen.add(keyOf(cell));
      queue.push(reached);
      if (gap(cell) < gap(best.cell)) best = reached;
    }
  }
  return best.first;
}
