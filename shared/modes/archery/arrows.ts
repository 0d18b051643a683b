import { fromFixed, positionOf, velocityOf } from '../../engine/math/fixed.ts';
import { add, distance, type Vec2, vec } from '../../engine/math/vec2.ts';
import { teamOf } from '../../engine/mode/teams.ts';
import { all, find, remove, spawn } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import type { Lantern } from '../../physics/bodies/lantern.ts';
import {
  ARROW,
  type Arrow,
  ArrowState,
  type ArrowTarget,
  archerOf,
  type BodyImpact,
  bodyTarget,
  flyArrow,
  type GnomeImpact,
  type GroundImpact,
  gnomeTarget,
  groundTarget,
  isAirborne,
  type LanternImpact,
  lanternTarget,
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
import { ARCHER, BURST, isLit, isSafe, SNUFFED, STRUCK, STUCK, WICK } from './state.ts';
import { windOf } from './wind.ts';

const DAZE_TICKS = seconds(0.6);
/** Long enough to get up and answer with a shot. */
const SAFE_AFTER_HIT_TICKS = seconds(2);
/** A hit gnome leaps in fright, on top of what the arrow's momentum does. */
const KNOCKBACK_TILES_PER_S = vec(4, -13);
export const DARK_TICKS = seconds(20);
export const STUCK_TICKS = seconds(8);
const CRATER_TILES = 2;
export const SHOCKWAVE: Shockwave = { radiusTiles: 4, tilesPerSecond: 26, dazeTicks: seconds(0.9) };
const LOST_BELOW_TILES = 2;

type AnyImpact = GroundImpact | GnomeImpact | BodyImpact | LanternImpact;

function canHit(world: World, arrow: Arrow, gnome: Gnome): boolean {
  return teamOf(world, archerOf(arrow)) !== teamOf(world, gnome.id) && !isSafe(world, gnome.id);
}

const TARGETS: readonly ArrowTarget<AnyImpact>[] = [
  groundTarget,
  gnomeTarget(canHit),
  bodyTarget,
  lanternTarget,
];

function countHit(world: World, arrow: Arrow, gnome: Gnome): void {
  const at = positionOf(gnome);
  const range = distance(at, positionOf(find(world, GNOME, archerOf(arrow)) ?? gnome));
  const archer = find(world, ARCHER, gnome.id);
  if (archer) archer.safeUntil = world.tick + SAFE_AFTER_HIT_TICKS;
  emit(world, STRUCK, at, { subject: gnome.id, seat: archerOf(arrow), value: Math.floor(range) });
}

function hitGnome(world: World, arrow: Arrow, gnome: Gnome): void {
  const knockback = vec(KNOCKBACK_TILES_PER_S.x * Math.sign(arrow.vx), KNOCKBACK_TILES_PER_S.y);
  stickInGnome(world, arrow, gnome);
  knockGnome(world, gnome, add(velocityOf(gnome), knockback), DAZE_TICKS);
  countHit(world, arrow, gnome);
}

/** Its flame passes to the archer's next arrow. */
function snuff(world: World, arrow: Arrow, lantern: Lantern): void {
  const archer = find(world, ARCHER, archerOf(arrow));
  if (!archer || !isLit(world, lantern.id)) return;
  archer.flame = 1;
  spawn(world, WICK, { id: lantern.id, darkUntil: world.tick + DARK_TICKS });
  emit(world, SNUFFED, positionOf(lantern), { subject: lantern.id, seat: archer.id });
}

function burst(world: World, arrow: Arrow, at: Vec2): void {
  carveCrater(world, at, CRATER_TILES);
  for (const gnome of applyShockwave(world, at, SHOCKWAVE, (near) => canHit(world, arrow, near)))
    countHit(world, arrow, gnome);
  emit(world, BURST, at, { subject: arrow.id, seat: archerOf(arrow) });
  remove(world, ARROW, arrow.id);
}

function stick(world: World, arrow: Arrow, impact: AnyImpact): void {
  if (impact.on === 'body') stickInBody(world, arrow, impact.body);
  if (impact.on === 'ground') landInGround(world, arrow, impact.point);
  emit(world, STUCK, impact.point, { subject: arrow.id, seat: archerOf(arrow), value: arrow.state });
}

function resolveImpact(world: World, arrow: Arrow, impact: AnyImpact): void {
  if (impact.on === 'lantern') {
    stickInLantern(world, arrow, impact.lantern);
    snuff(world, arrow, impact.lantern);
  }
  if (arrow.burning) burst(world, arrow, impact.point);
  else if (impact.on === 'gnome') hitGnome(world, arrow, impact.gnome);
  else stick(world, arrow, impact);
}

export const ARROW_LAW = defineLaw('arrows', 'predicted', [], (world) => {
  for (const arrow of all(world, ARROW).slice()) {
    if (isAirborne(arrow)) {
      const targets = arrow.state === ArrowState.Flying ? TARGETS : [groundTarget];
      const impact = flyArrow(world, arrow, windOf(world), targets);
      if (impact) resolveImpact(world, arrow, impact);
      else if (fromFixed(arrow.y) > world.height + LOST_BELOW_TILES) remove(world, ARROW, arrow.id);
    } else if (world.tick - arrow.since >= STUCK_TICKS) remove(world, ARROW, arrow.id);
    else if (hasLostItsGround(world, arrow)) dropArrow(world, arrow);
  }
});
