import { isWithin, positionOf } from '../../engine/math/fixed.ts';
import { pick, type Random } from '../../engine/math/random.ts';
import { distance, equals, scale, type Vec2, vec } from '../../engine/math/vec2.ts';
import { teamOf } from '../../engine/mode/teams.ts';
import { all, find, NOBODY } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { applyImpulse, BODY, sweepBodies } from '../../physics/bodies/body.ts';
import { GNOME } from '../../physics/gnomes/gnome.ts';
import type { Ball, BlockGrid } from '../../physics/grid/ball.ts';
import { BALL, BALL_EVENTS, ballStateOf, isBallDue, moveBall, serveBall } from '../../physics/grid/ball.ts';
import { putTile } from '../../physics/grid/board.ts';
import { triggerBomb } from '../../physics/grid/falling.ts';
import { centreOf, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { ARENA_NEEDS, arenaBoard, cellsWithin, crumble, isOpen, takeHeart } from './arena.ts';
import { blocksNear, type PlayerBlock } from './blocks.ts';
import { takeCorner } from './corners.ts';
import { HIT_NEEDS, knockBack } from './players.ts';
import {
  CORNER,
  CORNERED,
  cornerAt,
  HEART_TAKEN,
  isLit,
  isSafe,
  KnockbackCause,
  PLAYER,
  SERVED,
  SITE,
  SiteRole,
  sitesOf,
  ticksLeft,
} from './state.ts';
import * as tuning from './tuning.ts';

const SERVE_CLEARING_TILES = 1.5;
/** A step looks no further from the ball than the cell behind a crate that it pushes. */
const STEP_REACH_CELLS = 2;
/** The ball knocks back any rival of its owner who is this near. */
const HIT_TILES = 0.9;
const KNOCKBACK = { tilesPerSecond: vec(9, -9), dazeTicks: seconds(0.35), cause: KnockbackCause.Ball };
const IMPULSE_KG_TILES_PER_S = 5;

/** Returns the arena as the ball sees it, with these blocks in it. */
export function courtOf(world: World, blocks: readonly PlayerBlock[]): BlockGrid {
  const seatAt = (cell: Vec2): number => {
    for (const block of blocks) if (equals(block, cell)) return block.seat;
    return NOBODY;
  };
  return {
    seatAt,
    at(cell) {
      if (seatAt(cell) !== NOBODY) return Tile.Metal;
      if (!isOpen(world, cell)) return tileAt(world, cell) === Tile.Crate ? Tile.Crate : Tile.Metal;
      const corner = cornerAt(world, cell);
      return corner && isLit(corner) ? Tile.Target : Tile.Empty;
    },
    set(cell, tile) {
      // A target is no tile here, so there is nothing to clear when the ball takes one.
      if (tile !== Tile.Empty || tileAt(world, cell) === Tile.Crate) putTile(arenaBoard(world), cell, tile);
    },
  };
}

export function serve(world: World, id: number, random: Random): void {
  const [cell] = sitesOf(world, SiteRole.Serve);
  for (const near of cellsWithin(world, centreOf(cell), SERVE_CLEARING_TILES)) {
    if (tileAt(world, near) !== Tile.Empty && tileAt(world, near) !== Tile.Metal) crumble(world, near);
  }
  serveBall(world, {
    id,
    cell,
    heading: vec(pick(random, [-1, 1]), pick(random, [-1, 1])),
    stepTicks: tuning.BALL_STEP_TICKS[world.setup.options.pace],
    waitTicks: tuning.SERVE_WAIT_TICKS,
  });
  emit(world, SERVED, centreOf(cell), { subject: id });
}

/** Neither gnomes nor bodies deflect the ball, so the path that players are shown holds. */
function hitGnomesAndBodies(world: World, ball: Ball): void {
  const at = centreOf(ball);
  const team = teamOf(world, ball.owner);
  for (const gnome of team === 0 ? [] : all(world, GNOME)) {
    if (!isWithin(gnome, at, HIT_TILES) || distance(positionOf(gnome), at) > HIT_TILES) continue;
    if (teamOf(world, gnome.id) !== team && !isSafe(world, gnome.id))
      knockBack(world, gnome, KNOCKBACK, ball.dx, ball.owner);
  }
  const hit = all(world, BODY).length > 0 && sweepBodies(world, centreOf(vec(ball.fromX, ball.fromY)), at);
  if (hit) applyImpulse(hit.body, hit.inside, scale(ballStateOf(ball).heading, IMPULSE_KG_TILES_PER_S));
}

function advanceBall(world: World, ball: Ball, random: Random): void {
  takeHeart(world, ball, ball.owner);
  hitGnomesAndBodies(world, ball);
  const corner = cornerAt(world, ball);
  if (corner && isLit(corner) && ball.owner !== NOBODY) takeCorner(world, corner, ball.owner);

  const grid = courtOf(world, blocksNear(world, centreOf(ball), STEP_REACH_CELLS));
  for (const cell of moveBall(world, ball, grid, random).touched) {
    const player = find(world, PLAYER, grid.seatAt(cell));
    if (player) player.blockBackAt = world.tick + tuning.BLOCK_COOLDOWN_TICKS;
    if (tileAt(world, cell) === Tile.Bomb) triggerBomb(arenaBoard(world), cell);
  }
}

const EVENTS = [...BALL_EVENTS, SERVED, CORNERED, HEART_TAKEN];
const NEEDS = [...ARENA_NEEDS, ...HIT_NEEDS, ...EVENTS, BALL, BODY, CORNER, SITE];

export const BALL_LAW = defineLaw('balls', 'predicted', NEEDS, (world, random) => {
  if (ticksLeft(world) === tuning.SECOND_BALL_TICKS) serve(world, 1, random);
  for (const ball of all(world, BALL)) {
    if (!isBallDue(world, ball)) continue;
    if (world.tick - ball.hauntedSince >= tuning.TRAPPED_TICKS) serve(world, ball.id, random);
    else advanceBall(world, ball, random);
  }
});
