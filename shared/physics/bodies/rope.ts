import { fromFixed, positionOf, setVelocity, toFixed, velocityOf } from '../../engine/math/fixed.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import { addScaled, distance, entersDisc, normalize, scale, sub, vec, ZERO } from '../../engine/math/vec2.ts';
import type { EntityOf, Kind, Seat } from '../../engine/world/entities.ts';
import { all, defineKind, field, find, remove, SEAT, spawn } from '../../engine/world/entities.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import { directionOf } from '../../engine/world/input.ts';
import { defineLaw, type Law } from '../../engine/world/rules.ts';
import { TICK_SECONDS } from '../../engine/world/units.ts';
import { isKnown, type Row, type World } from '../../engine/world/world.ts';
import { earlier, type Impact, isSolidAt, sweepPoint } from '../terrain/collision.ts';
import { applyImpulse, BODY, pointVelocity, sweepBodies, toBodySpace, toWorldSpace } from './body.ts';
import { anchorOf, type Bungee, bungeeForce, storedAnchor } from './bungee.ts';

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

type Throw = Record<'since' | 'anchorX' | 'anchorY' | 'headingX' | 'headingY', number>;

function tipAt(rope: Throw, tick: number): Vec2 {
  const flown = Math.min(ROPE_REACH_TILES, (tick + 1 - rope.since) * HOOK_TILES_PER_TICK);
  return addScaled(anchorOf(rope), vec(fromFixed(rope.headingX), fromFixed(rope.headingY)), flown);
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
  const holders = all(world, SEAT).flatMap(({ id }) => find(world, spec.holders, id) ?? []);
  const own = find(world, spec.holders, seat);
  const ground = sweepPoint(world, from, to);
  const hit = sweepBodies(world, from, to, (body) => body.ghost !== 0 || holders.includes(body));
  let first: HookHit | null = ground && { ...ground, hook: Hook.Ground, target: 0, point: ground.inside };
  first = earlier(first, hit && { ...hit, hook: Hook.Body, target: hit.body.id, point: hit.inside });
  for (const holder of holders) {
    if (!own || spec.isCatchable?.(world, holder.id) === false) continue;
    const point = positionOf(holder);
    if (distance(point, positionOf(own)) < MIN_RIVAL_TILES) continue;
    const fraction = entersDisc({ from, to }, point, spec.holderRadiusTiles);
    if (fraction !== null) first = earlier(first, { hook: Hook.Rival, target: holder.id, point, fraction });
  }
  // The edge of the map stops a hook, but there is nothing there to hold.
  return first?.hook === Hook.Ground && !isKnown(world, first.point.x, first.point.y) ? null : first;
}

function stow(world: World, rope: Rope): void {
  spawn(world, ROPE, { id: rope.id, hook: Hook.Stowed, since: world.tick });
}

/** Resets a seat's rope and every rope that holds it. Call it when a holder is moved by anything but physics. */
export function dropRopes(world: World, seat: number): void {
  for (const rope of all(world, ROPE))
    if (rope.hook === Hook.Rival && rope.target === seat) stow(world, rope);
  remove(world, ROPE, seat);
}

function throwRope(world: World, seat: Seat, from: Vec2): Rope {
  const heading = seat.aimX === 0 && seat.aimY === 0 ? vec(0, -1) : normalize(vec(seat.aimX, seat.aimY));
  emit(world, ROPE_THROWN, from, { subject: seat.id, seat: seat.id });
  return spawn(world, ROPE, {
    id: seat.id,
    hook: Hook.Flying,
    since: world.tick,
    ...storedAnchor(from),
    headingX: toFixed(heading.x),
    headingY: toFixed(heading.y),
  });
}

function stepHook(world: World, spec: RopeSpec, rope: Rope, holder: RopeHolder): void {
  const found = castHook(world, spec, rope.id, tipAt(rope, world.tick - 1), tipAt(rope, world.tick));
  if (!found) {
    if ((world.tick - rope.since) * HOOK_TILES_PER_TICK >= ROPE_REACH_TILES) stow(world, rope);
    return;
  }
  const body = found.hook === Hook.Body ? find(world, BODY, found.target) : undefined;
  const anchor = body ? toBodySpace(body, found.point) : found.point;
  spawn(world, ROPE, {
    id: rope.id,
    hook: found.hook,
    since: world.tick,
    target: found.target,
    ...storedAnchor(anchor),
    rest: toFixed(restOnCatch(distance(found.point, positionOf(holder)))),
  });
  emit(world, ROPE_CAUGHT, found.point, { subject: rope.id, seat: rope.id, value: found.hook });
}

interface RopeEnd {
  readonly point: Vec2;
  readonly velocity: Vec2;
  push(impulse: Vec2): void;
}

function holderEnd(holder: RopeHolder, massKg: number): RopeEnd {
  return {
    point: positionOf(holder),
    velocity: velocityOf(holder),
    push: (impulse) => setVelocity(holder, addScaled(velocityOf(holder), impulse, 1 / massKg)),
  };
}

/** Returns the end with the hook, or nothing if it holds nothing or what it held has gone. */
export function hookedEnd(world: World, spec: RopeSpec, rope: Rope): RopeEnd | undefined {
  const anchor = anchorOf(rope);
  if (rope.hook === Hook.Ground)
    return isSolidAt(world, anchor) ? { point: anchor, velocity: ZERO, push: () => {} } : undefined;
  if (rope.hook === Hook.Rival) {
    const rival = find(world, spec.holders, rope.target);
    return rival && holderEnd(rival, spec.holderKg);
  }
  const body = rope.hook === Hook.Body ? find(world, BODY, rope.target) : undefined;
  // An id can be used again, by a body that was placed after the catch.
  if (!body || body.placedAt > rope.since) return undefined;
  const point = toWorldSpace(body, anchor);
  return {
    point,
    velocity: pointVelocity(body, point),
    push: (impulse) => applyImpulse(body, point, impulse),
  };
}

function pull(world: World, spec: RopeSpec, rope: Rope, seat: Seat, holder: RopeHolder): void {
  const near = holderEnd(holder, spec.holderKg);
  const far = hookedEnd(world, spec, rope);
  const span = far ? distance(far.point, near.point) : 0;
  if (!far || span - fromFixed(rope.rest) > SNAP_STRETCH_TILES) {
    emit(world, ROPE_RELEASED, near.point, { subject: seat.id, seat: seat.id });
    stow(world, rope);
    return;
  }
  const reelInput = directionOf(seat.buttons).y;
  const [direction, pace] = spec.winchPace && reelInput <= 0 ? [-1, spec.winchPace] : [reelInput, 1];
  const rest = restAfterReeling(fromFixed(rope.rest), span, direction, pace * TICK_SECONDS);
  const bungee = ropeBungee(rest, spec.holderKg);
  const force = bungeeForce(bungee, sub(far.point, near.point), sub(far.velocity, near.velocity));
  rope.rest = toFixed(rest);
  near.push(scale(force, TICK_SECONDS));
  far.push(scale(force, -TICK_SECONDS));
}

function stepRope(world: World, spec: RopeSpec, seat: Seat): void {
  const holder = find(world, spec.holders, seat.id);
  const rope = find(world, ROPE, seat.id);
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
    for (const seat of all(world, SEAT)) stepRope(world, spec, seat);
  });
}
