import { positionOf } from '../../engine/math/fixed.ts';
import { normalize, scale, type Vec2, vec } from '../../engine/math/vec2.ts';
import { membersOf, SUN, smallerTeam } from '../../engine/mode/teams.ts';
import { all, find, NOBODY, remove, SEAT, type Seat, spawn } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { dropRopes, isHooked, ROPE, type RopeSpec } from '../../physics/bodies/rope.ts';
import { ARROW, ArrowState, archerOf } from '../../physics/gnomes/arrow.ts';
import { BOW, type Bow, FULL_DRAW_AIM, stepBow } from '../../physics/gnomes/bow.ts';
import {
  GNOME,
  GNOME_HALF_TILES,
  GNOME_MASS_KG,
  type Gnome,
  isDazed,
  knockGnome,
  spawnGnome,
} from '../../physics/gnomes/gnome.ts';
import { collideWithBodies } from '../../physics/gnomes/knockback.ts';
import { dropArrow } from '../../physics/gnomes/stuck-arrows.ts';
import { walk, walkInputOf } from '../../physics/gnomes/walking.ts';
import { BALL } from '../../physics/grid/ball.ts';
import { Tile } from '../../physics/grid/tiles.ts';
import { cellTouching, takeHeart } from './arena.ts';
import { offsetOf } from './blocks.ts';
import { ARRIVED, FELLED, halfTime, KNOCKED, KnockoutCause, PLAYER, SiteRole, sitesOf } from './state.ts';
import {
  DRAWING_PACE,
  QUIVER_ARROWS,
  RESPAWN_TICKS,
  SAFE_AFTER_HIT_TICKS,
  SPAWN_PROTECTION_TICKS,
  WINCH_PACE,
} from './tuning.ts';

interface Knockback {
  /** For a blow that goes eastward. */
  readonly tilesPerSecond: Vec2;
  readonly dazeTicks: number;
}

/** Sends a gnome tumbling. It costs no heart, only its block and its bungee for a moment. */
export function knockBack(
  world: World,
  gnome: Gnome,
  knockback: Knockback,
  direction: number,
  cause: number,
  by = NOBODY,
): void {
  knockGnome(
    world,
    gnome,
    vec(knockback.tilesPerSecond.x * direction, knockback.tilesPerSecond.y),
    knockback.dazeTicks,
  );
  const player = find(world, PLAYER, gnome.id);
  if (player) player.safeUntil = world.tick + SAFE_AFTER_HIT_TICKS;
  emit(world, KNOCKED, positionOf(gnome), { subject: gnome.id, seat: by, value: cause });
}

/** Takes a seat's gnome off the arena, and lets go of all that it held or that held it. */
export function removeGnome(world: World, seat: number): void {
  for (const arrow of all(world, ARROW).slice()) {
    if (arrow.state === ArrowState.InGnome && arrow.host === seat) dropArrow(world, arrow);
  }
  const bow = find(world, BOW, seat);
  if (bow) bow.drawnAt = 0;
  dropRopes(world, seat);
  remove(world, GNOME, seat);
}

export function knockOut(world: World, gnome: Gnome, cause: KnockoutCause, by = NOBODY): void {
  const player = find(world, PLAYER, gnome.id);
  if (player) Object.assign(player, { backAt: world.tick + RESPAWN_TICKS, cause });
  emit(world, FELLED, positionOf(gnome), { subject: gnome.id, seat: by, value: cause });
  removeGnome(world, gnome.id);
}

export const BOW_BUTTON = Button.Primary;
export const BUNGEE_BUTTON = Button.Secondary;

export const ROPE_SPEC: RopeSpec = {
  holderOf: (world, seat) => find(world, GNOME, seat),
  canHold(world, seat) {
    const gnome = find(world, GNOME, seat);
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
  // Unique to this arrival, although the gnome before it is gone.
  gnome.life = world.tick;
  spawn(world, PLAYER, { id: seat.id, safeUntil: world.tick + SPAWN_PROTECTION_TICKS });
  emit(world, ARRIVED, positionOf(gnome), { subject: seat.id, seat: seat.id });
}

export function addPlayer(world: World, seat: Seat): void {
  seat.team = smallerTeam(world);
  spawn(world, BOW, { id: seat.id });
  spawnPlayer(world, seat);
}

export function removePlayer(world: World, { id }: Seat): void {
  removeGnome(world, id);
  for (const kind of [BOW, PLAYER]) remove(world, kind, id);
  for (const arrow of all(world, ARROW).slice()) if (archerOf(arrow) === id) remove(world, ARROW, arrow.id);
  for (const ball of all(world, BALL)) if (ball.owner === id) ball.owner = NOBODY;
}

/** A quiver holds whatever is not out in the arena. */
export function arrowsLeft(world: World, seat: number): number {
  return all(world, ARROW).reduce((left, arrow) => left - Number(archerOf(arrow) === seat), QUIVER_ARROWS);
}

/** The aim's length places the block, so here the draw depends on time alone. */
export const bowAimOf = (direction: Vec2): Vec2 => scale(normalize(direction), 2 * FULL_DRAW_AIM);

function useBow(world: World, seat: Seat, gnome: Gnome, bow: Bow): void {
  // A click so short that it is over within the tick still counts as held.
  const held = ((seat.buttons | seat.pressed) & BOW_BUTTON) !== 0;
  if (bow.drawnAt > 0 || (held && arrowsLeft(world, seat.id) > 0))
    stepBow(world, bow, gnome, bowAimOf(offsetOf(seat)), held);
}

function stepPlayer(world: World, seat: Seat, gnome: Gnome, bow: Bow): void {
  useBow(world, seat, gnome, bow);
  collideWithBodies(world, gnome);
  const { run, jumpPressed, jumpHeld } = walkInputOf(seat, bow.drawnAt > 0 ? DRAWING_PACE : 1);
  const coasting = isHooked(find(world, ROPE, seat.id));
  if (walk(world, gnome, { run, jumpPressed, jumpHeld, coasting })) {
    knockOut(world, gnome, KnockoutCause.Crushed);
    return;
  }
  const heart = cellTouching(world, gnome, Tile.Heart);
  if (heart) takeHeart(world, heart, seat.id);
}

export const PLAYER_LAW = defineLaw('players', 'predicted', [], (world) => {
  for (const seat of all(world, SEAT)) {
    const gnome = find(world, GNOME, seat.id);
    const bow = find(world, BOW, seat.id);
    if (gnome && bow) stepPlayer(world, seat, gnome, bow);
    else if (world.tick >= (find(world, PLAYER, seat.id)?.backAt ?? 0)) spawnPlayer(world, seat);
  }
});
