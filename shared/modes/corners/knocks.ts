import { positionOf } from '../../math/fixed.ts';
import { type Vec2, vec } from '../../math/vec2.ts';
import { ARROW, ArrowState } from '../../physics/arrow.ts';
import { dropArrow } from '../../physics/arrow-hosts.ts';
import { BOW } from '../../physics/bow.ts';
import { GNOME, type Gnome, knockGnome } from '../../physics/gnome.ts';
import { dropRopes } from '../../physics/rope.ts';
import { all, find, remove } from '../../world/entities.ts';
import { emit, NOBODY } from '../../world/events.ts';
import type { World } from '../../world/world.ts';
import { FELLED, KNOCKED, type KnockoutCause, PLAYER } from './state.ts';
import { RESPAWN_TICKS, SAFE_AFTER_HIT_TICKS } from './tuning.ts';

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
