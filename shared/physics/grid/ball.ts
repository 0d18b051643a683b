// The ricochet law as an entity in a world: its pace, its owner, and noticing that it is trapped.
import { pick, type Random } from '../../engine/math/random.ts';
import { clamp } from '../../engine/math/scalar.ts';
import { cellsApart, equals, mix, type Vec2, vec } from '../../engine/math/vec2.ts';
import { defineKind, type EntityOf, field, NOBODY, spawn } from '../../engine/world/entities.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import type { World } from '../../engine/world/world.ts';
import { type BallGrid, type BallState, type BallStep, stepBall } from './ricochet.ts';
import { centreOf } from './tiles.ts';

/** A ball that stays this close to one cell is not getting anywhere. */
const TRAP_RADIUS_CELLS = 3;

export const BALL = defineKind(
  'ball',
  {
    x: field.predicted(),
    y: field.predicted(),
    dx: field.predicted(),
    dy: field.predicted(),
    fromX: field.predicted(),
    fromY: field.predicted(),
    /** The tick of its last step. A later tick holds it still until then. */
    movedAt: field.predicted(),
    stepTicks: field.predicted(),
    /** The seat that touched it last, or NOBODY. */
    owner: field.predicted(),
    /** The cell that it has stayed near, and since when. */
    hauntX: field.predicted(),
    hauntY: field.predicted(),
    hauntedSince: field.predicted(),
    servedAt: field.predicted(),
  },
  // It reaches a cell just as it decides what to do there, so a bounce is seen when it happens.
  (ball, { tick }) => ({
    ...centreOf(mix(vec(ball.fromX, ball.fromY), ball, clamp((tick - ball.movedAt) / ball.stepTicks, 0, 1))),
    life: ball.servedAt,
  }),
);

export type Ball = EntityOf<typeof BALL>;

/** Off a wall or a crate. At the ball. */
export const BOUNCE = defineEvent('bounce', 'predicted');
/** Off a player's block, which is where it is placed. */
export const TOUCH = defineEvent('touch', 'predicted');
/** At the crate's new cell. Its value is a heading: see `headingOf`. */
export const PUSH = defineEvent('push', 'predicted');
/** At the new stone. */
export const JAM = defineEvent('jam', 'predicted');
export const BALL_EVENTS = [BOUNCE, TOUCH, PUSH, JAM];

export const headingOf = (value: number): Vec2 => vec(value & 1 ? 1 : -1, value & 2 ? 1 : -1);
const headingValue = ({ x, y }: Vec2): number => (x > 0 ? 1 : 0) | (y > 0 ? 2 : 0);

export const ballStateOf = (ball: Ball): BallState => ({
  cell: vec(ball.x, ball.y),
  heading: vec(ball.dx, ball.dy),
});

export interface BallServe extends BallState {
  readonly id: number;
  readonly stepTicks: number;
  readonly waitTicks: number;
}

export function serveBall(
  world: World,
  { id, cell: { x, y }, heading, stepTicks, waitTicks }: BallServe,
): Ball {
  const movedAt = world.tick + waitTicks;
  const place = { x, y, dx: heading.x, dy: heading.y, fromX: x, fromY: y, hauntX: x, hauntY: y };
  return spawn(world, BALL, {
    id,
    ...place,
    movedAt,
    hauntedSince: movedAt,
    stepTicks,
    owner: NOBODY,
    servedAt: world.tick,
  });
}

export interface BlockGrid extends BallGrid {
  /** The seat whose block is in a cell, or NOBODY. */
  seatAt(cell: Vec2): number;
  readonly mirrored?: boolean;
}

function emitStepEvents(
  world: World,
  ball: Ball,
  { touched, push }: BallStep,
  toucher: Vec2 | undefined,
): void {
  // The cell tells one bounce from the next, however quickly they follow.
  const details = { subject: ball.y * world.width + ball.x, seat: ball.owner };
  if (toucher) emit(world, TOUCH, centreOf(toucher), details);
  else if (touched.length > 0) emit(world, BOUNCE, centreOf(ball), details);
  if (push?.result === 'moved')
    emit(world, PUSH, centreOf(push.to), { ...details, value: headingValue(ballStateOf(ball).heading) });
  if (push?.result === 'jammed') emit(world, JAM, centreOf(push.from), details);
}

export function isBallDue(world: World, ball: Ball): boolean {
  return world.tick - ball.movedAt >= ball.stepTicks;
}

/** Takes one step. Of blocks that touch the ball together, one is drawn by lot, so no seat is favoured. */
export function moveBall(world: World, ball: Ball, grid: BlockGrid, random: Random): BallStep {
  const next = stepBall(grid, ballStateOf(ball), grid.mirrored);
  const touchers = next.touched.filter((cell) => grid.seatAt(cell) !== NOBODY);
  const toucher = touchers.length > 0 ? pick(random, touchers) : undefined;
  if (toucher) ball.owner = grid.seatAt(toucher);
  emitStepEvents(world, ball, next, toucher);

  const { cell, heading } = next;
  Object.assign(ball, { fromX: ball.x, fromY: ball.y, x: cell.x, y: cell.y, dx: heading.x, dy: heading.y });
  ball.movedAt = world.tick;
  if (cellsApart(cell, vec(ball.hauntX, ball.hauntY)) > TRAP_RADIUS_CELLS) markBallFree(world, ball);
  return next;
}

export function markBallFree(world: World, ball: Ball): void {
  Object.assign(ball, { hauntX: ball.x, hauntY: ball.y, hauntedSince: world.tick });
}

/** For how many steps it has looped within a few cells. */
export function stepsTrapped(world: World, ball: Ball): number {
  return Math.floor((world.tick - ball.hauntedSince) / ball.stepTicks);
}

export function isBallAt(balls: readonly Ball[], cell: Vec2): boolean {
  return balls.some((ball) => equals(ball, cell));
}
