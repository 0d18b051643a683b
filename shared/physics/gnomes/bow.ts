import { positionOf } from '../../engine/math/fixed.ts';
import { lerp } from '../../engine/math/scalar.ts';
import { add, length, normalize, scale, type Vec2, vec } from '../../engine/math/vec2.ts';
import { defineKind, type EntityOf, field, type Seat } from '../../engine/world/entities.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import { seconds, TILE_PIXELS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { ARROW, ARROW_MASS_KG, type Arrow, spawnArrow } from './arrow.ts';
import type { Motion } from './flight.ts';
import { GNOME_MASS_KG, type Gnome, isDazed, pushGnome } from './gnome.ts';

export const SLOWEST_SHOT_TILES_PER_S = 14;
export const FASTEST_SHOT_TILES_PER_S = 56;
export const FULL_DRAW_TICKS = seconds(0.8);
/** An aim is an offset from the gnome in pixels. A shorter aim than this draws the bow only part of the way. */
export const FULL_DRAW_AIM = 12 * TILE_PIXELS;
const RELOAD_TICKS = seconds(0.4);
/** Arrows start here, inside the gnome's box, so that none starts beyond a wall. */
export const BOW_HAND: Vec2 = vec(0, -0.05);

/** Its id is its seat. */
export const BOW = defineKind('bow', {
  /** The tick at which the draw began, or 0. */
  drawnAt: field.predicted(),
  shotAt: field.predicted(),
  shots: field.predicted(),
});

export type Bow = EntityOf<typeof BOW>;

export const DREW = defineEvent('drew', 'predicted');
/** Its value is the draw, in hundredths. */
export const SHOT = defineEvent('shot', 'predicted');
/** What a law that calls `stepBow` needs. */
export const BOW_NEEDS = [BOW, ARROW, DREW, SHOT];

/** A click that is over within one tick still counts as held. */
export const isHeld = (seat: Seat, button: number): boolean => ((seat.buttons | seat.pressed) & button) !== 0;

/** Returns the draw, from 0 to 1. It grows while the button is held, as far as the aim's length allows. */
export function drawOf(bow: Bow, aim: Vec2, tick: number): number {
  if (bow.drawnAt === 0) return 0;
  return Math.min(1, (tick - bow.drawnAt) / FULL_DRAW_TICKS, length(aim) / FULL_DRAW_AIM);
}

/** An arrow does not take on the gnome's own speed, so the same aim always gives the same arc. */
export function launchOf(archer: Vec2, aim: Vec2, draw: number): Motion {
  const heading = aim.x === 0 && aim.y === 0 ? vec(0, -1) : normalize(aim);
  const speed = lerp(SLOWEST_SHOT_TILES_PER_S, FASTEST_SHOT_TILES_PER_S, draw);
  return { position: add(archer, BOW_HAND), velocity: scale(heading, speed) };
}

/** Draws the bow while `held`, and shoots on release. The aim counts only then. Returns the new arrow, if any. */
export function stepBow(world: World, bow: Bow, gnome: Gnome, aim: Vec2, held: boolean): Arrow | null {
  if (isDazed(world, gnome)) bow.drawnAt = 0;
  else if (held && bow.drawnAt === 0 && (bow.shots === 0 || world.tick - bow.shotAt >= RELOAD_TICKS)) {
    bow.drawnAt = world.tick;
    emit(world, DREW, positionOf(gnome), { subject: bow.id, seat: bow.id });
  }
  if (held || bow.drawnAt === 0) return null;

  const draw = drawOf(bow, aim, world.tick);
  const launch = launchOf(positionOf(gnome), aim, draw);
  pushGnome(gnome, scale(launch.velocity, -ARROW_MASS_KG / GNOME_MASS_KG));
  emit(world, SHOT, launch.position, { subject: bow.id, seat: bow.id, value: Math.round(draw * 100) });
  bow.drawnAt = 0;
  bow.shotAt = world.tick;
  return spawnArrow(world, bow.id, bow.shots++, launch);
}
