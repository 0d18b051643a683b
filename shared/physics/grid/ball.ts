// The ball of ricochet.ts as an entity, which has a pace and an owner, and notices when it is trapped.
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

/** The ball has bounced off a wall or a crate. The event is at the ball. */
export const BOUNCE = defineEvent('bounce', 'predicted');
/** The ball has bounced off a player's block. The event is at the block. */
export const TOUCH = defineEvent('touch', 'predicted');
/** A crate has moved. The event is at its new cell, and `headingOf` decodes the value. */
export const PUSH = defineEvent('push', 'predicted');
/** A crate has turned into stone. */
export const JAM = defineEvent('jam', 'predicted');
export const BALL_EVENTS = [BOUNCE, TOUCH, PUSH, JAM];

export const headingOf = (value: number): Vec2 => vec(value & 1 ? 1 : -1, value & 2 ? 1 : -1);
const headingValue = ({ x, y }: Vec2): number => (x > 0 ? 1 : 0) | (y > 0 ? 2 : 0);

export const ballStateOf = (ball: Ball): BallState => ({
  cell: vec(ball.x, ball.y),
  heading: vec(ball.dx, ball.dy),
});

interface Serve extends BallState {
  readonly id: number;
  readonly stepTicks: number;
  readonly waitTicks: number;
}

export function serveBall(world: World, { id, cell: { x, y }, heading, stepTicks, waitTicks }: Serve): Ball {
  const movedAt = world.tick + waitTicks;
  const place = { x, y, dx: heading.x, dy: heading.y, fromX: x, fromY: y, hauntX: x, hauntY: y };
  const timing = { movedAt, hauntedSince: movedAt, stepTicks, servedAt: world.tick };
  return spawn(world, BALL, { id, owner: NOBODY, ...place, ...timing });
}

/** A grid that also holds players' blocks. */
export interface BlockGrid extends BallGrid {
  /** The seat whose block is in a cell, or NOBODY. */
  seatAt(cell: Vec2): number;
  readonly mirrored?: boolean;
}

function emitStepEvents(world: World, ball: Ball, { touched, push }: BallStep, toucher?: Vec2): void {
  // The cell tells one bounce from the next, however quickly they follow.
  const details = { subject: ball.y * world.width + ball.x, seat: ball.owner };
  if (toucher) emit(world, TOUCH, centreOf(toucher), details);
  else if (touched.length > 0) emit(world, BOUNCE, centreOf(ball), details);
  if (push?.result === 'moved')
    emit(world, PUSH, centreOf(push.to), { ...details, value: headingValue(ballStateOf(ball).heading) });
  if (push?.result === 'jammed') emit(world, JAM, centreOf(push.from), details);
}

export const isBallDue = (world: World, ball: Ball): boolean => world.tick - ball.movedAt >= ball.stepTicks;

/** Takes one step. If several blocks touch the ball, a random one takes it, so that no seat is favoured. */
export function moveBall(world: World, ball: Ball, grid: BlockGrid, random: Random): BallStep {
  const next = stepBall(grid, ballStateOf(ball), grid.mirrored);
  const touchers = next.touched.filter((cell) => grid.seatAt(cell) !== NOBODY);
  const toucher = touchers.length > 0 ? pick(random, touchers) : undefined;
  if (toucher) ball.owner = grid.seatAt(toucher);
  emitStepEvents(world, ball, next, toucher);

  const { cell, heading } = next;
  ball.fromX = ball.x;
  ball.fromY = ball.y;
  ball.x = cell.x;
  ball.y = cell.y;
  ball.dx = heading.x;
  ball.dy = heading.y;
  ball.movedAt = world.tick;
  if (cellsApart(cell, vec(ball.hauntX, ball.hauntY)) > TRAP_RADIUS_CELLS) markBallFree(world, ball);
  return next;
}

export function markBallFree(world: World, ball: Ball): void {
  ball.hauntX = ball.x;
  ball.hauntY = ball.y;
  ball.hauntedSince = world.tick;
}

/** Returns for how many steps the ball has stayed within a few cells. */
export function stepsTrapped(world: World, ball: Ball): number {
  return Math.floor((world.tick - ball.hauntedSince) / ball.stepTicks);
}

export const isBallAt = (balls: readonly Ball[], at: Vec2): boolean => balls.some((ball) => equals(ball, at));
