import { equals, mix, type Rect, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, defineKind, type EntityOf, field, NOBODY } from '../../engine/world/entities.ts';
import { defineEvent } from '../../engine/world/events.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import type { BlockGrid } from '../../physics/grid/ball.ts';
import { centreOf, setTile, Tile, tileAt } from '../../physics/grid/tiles.ts';

export const BLOCK_STEP_TICKS = 2;
export const CORNER_SIDE_CELLS = 2;
export const TRAPPED_AFTER_STEPS = 24;
export const BLAST_RADIUS_CELLS = 3.2;
/** A tie plays on until someone leads or this runs out. */
export const OVERTIME_TICKS = seconds(30);
export const RELIGHT_TICKS = seconds(10);
export const RESCUES = 3;

/** The boards of Together, of which the first is the map itself. Crates and stones are fractions of the free cells. */
export const BOARDS = [
  { ticks: seconds(75), crates: 0.09, stones: 0 },
  { ticks: seconds(70), crates: 0.11, stones: 0.005 },
  { ticks: seconds(65), crates: 0.13, stones: 0.01 },
  { ticks: seconds(60), crates: 0.15, stones: 0.015 },
  { ticks: seconds(55), crates: 0.17, stones: 0.02 },
] as const;

/** A player's block. Its id is the seat. */
export const BLOCK = defineKind(
  'block',
  {
    x: field.predicted(1),
    y: field.predicted(1),
    placedAt: field.predicted(),
    /** Its last move, and when. A later tick means that it is dazed until then. */
    dx: field.predicted(),
    dy: field.predicted(),
    movedAt: field.predicted(1),
    /** Direction buttons that were pressed and have yet to move it. */
    tapped: field.predicted(),
    tappedAt: field.predicted(),
  },
  (block, { tick }) => {
    const fraction = Math.min(1, (tick - block.movedAt + 1) / BLOCK_STEP_TICKS);
    const from = vec(block.x - block.dx, block.y - block.dy);
    return { ...centreOf(mix(from, block, fraction)), owner: block.id, life: block.placedAt };
  },
);

/** Its position is its top left cell. */
export const CORNER = defineKind('corner', {
  x: field.predicted(),
  y: field.predicted(),
  isLit: field.predicted(),
  takenAt: field.predicted(),
});

export const RoundStage = { Playing: 0, Cleared: 1, OutOfTime: 2, Trapped: 3, Won: 4 } as const;

export const ROUND = defineKind('round', {
  /** The index in BOARDS. */
  board: field.predicted(),
  stage: field.predicted(),
  stageSince: field.predicted(),
  endsAt: field.predicted(),
  rescues: field.predicted(),
  blastedAt: field.predicted(),
  serveX: field.predicted(),
  serveY: field.predicted(),
});

export type RicochetBlock = EntityOf<typeof BLOCK>;
export type RicochetCorner = EntityOf<typeof CORNER>;
export type RicochetRound = EntityOf<typeof ROUND>;

/** The ball has reached a corner. The seat is its owner. */
export const COLLECT = defineEvent('collect', 'predicted');
/** The server has confirmed a COLLECT. The value is the points. */
export const SCORE = defineEvent('score', 'shown');
export const RELIGHT = defineEvent('relight', 'predicted');
export const BLAST = defineEvent('blast', 'predicted');
/** Its value is the seconds that were left. */
export const CLEARED = defineEvent('cleared', 'shown');

export const isTogether = (world: World): boolean => world.setup.options.style === 'together';

export function cornerArea({ x, y }: Vec2): Rect {
  return { x, y, width: CORNER_SIDE_CELLS, height: CORNER_SIDE_CELLS };
}

/** Returns the board as the ball sees it: players' blocks are fixed, except that of `ignoredSeat`. */
export function blockGridOf(world: World, ignoredSeat = NOBODY): BlockGrid {
  const blocks = all(world, BLOCK);
  const seatAt = (cell: Vec2): number => {
    for (const block of blocks) if (equals(block, cell) && block.id !== ignoredSeat) return block.id;
    return NOBODY;
  };
  return {
    seatAt,
    at: (cell) => (seatAt(cell) === NOBODY ? tileAt(world, cell) : Tile.Metal),
    set: (cell, tile) => setTile(world, cell, tile),
  };
}
