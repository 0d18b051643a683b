// A board from start to finish: its crates, the serve, the corners, blasts and the clock.
import type { Size } from '../../engine/maps/map.ts';
import { pick, type Random, randomUnit } from '../../engine/math/random.ts';
import { cellsApart, contains, distance, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, only, SEAT } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import {
  BALL,
  BALL_EVENTS,
  type Ball,
  isBallAt,
  isBallDue,
  markBallFree,
  moveBall,
  serveBall,
  stepsTrapped,
} from '../../physics/grid/ball.ts';
import { cellsOf, centreOf, setTile, TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { everyCell, nearestFreeCell, placeBlock } from './blocks.ts';
import type { RicochetCorner, RicochetRound } from './state.ts';
import * as state from './state.ts';

const BALL_STEP_TICKS: Record<string, number> = { normal: 8, gentle: 12, fast: 6, frantic: 4 };
const SERVE_WAIT_TICKS = seconds(0.75);
const BLAST_DAZE_TICKS = seconds(0.75);
const RESCUE_COOLDOWN_TICKS = seconds(1.5);
/** With no rescue left, a ball that is trapped for this long ends the run. */
const LOST_AFTER_STEPS = 72;
const BETWEEN_BOARDS_TICKS = seconds(2.5);
const CLEARING_CELLS = 2;
/** A corner that relights clears this radius, or stones would seal it for good. */
const RELIGHT_CLEAR_CELLS = 2.6;

export function cornerOrigins({ width, height }: Size): Vec2[] {
  const far = vec(width - state.CORNER_SIDE_CELLS, height - state.CORNER_SIDE_CELLS);
  return [vec(0, 0), vec(far.x, 0), vec(0, far.y), far];
}

export function cornerCentre({ x, y }: RicochetCorner): Vec2 {
  return vec(x + state.CORNER_SIDE_CELLS / 2, y + state.CORNER_SIDE_CELLS / 2);
}

const isBreakable = (tile: Tile): boolean => tile === Tile.Crate || tile === Tile.Stone;

/** Replaces all crates and stones, and keeps a clearing at the serve and at each corner. */
export function scatter(world: World, random: Random, board: number): void {
  const { crates, stones } = state.BOARDS[board];
  const { serveX, serveY } = only(world, state.ROUND);
  const clearings = [centreOf(vec(serveX, serveY)), ...all(world, state.CORNER).map(cornerCentre)];
  const grid = state.blockGridOf(world);
  for (const cell of everyCell(world)) {
    const roll = randomUnit(random);
    if (grid.at(cell) === Tile.Metal) continue;
    const isClear = clearings.some((middle) => cellsApart(middle, centreOf(cell)) <= CLEARING_CELLS);
    const scattered = roll < stones ? Tile.Stone : roll < stones + crates ? Tile.Crate : Tile.Empty;
    setTile(world, cell, isClear ? Tile.Empty : scattered);
  }
}

function serve(world: World, random: Random): void {
  const { serveX, serveY } = only(world, state.ROUND);
  const grid = state.blockGridOf(world);
  serveBall(world, {
    id: 0,
    cell: nearestFreeCell(world, (cell) => grid.at(cell) === Tile.Empty, vec(serveX, serveY)),
    heading: vec(pick(random, [-1, 1]), pick(random, [-1, 1])),
    stepTicks: BALL_STEP_TICKS[world.setup.options.speed],
    waitTicks: SERVE_WAIT_TICKS,
  });
}

/** A cell under a block or the ball lights up once they have left it, so standing there cannot keep it dark. */
export function paintCorner(world: World, corner: RicochetCorner): void {
  const grid = state.blockGridOf(world);
  for (const cell of cellsOf(state.cornerArea(corner))) {
    const isCovered = grid.at(cell) === Tile.Metal || isBallAt(all(world, BALL), cell);
    if (!isCovered) setTile(world, cell, corner.isLit ? Tile.Target : Tile.Empty);
  }
}

/** Clears crates and stones within a radius. */
function clearAround(world: World, middle: Vec2, radius: number): void {
  for (const cell of everyCell(world)) {
    if (distance(centreOf(cell), middle) <= radius && isBreakable(tileAt(world, cell)))
      setTile(world, cell, Tile.Empty);
  }
}

/** Players' blocks can be the trap too, so those in range are thrown back to their starts. */
function blastFree(world: World, ball: Ball): void {
  clearAround(world, centreOf(ball), state.BLAST_RADIUS_CELLS);
  for (const block of all(world, state.BLOCK).slice()) {
    if (distance(block, ball) <= state.BLAST_RADIUS_CELLS) placeBlock(world, block.id, BLAST_DAZE_TICKS);
  }
  markBallFree(world, ball);
  only(world, state.ROUND).blastedAt = world.tick;
  emit(world, state.BLAST, centreOf(ball));
}

export function startBoard(world: World, random: Random): void {
  const round = only(world, state.ROUND);
  const isTogether = state.isTogether(world);
  const ticks = isTogether ? state.BOARDS[round.board].ticks : seconds(Number(world.setup.options.seconds));
  round.endsAt = world.tick + ticks;
  round.rescues = isTogether ? state.RESCUES : 0;
  round.blastedAt = world.tick;
  setStage(world, round, state.RoundStage.Playing);
  serve(world, random);
  for (const corner of all(world, state.CORNER)) {
    corner.isLit = 1;
    paintCorner(world, corner);
  }
}

function setStage(world: World, round: RicochetRound, stage: number): void {
  round.stage = stage;
  round.stageSince = world.tick;
}

const BOARD_NEEDS = [TILES, BALL, state.BLOCK, state.CORNER, state.ROUND];
const BALL_NEEDS = [...BOARD_NEEDS, ...BALL_EVENTS, state.COLLECT];
const ROUND_NEEDS = [...BOARD_NEEDS, state.RELIGHT, state.BLAST];

export const BALL_LAW = defineLaw('ball', 'predicted', BALL_NEEDS, (world, random) => {
  const ball = only(world, BALL);
  if (only(world, state.ROUND).stage !== state.RoundStage.Playing || !isBallDue(world, ball)) return;
  const { collected } = moveBall(world, ball, state.blockGridOf(world), random);
  const corner = collected && all(world, state.CORNER).find((each) => contains(state.cornerArea(each), ball));
  if (corner) {
    Object.assign(corner, { isLit: 0, takenAt: world.tick });
    paintCorner(world, corner);
    emit(world, state.COLLECT, cornerCentre(corner), { subject: corner.id, seat: ball.owner });
  }
  for (const other of all(world, state.CORNER)) if (other.isLit) paintCorner(world, other);
});

function runVersus(world: World): void {
  const ball = only(world, BALL);
  if (stepsTrapped(world, ball) >= state.TRAPPED_AFTER_STEPS) blastFree(world, ball);
  for (const corner of all(world, state.CORNER)) {
    if (corner.isLit || world.tick - corner.takenAt < state.RELIGHT_TICKS) continue;
    corner.isLit = 1;
    clearAround(world, cornerCentre(corner), RELIGHT_CLEAR_CELLS);
    paintCorner(world, corner);
    emit(world, state.RELIGHT, cornerCentre(corner), { subject: corner.id });
  }
}

function playBoard(world: World, round: RicochetRound): void {
  const ball = only(world, BALL);
  const trapped = stepsTrapped(world, ball);
  const isCalled =
    world.tick - round.blastedAt >= RESCUE_COOLDOWN_TICKS &&
    all(world, SEAT).some(({ pressed }) => pressed & Button.Jump);
  if (all(world, state.CORNER).every(({ isLit }) => !isLit)) setStage(world, round, state.RoundStage.Cleared);
  else if (world.tick >= round.endsAt) setStage(world, round, state.RoundStage.OutOfTime);
  else if (round.rescues > 0 && (isCalled || trapped >= state.TRAPPED_AFTER_STEPS)) {
    round.rescues--;
    blastFree(world, ball);
  } else if (trapped >= LOST_AFTER_STEPS) setStage(world, round, state.RoundStage.Trapped);
}

function nextBoard(world: World, round: RicochetRound, random: Random): void {
  if (round.board + 1 === state.BOARDS.length) {
    setStage(world, round, state.RoundStage.Won);
    return;
  }
  scatter(world, random, ++round.board);
  startBoard(world, random);
}

export const ROUND_LAW = defineLaw('round', 'predicted', ROUND_NEEDS, (world, random) => {
  const round = only(world, state.ROUND);
  const hasRested = world.tick - round.stageSince >= BETWEEN_BOARDS_TICKS;
  if (!state.isTogether(world)) runVersus(world);
  else if (round.stage === state.RoundStage.Playing) playBoard(world, round);
  else if (round.stage === state.RoundStage.Cleared && hasRested) nextBoard(world, round, random);
});
