import { fromFixed, positionOf, velocityOf } from '../../engine/math/fixed.ts';
import { add, distance, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, find, remove, spawn } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { BODY } from '../../physics/bodies/body.ts';
import { LANTERN, type Lantern, type LanternImpact, sweepLanterns } from '../../physics/bodies/lantern.ts';
import {
  ARROW,
  type Arrow,
  type ArrowTarget,
  archerOf,
  type BodyImpact,
  bodyTarget,
  flyArrow,
  type GnomeImpact,
  type GroundImpact,
  gnomeTarget,
  isAirborne,
  isRivalOf,
} from '../../physics/gnomes/arrow.ts';
import { GNOME, type Gnome, knockGnome } from '../../physics/gnomes/gnome.ts';
import { applyShockwave, type Shockwave } from '../../physics/gnomes/knockback.ts';
import {
  dropArrow,
  hasLostItsGround,
  landInGround,
  stickInBody,
  stickInGnome,
  stickInLantern,
} from '../../physics/gnomes/stuck-arrows.ts';
import { carveCrater } from '../../physics/terrain/craters.ts';
import { returnArrow } from './quiver.ts';
import { ARCHER, BURST, isLit, isSafe, SNUFFED, STRUCK, STUCK, WICK } from './state.ts';
import { TURN } from './turns.ts';
import { windOf } from './wind.ts';

const DAZE_TICKS = seconds(0.6);
/** This is long enough to get up and answer with a shot. */
const SAFE_AFTER_HIT_TICKS = seconds(2);
/** A gnome that is hit gains this velocity, on top of the arrow's momentum. */
const KNOCKBACK_TILES_PER_S = vec(4, -13);
export const DARK_TICKS = seconds(20);
export const STUCK_TICKS = seconds(8);
const CRATER_TILES = 2;
export const SHOCKWAVE: Shockwave = { radiusTiles: 4, tilesPerSecond: 26, dazeTicks: seconds(0.9) };
const LOST_BELOW_TILES = 2;

type TargetImpact = GnomeImpact | BodyImpact | LanternImpact;

const TARGETS: readonly ArrowTarget<TargetImpact>[] = [gnomeTarget(isSafe), bodyTarget, sweepLanterns];

function countHit(world: World, arrow: Arrow, gnome: Gnome): void {
  const at = positionOf(gnome);
  const range = distance(at, positionOf(find(world, GNOME, archerOf(arrow)) ?? gnome));
  const archer = find(world, ARCHER, gnome.id);
  if (archer) archer.safeUntil = world.tick + SAFE_AFTER_HIT_TICKS;
  returnArrow(world, archerOf(arrow));
  emit(world, STRUCK, at, { subject: gnome.id, seat: archerOf(arrow), value: Math.floor(range) });
}

function hitGnome(world: World, arrow: Arrow, gnome: Gnome): void {
  const knockback = vec(KNOCKBACK_TILES_PER_S.x * Math.sign(arrow.vx), KNOCKBACK_TILES_PER_S.y);
  stickInGnome(world, arrow, gnome);
  knockGnome(world, gnome, add(velocityOf(gnome), knockback), DAZE_TICKS);
  countHit(world, arrow, gnome);
}

/** Puts a lantern out. Its flame passes to the archer's next arrow. */
function snuff(world: World, arrow: Arrow, lantern: Lantern): void {
  const archer = find(world, ARCHER, archerOf(arrow));
  if (!archer || !isLit(world, lantern.id)) return;
  archer.flame = 1;
  spawn(world, WICK, { id: lantern.id, darkUntil: world.tick + DARK_TICKS });
  emit(world, SNUFFED, positionOf(lantern), { subject: lantern.id, seat: archer.id });
}

function burst(world: World, arrow: Arrow, at: Vec2): void {
  carveCrater(world, at, CRATER_TILES);
  const rivals = all(world, GNOME).filter(({ id }) => isRivalOf(world, arrow, id) && !isSafe(world, id));
  for (const gnome of applyShockwave(world, at, SHOCKWAVE, rivals)) countHit(world, arrow, gnome);
  emit(world, BURST, at, { subject: arrow.id, seat: archerOf(arrow) });
  remove(world, ARROW, arrow.id);
}

function stick(world: World, arrow: Arrow, impact: TargetImpact | GroundImpact): void {
  if (impact.on === 'body') stickInBody(world, arrow, impact.body);
  if (impact.on === 'ground') landInGround(world, arrow, impact.point);
  emit(world, STUCK, impact.point, { subject: arrow.id, seat: archerOf(arrow), value: arrow.state });
}

function resolveImpact(world: World, arrow: Arrow, impact: TargetImpact | GroundImpact): void {
  if (impact.on === 'lantern') {
    stickInLantern(world, arrow, impact.lantern);
    snuff(world, arrow, impact.lantern);
  }
  if (arrow.burning) burst(world, arrow, impact.point);
  else if (impact.on === 'gnome') hitGnome(world, arrow, impact.gnome);
  else stick(world, arrow, impact);
}

const NEEDS = [ARROW, GNOME, BODY, LANTERN, ARCHER, WICK, TURN, STRUCK, STUCK, SNUFFED, BURST];

export const ARROW_LAW = defineLaw('arrows', 'predicted', NEEDS, (world) => {
  for (const arrow of all(world, ARROW).slice()) {
    if (isAirborne(arrow)) {
      const impact = flyArrow(world, arrow, windOf(world), TARGETS);
      if (impact) resolveImpact(world, arrow, impact);
      else if (fromFixed(arrow.y) > world.height + LOST_BELOW_TILES) remove(world, ARROW, arrow.id);
    } else if (world.tick - arrow.since >= STUCK_TICKS) remove(world, ARROW, arrow.id);
    else if (hasLostItsGround(world, arrow)) dropArrow(world, arrow);
  }
});
