import {
  FIXED_ONE,
  fromFixed,
  positionOf,
  setPosition,
  setVelocity,
  toFixed,
  velocityOf,
} from '../math/fixed.ts';
import { approach } from '../math/scalar.ts';
import { type Vec2, vec, ZERO } from '../math/vec2.ts';
import { defineEvent, emit } from '../world/events.ts';
import { Button, directionOf } from '../world/input.ts';
import type { Seat } from '../world/seats.ts';
import { GRAVITY_TILES_PER_S2, TICK_SECONDS, TILE_PIXELS } from '../world/units.ts';
import type { World } from '../world/world.ts';
import { fly } from './flight.ts';
import { fits, followGround, moveAcross, moveUpright, type Place, STEEPEST_CLIMB } from './footing.ts';
import { findFreeSpot } from './free-spot.ts';
import { GNOME_HALF_TILES, type Gnome, isDazed, Stance, setStance } from './gnome.ts';

export const RUN_TILES_PER_S = 12;
export const JUMP_TILES = 4.5;
const GROUND_GRIP_TILES_PER_S2 = 120;
const AIR_STEERING_TILES_PER_S2 = 70;
const AIR_BRAKING_TILES_PER_S2 = 30;
const DAZED_GRIP_TILES_PER_S2 = 35;
/** The share of its rise that a jump keeps when the button is let go. */
const SHORT_HOP = 0.5;
const LATE_JUMP_TICKS = 6;
const EARLY_JUMP_TICKS = 5;
const DAZED_BOUNCE = 0.4;
/** A softer landing makes no sound, and no bounce. */
const THUD_TILES_PER_S = 9;
/** How far a gnome is squeezed aside by something solid that appears where it stands. */
const SQUEEZE_TILES = 3;

const JUMP_TILES_PER_S = Math.sqrt(2 * GRAVITY_TILES_PER_S2 * JUMP_TILES);
const PIXEL = FIXED_ONE / TILE_PIXELS;
const JUMP_BUTTONS = Button.Jump | Button.Up;

export const JUMPED = defineEvent('jumped', 'predicted');
/** Its value is the speed of the fall, in tiles a second. */
export const LANDED = defineEvent('landed', 'predicted');
export const WALKER_EVENTS = [JUMPED, LANDED];

export interface Stride {
  /** From -1 to 1: the direction, and the share of full speed. */
  readonly run: number;
  readonly jumpPressed: boolean;
  readonly jumpHeld: boolean;
  /** Keeps its speed in the air when not steering, as it should on a bungee. */
  readonly coasting?: boolean;
}

const STAND_STILL: Stride = { run: 0, jumpPressed: false, jumpHeld: false, coasting: true };

/** `crushed`: it is inside something solid, with no room nearby. `fell`: it has left by the bottom of the map. */
export type Mishap = 'crushed' | 'fell';

export function strideOf({ buttons, pressed }: Seat, pace = 1): Stride {
  return {
    run: directionOf(buttons).x * pace,
    jumpPressed: (pressed & JUMP_BUTTONS) !== 0,
    jumpHeld: (buttons & JUMP_BUTTONS) !== 0,
  };
}

const nearestPixel = (stored: number): number => Math.round(stored / PIXEL);
const placeOf = ({ x, y }: Gnome): Place => ({ x: nearestPixel(x), y: nearestPixel(y) });
/** The last stored position that still rounds to this pixel, so that pushing on does not tremble. */
const flush = (pixel: number, side: number): number => pixel * PIXEL + side * (PIXEL / 2 - 1);
const feetOf = (gnome: Gnome): Vec2 => vec(fromFixed(gnome.x), fromFixed(gnome.y) + GNOME_HALF_TILES.y);

function steer(world: World, gnome: Gnome, { run, coasting }: Stride): number {
  const [speed, goal] = [fromFixed(gnome.vx), run * RUN_TILES_PER_S];
  const toward = (rate: number): number => approach(speed, goal, rate * TICK_SECONDS);
  if (gnome.stance === Stance.Standing) {
    return toward(isDazed(world, gnome) ? DAZED_GRIP_TILES_PER_S2 : GROUND_GRIP_TILES_PER_S2);
  }
  if (run === 0) return coasting ? speed : toward(AIR_BRAKING_TILES_PER_S2);
  // Steering the way it already flies never slows it.
  return speed / goal > 1 ? speed : toward(AIR_STEERING_TILES_PER_S2);
}

function jump(world: World, gnome: Gnome, { jumpPressed, jumpHeld }: Stride): void {
  const justLeft = gnome.stance === Stance.Dropping && world.tick - gnome.stanceAt <= LATE_JUMP_TICKS;
  if (jumpPressed) gnome.jumpBy = world.tick + EARLY_JUMP_TICKS + 1;
  if (world.tick <= gnome.jumpBy && (gnome.stance === Stance.Standing || justLeft)) {
    gnome.jumpBy = 0;
    gnome.vy = Math.min(gnome.vy, toFixed(-JUMP_TILES_PER_S));
    setStance(world, gnome, Stance.Jumping);
    emit(world, JUMPED, feetOf(gnome), { subject: gnome.id, seat: gnome.id });
  } else if (gnome.stance === Stance.Jumping && (!jumpHeld || gnome.vy >= 0)) {
    if (gnome.vy < 0) gnome.vy = Math.round(gnome.vy * SHORT_HOP) | 0;
    setStance(world, gnome, Stance.Flying);
  }
}

/** Moves sideways to the stored position `x`, or stops at a wall. */
function advance(world: World, gnome: Gnome, place: Place, x: number): void {
  const before = place.y;
  const goal = nearestPixel(x);
  if (moveAcross(world, place, goal - place.x)) gnome.x = x + (place.x - goal) * PIXEL;
  else {
    gnome.x = flush(place.x, Math.sign(x - gnome.x));
    gnome.vx = isDazed(world, gnome) ? toFixed(-DAZED_BOUNCE * fromFixed(gnome.vx)) : 0;
  }
  gnome.y += (place.y - before) * PIXEL;
}

function runAlong(world: World, gnome: Gnome, place: Place, x: number): void {
  const start = place.x;
  advance(world, gnome, place, x);
  gnome.vy = 0;
  const reach = STEEPEST_CLIMB * (Math.abs(place.x - start) + 1);
  if (followGround(world, place, reach)) gnome.y = flush(place.y, 1);
  else setStance(world, gnome, Stance.Dropping);
}

function land(world: World, gnome: Gnome): void {
  const speed = fromFixed(gnome.vy);
  const thuds = speed > THUD_TILES_PER_S;
  if (thuds)
    emit(world, LANDED, feetOf(gnome), { subject: gnome.id, seat: gnome.id, value: Math.round(speed) });
  gnome.vy = thuds && isDazed(world, gnome) ? toFixed(-DAZED_BOUNCE * speed) : 0;
  if (gnome.vy === 0) setStance(world, gnome, Stance.Standing);
}

function soar(world: World, gnome: Gnome, place: Place, to: Vec2): void {
  const drop = toFixed(to.y) - gnome.y;
  advance(world, gnome, place, toFixed(to.x));
  const before = place.x;
  const arrived = moveUpright(world, place, nearestPixel(gnome.y + drop) - place.y);
  gnome.x += (place.x - before) * PIXEL;
  gnome.y = arrived ? gnome.y + drop : flush(place.y, Math.sign(drop));
  if (arrived) return;
  if (drop > 0) land(world, gnome);
  else gnome.vy = 0;
}

/** One tick of a gnome's running, jumping and falling. Apply pushes first. */
export function walk(world: World, gnome: Gnome, wish: Stride): Mishap | null {
  const place = placeOf(gnome);
  if (!fits(world, place.x, place.y)) {
    const spot = findFreeSpot(world, positionOf(gnome), GNOME_HALF_TILES, SQUEEZE_TILES);
    if (!spot) return 'crushed';
    setPosition(gnome, spot);
    setVelocity(gnome, ZERO);
    return null;
  }

  const stride = isDazed(world, gnome) ? STAND_STILL : wish;
  jump(world, gnome, stride);
  const launch = vec(steer(world, gnome, stride), velocityOf(gnome).y);
  const { position, velocity } = fly({ position: positionOf(gnome), velocity: launch });
  setVelocity(gnome, velocity);
  if (gnome.stance === Stance.Standing && gnome.vy < 0) setStance(world, gnome, Stance.Flying);

  if (gnome.stance === Stance.Standing) runAlong(world, gnome, place, toFixed(position.x));
  else soar(world, gnome, place, position);
  return fromFixed(gnome.y) > world.height + 2 * GNOME_HALF_TILES.y ? 'fell' : null;
}
