import {
  FIXED_ONE,
  fromFixed,
  positionOf,
  setPosition,
  setVelocity,
  toFixed,
} from '../../engine/math/fixed.ts';
import { approach, lowestBit } from '../../engine/math/scalar.ts';
import { type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import type { Seat } from '../../engine/world/entities.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import { Button, horizontalOf } from '../../engine/world/input.ts';
import { GRAVITY_TILES_PER_S2, TICK_SECONDS, TILE_PIXELS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { findFreeSpot } from '../terrain/collision.ts';
import { createFlight, GRAVITY, loadFlight, stepFlight } from './flight.ts';
import { GNOME, GNOME_HALF_TILES, type Gnome, isDazed, Stance, setStance } from './gnome.ts';
import { fits, moveX, moveY, type PixelPosition, STEEPEST_CLIMB, snapToGround } from './ground-contact.ts';

export const RUN_TILES_PER_S = 12;
export const JUMP_TILES = 4.5;
const GROUND_ACCELERATION_TILES_PER_S2 = 120;
const AIR_ACCELERATION_TILES_PER_S2 = 70;
const AIR_BRAKING_TILES_PER_S2 = 30;
const DAZED_FRICTION_TILES_PER_S2 = 35;
/** The fraction of its upward speed that a jump keeps when the button is released. */
const JUMP_CUT = 0.5;
const COYOTE_TICKS = 6;
const JUMP_BUFFER_TICKS = 5;
const DAZED_RESTITUTION = 0.4;
/** A slower landing makes no sound and does not bounce. */
const HARD_LANDING_TILES_PER_S = 9;
/** How far a gnome is squeezed aside by something solid that appears where it stands. */
const SQUEEZE_TILES = 3;

const JUMP_TILES_PER_S = Math.sqrt(2 * GRAVITY_TILES_PER_S2 * JUMP_TILES);
const PIXEL = FIXED_ONE / TILE_PIXELS;
const PIXEL_SHIFT = lowestBit(PIXEL);
const JUMP_BUTTONS = Button.Jump | Button.Up;

export const JUMPED = defineEvent('jumped', 'predicted');
/** Its value is the speed of the fall, in tiles a second. */
export const LANDED = defineEvent('landed', 'predicted');
/** What a law that calls `walk` needs. */
export const WALK_NEEDS = [GNOME, JUMPED, LANDED];

interface WalkInput {
  /** The direction and the fraction of full speed, from -1 to 1. */
  readonly run: number;
  readonly jumpPressed: boolean;
  readonly jumpHeld: boolean;
  /** If set, it keeps its speed in the air when not steering, as it should on a bungee. */
  readonly coasting: boolean;
}

const STAND_STILL: WalkInput = { run: 0, jumpPressed: false, jumpHeld: false, coasting: true };

/** A `crushed` gnome is inside something solid with no room nearby. One that `fell` is below the map. */
type WalkFailure = 'crushed' | 'fell';

export function walkInputOf({ buttons, pressed }: Seat, pace: number, coasting = false): WalkInput {
  return {
    run: horizontalOf(buttons) * pace,
    jumpPressed: (pressed & JUMP_BUTTONS) !== 0,
    jumpHeld: (buttons & JUMP_BUTTONS) !== 0,
    coasting,
  };
}

const nearestPixel = (stored: number): number => (stored + PIXEL / 2) >> PIXEL_SHIFT;
/** Returns the last stored position that still rounds to this pixel, so that pushing on does not jitter. */
const flush = (pixel: number, side: number): number => pixel * PIXEL + side * (PIXEL / 2 - 1);
const feetOf = (gnome: Gnome): Vec2 => vec(fromFixed(gnome.x), fromFixed(gnome.y) + GNOME_HALF_TILES.y);

/** Returns how fast a gnome's speed nears the one that its player asks for, in tiles/s². */
function accelerationOf(world: World, gnome: Gnome, { run, coasting }: WalkInput): number {
  if (gnome.stance === Stance.Standing)
    return isDazed(world, gnome) ? DAZED_FRICTION_TILES_PER_S2 : GROUND_ACCELERATION_TILES_PER_S2;
  if (run === 0) return coasting ? 0 : AIR_BRAKING_TILES_PER_S2;
  // Steering the way it already flies never slows it.
  return fromFixed(gnome.vx) / (run * RUN_TILES_PER_S) > 1 ? 0 : AIR_ACCELERATION_TILES_PER_S2;
}

function jump(world: World, gnome: Gnome, { jumpPressed, jumpHeld }: WalkInput): void {
  const justLeft = gnome.stance === Stance.Dropping && world.tick - gnome.stanceAt <= COYOTE_TICKS;
  if (jumpPressed) gnome.jumpBy = world.tick + JUMP_BUFFER_TICKS + 1;
  if (world.tick <= gnome.jumpBy && (gnome.stance === Stance.Standing || justLeft)) {
    gnome.jumpBy = 0;
    gnome.vy = Math.min(gnome.vy, toFixed(-JUMP_TILES_PER_S));
    setStance(world, gnome, Stance.Jumping);
    emit(world, JUMPED, feetOf(gnome), { subject: gnome.id, seat: gnome.id });
  } else if (gnome.stance === Stance.Jumping && (!jumpHeld || gnome.vy >= 0)) {
    if (gnome.vy < 0) gnome.vy = Math.round(gnome.vy * JUMP_CUT) | 0;
    setStance(world, gnome, Stance.Flying);
  }
}

/** Moves sideways to the stored position `x`, or stops at a wall. */
function moveSideways(world: World, gnome: Gnome, centre: PixelPosition, x: number): void {
  const before = centre.pixelY;
  const goal = nearestPixel(x);
  if (moveX(world, centre, goal - centre.pixelX)) gnome.x = x + (centre.pixelX - goal) * PIXEL;
  else {
    gnome.x = flush(centre.pixelX, Math.sign(x - gnome.x));
    gnome.vx = isDazed(world, gnome) ? toFixed(-DAZED_RESTITUTION * fromFixed(gnome.vx)) : 0;
  }
  gnome.y += (centre.pixelY - before) * PIXEL;
}

function groundMove(world: World, gnome: Gnome, centre: PixelPosition, x: number): void {
  const start = centre.pixelX;
  moveSideways(world, gnome, centre, x);
  gnome.vy = 0;
  const reach = STEEPEST_CLIMB * (Math.abs(centre.pixelX - start) + 1);
  if (snapToGround(world, centre, reach)) gnome.y = flush(centre.pixelY, 1);
  else setStance(world, gnome, Stance.Dropping);
}

function land(world: World, gnome: Gnome): void {
  const speed = fromFixed(gnome.vy);
  const isHard = speed > HARD_LANDING_TILES_PER_S;
  if (isHard)
    emit(world, LANDED, feetOf(gnome), { subject: gnome.id, seat: gnome.id, value: Math.round(speed) });
  gnome.vy = isHard && isDazed(world, gnome) ? toFixed(-DAZED_RESTITUTION * speed) : 0;
  if (gnome.vy === 0) setStance(world, gnome, Stance.Standing);
}

function airMove(world: World, gnome: Gnome, centre: PixelPosition, x: number, y: number): void {
  const drop = y - gnome.y;
  moveSideways(world, gnome, centre, x);
  const before = centre.pixelX;
  const arrived = moveY(world, centre, nearestPixel(gnome.y + drop) - centre.pixelY);
  gnome.x += (centre.pixelX - before) * PIXEL;
  gnome.y = arrived ? gnome.y + drop : flush(centre.pixelY, Math.sign(drop));
  if (arrived) return;
  if (drop > 0) land(world, gnome);
  else gnome.vy = 0;
}

/** Scratch space for the gnome that is walking. */
const flight = createFlight();

/** Runs, jumps and falls for one tick. Apply any pushes first. */
export function walk(world: World, gnome: Gnome, requested: WalkInput): WalkFailure | null {
  const centre = { pixelX: nearestPixel(gnome.x), pixelY: nearestPixel(gnome.y) };
  if (!fits(world, centre.pixelX, centre.pixelY)) {
    const spot = findFreeSpot(world, positionOf(gnome), GNOME_HALF_TILES, SQUEEZE_TILES);
    if (!spot) return 'crushed';
    setPosition(gnome, spot);
    setVelocity(gnome, ZERO);
    return null;
  }

  const input = isDazed(world, gnome) ? STAND_STILL : requested;
  jump(world, gnome, input);
  loadFlight(flight, gnome);
  const maxChange = accelerationOf(world, gnome, input) * TICK_SECONDS;
  flight.vx = approach(flight.vx, input.run * RUN_TILES_PER_S, maxChange);
  stepFlight(flight, GRAVITY);
  gnome.vx = toFixed(flight.vx);
  gnome.vy = toFixed(flight.vy);
  if (gnome.stance === Stance.Standing && gnome.vy < 0) setStance(world, gnome, Stance.Flying);

  if (gnome.stance === Stance.Standing) groundMove(world, gnome, centre, toFixed(flight.x));
  else airMove(world, gnome, centre, toFixed(flight.x), toFixed(flight.y));
  return fromFixed(gnome.y) > world.height + 2 * GNOME_HALF_TILES.y ? 'fell' : null;
}
