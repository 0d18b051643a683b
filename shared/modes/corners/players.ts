import { positionOf } from '../../engine/math/fixed.ts';
import { normalize, scale, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import { membersOf, SUN, smallerTeam } from '../../engine/mode/teams.ts';
import { all, find, findIn, NOBODY, remove, SEAT, type Seat, spawn } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { BODY } from '../../physics/bodies/body.ts';
import { dropRopes, isHooked, ROPE, type Rope, type RopeSpec, ropeOf } from '../../physics/bodies/rope.ts';
import { ARROW, archerOf, countArrows, removeArrows } from '../../physics/gnomes/arrow.ts';
import { BOW, BOW_NEEDS, type Bow, FULL_DRAW_AIM, isHeld, stepBow } from '../../physics/gnomes/bow.ts';
import {
  findGnome,
  GNOME,
  GNOME_HALF_TILES,
  GNOME_MASS_KG,
  type Gnome,
  isDazed,
  knockGnome,
  spawnGnome,
} from '../../physics/gnomes/gnome.ts';
import { collideWithBodies } from '../../physics/gnomes/knockback.ts';
import { dropArrow, isInGnome } from '../../physics/gnomes/stuck-arrows.ts';
import { WALK_NEEDS, walk, walkInputOf } from '../../physics/gnomes/walking.ts';
import { BALL } from '../../physics/grid/ball.ts';
import { Tile } from '../../physics/grid/tiles.ts';
import { ARENA_NEEDS, cellTouching, takeHeart } from './arena.ts';
import { offsetOf } from './blocks.ts';
import {
  ARRIVED,
  FELLED,
  HEART_TAKEN,
  halfTime,
  KNOCKED,
  KnockoutCause,
  PLAYER,
  SITE,
  SiteRole,
  sitesOf,
} from './state.ts';
import { QUIVER_ARROWS } from './tuning.ts';

export const BOW_BUTTON = Button.Primary;
export const BUNGEE_BUTTON = Button.Secondary;
/** The bungee reels in by itself, this many times as fast as by hand. */
const WINCH_PACE = 1.8;
const DRAWING_PACE = 0.6;
const RESPAWN_TICKS = seconds(2);
const SPAWN_PROTECTION_TICKS = seconds(1.5);
/** This is long enough to get up and away, so that nobody is hit again and again. */
const SAFE_AFTER_HIT_TICKS = seconds(1.4);

interface Knockback {
  /** The velocity that it gives when its direction is 1, which is eastward. */
  readonly tilesPerSecond: Vec2;
  readonly dazeTicks: number;
  readonly cause: number;
}

/** What a law that calls `knockBack` or `knockOut` needs. */
export const HIT_NEEDS = [GNOME, PLAYER, BOW, ARROW, ROPE, KNOCKED, FELLED];

/** Sends a gnome tumbling. That costs it no heart, only its block and its bungee for a moment. */
export function knockBack(world: World, gnome: Gnome, hit: Knockback, direction: number, by = NOBODY): void {
  knockGnome(world, gnome, vec(hit.tilesPerSecond.x * direction, hit.tilesPerSecond.y), hit.dazeTicks);
  const player = find(world, PLAYER, gnome.id);
  if (player) player.safeUntil = world.tick + SAFE_AFTER_HIT_TICKS;
  emit(world, KNOCKED, positionOf(gnome), { subject: gnome.id, seat: by, value: hit.cause });
}

/** Takes a seat's gnome off the arena, and lets go of all that it held or that held it. */
export function removeGnome(world: World, seat: number): void {
  for (const arrow of all(world, ARROW).slice()) if (isInGnome(arrow, seat)) dropArrow(world, arrow);
  const bow = find(world, BOW, seat);
  if (bow) bow.drawnAt = 0;
  dropRopes(world, seat);
  remove(world, GNOME, seat);
}

export function knockOut(world: World, gnome: Gnome, cause: KnockoutCause, by = NOBODY): void {
  const player = find(world, PLAYER, gnome.id);
  if (player) player.backAt = world.tick + RESPAWN_TICKS;
  emit(world, FELLED, positionOf(gnome), { subject: gnome.id, seat: by, value: cause });
  removeGnome(world, gnome.id);
}

export const ROPE_SPEC: RopeSpec = {
  holders: GNOME,
  canHold(world, seat) {
    const gnome = findGnome(world, seat);
    return gnome !== undefined && !isDazed(world, gnome);
  },
  holderKg: GNOME_MASS_KG,
  holderRadiusTiles: GNOME_HALF_TILES.y,
  button: BUNGEE_BUTTON,
  winchPace: WINCH_PACE,
};

export const startsInWest = (world: World, team: number): boolean =>
  (team === SUN) === world.tick < halfTime(world);

/** Puts a seat's gnome on its team's start. */
export function spawnPlayer(world: World, seat: Seat): void {
  const starts = sitesOf(world, startsInWest(world, seat.team) ? SiteRole.WestStart : SiteRole.EastStart);
  const { x, y } = starts[membersOf(world, seat.team).indexOf(seat) % starts.length];
  const gnome = spawnGnome(world, seat.id, vec(x + 0.5, y + 1 - GNOME_HALF_TILES.y));
  // `life` must differ from the previous gnome's, which has been removed and cannot be read.
  gnome.life = world.tick;
  spawn(world, PLAYER, { id: seat.id, safeUntil: world.tick + SPAWN_PROTECTION_TICKS });
  emit(world, ARRIVED, positionOf(gnome), { subject: seat.id, seat: seat.id });
}

export function addPlayer(world: World, seat: Seat): void {
  seat.team ||= smallerTeam(world);
  spawn(world, BOW, { id: seat.id });
  spawnPlayer(world, seat);
}

export function removePlayer(world: World, { id }: Seat): void {
  removeGnome(world, id);
  for (const kind of [BOW, PLAYER]) remove(world, kind, id);
  removeArrows(world, (arrow) => archerOf(arrow) === id);
  for (const ball of all(world, BALL)) if (ball.owner === id) ball.owner = NOBODY;
}

/** A quiver holds the arrows that are not out in the arena. */
export function arrowsLeft(world: World, seat: number): number {
  return QUIVER_ARROWS - countArrows(world, seat);
}

/** The aim's length places the block, so here the draw depends on time alone. */
export const bowAimOf = (direction: Vec2): Vec2 => scale(normalize(direction), 2 * FULL_DRAW_AIM);

function stepPlayer(world: World, seat: Seat, gnome: Gnome, bow: Bow, rope: Rope | undefined): void {
  const held = isHeld(seat, BOW_BUTTON);
  if (bow.drawnAt > 0 || (held && arrowsLeft(world, seat.id) > 0))
    stepBow(world, bow, gnome, held ? ZERO : bowAimOf(offsetOf(seat)), held);
  collideWithBodies(world, gnome);
  const input = walkInputOf(seat, bow.drawnAt > 0 ? DRAWING_PACE : 1, isHooked(rope));
  const failure = walk(world, gnome, input);
  const heart = !failure && cellTouching(world, gnome, Tile.Heart);
  if (failure) knockOut(world, gnome, KnockoutCause.Crushed);
  else if (heart) takeHeart(world, heart, seat.id);
}

const NEEDS = [...WALK_NEEDS, ...BOW_NEEDS, ...HIT_NEEDS, ...ARENA_NEEDS, BODY, SITE, ARRIVED, HEART_TAKEN];

export const PLAYER_LAW = defineLaw('players', 'predicted', NEEDS, (world) => {
  const bows = all(world, BOW);
  const ropes = all(world, ROPE);
  for (const seat of all(world, SEAT)) {
    const gnome = findGnome(world, seat.id);
    const bow = findIn(bows, seat.id);
    if (gnome && bow) stepPlayer(world, seat, gnome, bow, ropeOf(ropes, seat));
    else if (world.tick >= (find(world, PLAYER, seat.id)?.backAt ?? 0)) spawnPlayer(world, seat);
  }
});
