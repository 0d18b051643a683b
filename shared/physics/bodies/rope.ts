import { fromFixed, positionOf, toFixed, velocityOf } from '../../engine/math/fixed.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import {
  addScaled,
  distance,
  entersDisc,
  hypot,
  isAroundSegment,
  normalize,
  vec,
  ZERO,
} from '../../engine/math/vec2.ts';
import type { EntityOf, Kind, Seat } from '../../engine/world/entities.ts';
import { all, defineKind, field, find, remove, SEAT, spawn } from '../../engine/world/entities.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import { verticalOf } from '../../engine/world/input.ts';
import { defineLaw, type Law } from '../../engine/world/rules.ts';
import { TICK_SECONDS } from '../../engine/world/units.ts';
import { isKnown, type Row, type World } from '../../engine/world/world.ts';
import { earlier, type Impact, isSolidAt, sweepPoint } from '../terrain/collision.ts';
import {
  applyImpulse,
  BODY,
  type Body,
  pointVelocity,
  sweepBodies,
  toBodySpace,
  toWorldSpace,
} from './body.ts';
import { anchorOf, type Bungee, forcePerTile } from './bungee.ts';

export const ROPE_REACH_TILES = 18;
export const MIN_ROPE_TILES = 2;
export const HOOK_TILES_PER_TICK = 3.6;
/** After a miss, a held button throws again this much later. */
const RETHROW_TICKS = 8;
/** A rope starts out this far stretched, which roughly carries its holder's weight. */
const CATCH_STRETCH_TILES = 0.75;
// These two are for each kilogram of the holder, so that the rope feels the same to every holder.
const STIFFNESS_PER_S2 = 60;
const DAMPING_PER_S = 4;
const REEL_TILES_PER_S = 11;
const TAKE_UP_SLACK_TILES_PER_S = 40;
/** The reel stalls at this stretch, so that a holder who is stuck cannot wind up a catapult. */
export const STALL_STRETCH_TILES = 3;
const SNAP_STRETCH_TILES = 12;
/** The hook passes a rival who is nearer than this, or else nobody could throw in a crowd. */
const MIN_RIVAL_TILES = 2.5;

/** What the hook is doing, or holding. */
export const Hook = { Stowed: 0, Flying: 1, Ground: 2, Body: 3, Rival: 4 } as const;
export type Hook = (typeof Hook)[keyof typeof Hook];

/** A player's bungee. Its id is the seat, and it exists from a throw until the button is let go. */
export const ROPE = defineKind(
  'rope',
  {
    hook: field.predicted(),
    /** The tick of the throw, the catch or the miss. */
    since: field.predicted(),
    /** The id of the body or the seat that is held. */
    target: field.predicted(),
    /** Where it was thrown from, the point of ground that it holds, or a point in a body's own space. */
    anchorX: field.predicted(),
    anchorY: field.predicted(),
    headingX: field.predicted(),
    headingY: field.predicted(),
    rest: field.predicted(1),
  },
  (rope, world) => ({
    ...(rope.hook === Hook.Flying ? tipAt(rope, world.tick) : anchorOf(rope)),
    life: rope.since,
    owner: rope.id,
  }),
);

export type Rope = EntityOf<typeof ROPE>;

// The subject and seat of these events are the thrower's seat. The value of a catch is its Hook.
export const ROPE_THROWN = defineEvent('ropeThrown', 'predicted');
export const ROPE_CAUGHT = defineEvent('ropeCaught', 'predicted');
export const ROPE_RELEASED = defineEvent('ropeReleased', 'predicted');

/** Anything with a stored position and velocity, such as a ball or a gnome. The rope changes only its velocity. */
interface RopeHolder {
  readonly x: number;
  readonly y: number;
  vx: number;
  vy: number;
}

/** All that the rope knows of a mode. The seat's aim is the direction of the throw; Up and Down reel. */
export interface RopeSpec {
  /** A seat's holder has the seat's id. While it is absent, as when knocked out, every rope to or from it resets. */
  readonly holders: Kind<Row & RopeHolder>;
  /** Whether this seat's holder can be caught by another's hook. By default it can. */
  isCatchable?(world: World, seat: number): boolean;
  /** Whether this seat can keep hold of its own rope. By default it can. */
  canHold?(world: World, seat: number): boolean;
  /** If given, the rope reels in by itself unless Down is held, this many times as fast as by hand. */
  readonly winchPace?: number;
  readonly holderKg: number;
  readonly holderRadiusTiles: number;
  readonly button: number;
}

interface HookHit extends Impact {
  readonly hook: Hook;
  readonly target: number;
}

function hookHit(hook: Hook, target: number, point: Vec2, fraction: number): HookHit {
  return { hook, target, point, fraction };
}

type Throw = Record<'since' | 'anchorX' | 'anchorY' | 'headingX' | 'headingY', number>;

function tipAt(rope: Throw, tick: number): Vec2 {
  const flown = Math.min(ROPE_REACH_TILES, (tick + 1 - rope.since) * HOOK_TILES_PER_TICK);
  return addScaled(anchorOf(rope), vec(fromFixed(rope.headingX), fromFixed(rope.headingY)), flown);
}

/** Most seats have none, and this short search costs less than a `find` that fails. */
export function ropeOf(ropes: readonly Rope[], { id }: Seat): Rope | undefined {
  for (const rope of ropes) if (rope.id === id) return rope;
  return undefined;
}

export function isHooked(rope: Rope | undefined): rope is Rope {
  return rope !== undefined && rope.hook > Hook.Flying;
}

export function ropeBungee(restTiles: number, holderKg: number): Bungee {
  return { restTiles, stiffness: STIFFNESS_PER_S2 * holderKg, damping: DAMPING_PER_S * holderKg };
}

export function restOnCatch(spanTiles: number): number {
  return Math.max(MIN_ROPE_TILES, spanTiles - CATCH_STRETCH_TILES);
}

/** Returns the rest length after reeling in (-1) or out (1) for a time. Lengths are in tiles. */
export function restAfterReeling(rest: number, span: number, direction: number, duration: number): number {
  if (direction > 0) return Math.max(rest, Math.min(ROPE_REACH_TILES, rest + REEL_TILES_PER_S * duration));
  if (direction === 0 || span - rest > STALL_STRETCH_TILES) return rest;
  const takenUp = Math.max(span, rest - TAKE_UP_SLACK_TILES_PER_S * duration);
  return Math.max(MIN_ROPE_TILES, Math.min(takenUp, rest - REEL_TILES_PER_S * duration));
}

/** Returns the first thing that this seat's hook would meet on a straight line. Aiming and bots use it too. */
export function castHook(world: World, spec: RopeSpec, seat: number, from: Vec2, to: Vec2): HookHit | null {
  const path = { from, to };
  const own = find(world, spec.holders, seat);
  const isHolder = (row: Row): boolean =>
    find(world, spec.holders, row.id) === row && find(world, SEAT, row.id) !== undefined;
  const ground = sweepPoint(world, from, to);
  const hit = sweepBodies(world, from, to, (body) => body.ghost !== 0 || isHolder(body));
  let first = ground && hookHit(Hook.Ground, 0, ground.inside, ground.fraction);
  first = earlier(first, hit && hookHit(Hook.Body, hit.body.id, hit.inside, hit.fraction));
  for (const holder of all(world, spec.holders)) {
    if (!isAroundSegment(path, fromFixed(holder.x), fromFixed(holder.y), 2 * spec.holderRadiusTiles))
      continue;
    if (!own || !isHolder(holder) || spec.isCatchable?.(world, holder.id) === false) continue;
    const point = positionOf(holder);
    if (distance(point, positionOf(own)) < MIN_RIVAL_TILES) continue;
    const fraction = entersDisc(path, point, spec.holderRadiusTiles);
    if (fraction !== null) first = earlier(first, hookHit(Hook.Rival, holder.id, point, fraction));
  }
  // The edge of the map stops a hook, but there is nothing there to hold.
  return first?.hook === Hook.Ground && !isKnown(world, first.point.x, first.point.y) ? null : first;
}

/** Starts a new stage of a rope, and clears what the last one used. */
function setHook(world: World, rope: Rope, hook: Hook, anchor: Vec2): void {
  rope.hook = hook;
  rope.since = world.tick;
  rope.anchorX = toFixed(anchor.x);
  rope.anchorY = toFixed(anchor.y);
  rope.target = rope.headingX = rope.headingY = rope.rest = 0;
}

const stow = (world: World, rope: Rope): void => setHook(world, rope, Hook.Stowed, ZERO);

/** Resets a seat's rope and every rope that holds it. Call it when a holder is moved by anything but physics. */
export function dropRopes(world: World, seat: number): void {
  for (const rope of all(world, ROPE))
    if (rope.hook === Hook.Rival && rope.target === seat) stow(world, rope);
  remove(world, ROPE, seat);
}

function throwRope(world: World, seat: Seat, from: Vec2): Rope {
  const heading = seat.aimX === 0 && seat.aimY === 0 ? vec(0, -1) : normalize(vec(seat.aimX, seat.aimY));
  emit(world, ROPE_THROWN, from, { subject: seat.id, seat: seat.id });
  const rope = find(world, ROPE, seat.id) ?? spawn(world, ROPE, { id: seat.id });
  setHook(world, rope, Hook.Flying, from);
  rope.headingX = toFixed(heading.x);
  rope.headingY = toFixed(heading.y);
  return rope;
}

function stepHook(world: World, spec: RopeSpec, rope: Rope, holder: RopeHolder): void {
  const found = castHook(world, spec, rope.id, tipAt(rope, world.tick - 1), tipAt(rope, world.tick));
  if (!found) {
    if ((world.tick - rope.since) * HOOK_TILES_PER_TICK >= ROPE_REACH_TILES) stow(world, rope);
    return;
  }
  const body = found.hook === Hook.Body ? find(world, BODY, found.target) : undefined;
  setHook(world, rope, found.hook, body ? toBodySpace(body, found.point) : found.point);
  rope.target = found.target;
  rope.rest = toFixed(restOnCatch(distance(found.point, positionOf(holder))));
  emit(world, ROPE_CAUGHT, found.point, { subject: rope.id, seat: rope.id, value: found.hook });
}

function hookedBody(world: World, rope: Rope): Body | undefined {
  const body = rope.hook === Hook.Body ? find(world, BODY, rope.target) : undefined;
  // An id can be used again, by a body that was placed after the catch.
  return body && body.placedAt <= rope.since ? body : undefined;
}

const hookedRival = (world: World, spec: RopeSpec, rope: Rope): RopeHolder | undefined =>
  rope.hook === Hook.Rival ? find(world, spec.holders, rope.target) : undefined;

/** Returns where the hook is, or nothing if it holds nothing or what it held has gone. */
export function hookedPoint(world: World, spec: RopeSpec, rope: Rope): Vec2 | undefined {
  const anchor = anchorOf(rope);
  if (rope.hook === Hook.Ground) return isSolidAt(world, anchor) ? anchor : undefined;
  const rival = hookedRival(world, spec, rope);
  if (rival) return positionOf(rival);
  const body = hookedBody(world, rope);
  return body && toWorldSpace(body, anchor);
}

function pushHolder(holder: RopeHolder, impulseX: number, impulseY: number, massKg: number): void {
  holder.vx = toFixed(fromFixed(holder.vx) + impulseX * (1 / massKg));
  holder.vy = toFixed(fromFixed(holder.vy) + impulseY * (1 / massKg));
}

/** Returns the rope's rest length after this tick's reeling. */
function reel({ winchPace }: RopeSpec, rope: Rope, seat: Seat, span: number): number {
  const direction = verticalOf(seat.buttons);
  const pace = direction <= 0 ? winchPace : undefined;
  return restAfterReeling(fromFixed(rope.rest), span, pace ? -1 : direction, (pace || 1) * TICK_SECONDS);
}

function pull(world: World, spec: RopeSpec, rope: Rope, seat: Seat, holder: RopeHolder): void {
  const point = hookedPoint(world, spec, rope);
  const x = point ? point.x - fromFixed(holder.x) : 0;
  const y = point ? point.y - fromFixed(holder.y) : 0;
  const span = hypot(x, y);
  if (!point || span - fromFixed(rope.rest) > SNAP_STRETCH_TILES) {
    emit(world, ROPE_RELEASED, positionOf(holder), { subject: seat.id, seat: seat.id });
    stow(world, rope);
    return;
  }
  const rest = reel(spec, rope, seat, span);
  rope.rest = toFixed(rest);
  const rival = hookedRival(world, spec, rope);
  const body = hookedBody(world, rope);
  const far = body ? pointVelocity(body, point) : rival ? velocityOf(rival) : ZERO;
  const bungee = ropeBungee(rest, spec.holderKg);
  const force = forcePerTile(bungee, x, y, far.x - fromFixed(holder.vx), far.y - fromFixed(holder.vy));
  const impulseX = x * force * TICK_SECONDS;
  const impulseY = y * force * TICK_SECONDS;
  pushHolder(holder, impulseX, impulseY, spec.holderKg);
  if (rival) pushHolder(rival, -impulseX, -impulseY, spec.holderKg);
  if (body) applyImpulse(body, point, vec(-impulseX, -impulseY));
}

function stepRope(world: World, spec: RopeSpec, seat: Seat, rope: Rope | undefined): void {
  const holder = find(world, spec.holders, seat.id);
  if (!holder || !(seat.buttons & spec.button) || spec.canHold?.(world, seat.id) === false) {
    if (holder && isHooked(rope))
      emit(world, ROPE_RELEASED, positionOf(holder), { subject: seat.id, seat: seat.id });
    if (rope) remove(world, ROPE, seat.id);
  } else if (!rope || (rope.hook === Hook.Stowed && world.tick - rope.since >= RETHROW_TICKS)) {
    stepHook(world, spec, throwRope(world, seat, positionOf(holder)), holder);
  } else if (rope.hook === Hook.Flying) stepHook(world, spec, rope, holder);
  else if (rope.hook !== Hook.Stowed) pull(world, spec, rope, seat, holder);
}

/** Run it before the laws that move holders and bodies. The mode must call `dropRopes` when a seat leaves. */
export function ropeLaw(spec: RopeSpec): Law {
  const needs = [ROPE, BODY, spec.holders, ROPE_THROWN, ROPE_CAUGHT, ROPE_RELEASED];
  return defineLaw('ropes', 'predicted', needs, (world) => {
    const ropes = all(world, ROPE);
    for (const seat of all(world, SEAT)) {
      const rope = ropeOf(ropes, seat);
      if (rope || seat.buttons & spec.button) stepRope(world, spec, seat, rope);
    }
  });
}
