import { isWithin, positionOf, setVelocity, velocityOf } from '../../engine/math/fixed.ts';
import {
  distance,
  entersDisc,
  type LineSegment,
  mix,
  scale,
  type Vec2,
  vec,
} from '../../engine/math/vec2.ts';
import { teamOf } from '../../engine/mode/teams.ts';
import { all, remove } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { BODY } from '../../physics/bodies/body.ts';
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
  isAirborne,
} from '../../physics/gnomes/arrow.ts';
import { findGnome, type Gnome } from '../../physics/gnomes/gnome.ts';
import {
  dropArrow,
  hasLostItsGround,
  landInGround,
  stickInBody,
  stickInGnome,
  tipOf,
} from '../../physics/gnomes/stuck-arrows.ts';
import { triggerBomb } from '../../physics/grid/falling.ts';
import { cellOf, centreOf, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { earlier, type Impact } from '../../physics/terrain/collision.ts';
import { ARENA_NEEDS, arenaBoard } from './arena.ts';
import { blocksNear } from './blocks.ts';
import { passesFlame } from './fire.ts';
import { HIT_NEEDS, knockBack, knockOut } from './players.ts';
import {
  ARROW_LIT,
  BLAZE,
  FETCHED,
  isSafe,
  KnockbackCause,
  KnockoutCause,
  PARRIED,
  SITE,
  STUCK,
} from './state.ts';
import { ARROW_RETURN_TICKS } from './tuning.ts';
import { windOf } from './wind.ts';

const BLOCK_RADIUS_TILES = 0.75;
const PARRY_VELOCITY_FACTOR = -0.15;
/** An arrow that has hit something is checked this often, to be picked up or dropped. */
const SPENT_CHECK_TICKS = 4;
const KNOCKBACK = { tilesPerSecond: vec(12, -11), dazeTicks: seconds(0.8), cause: KnockbackCause.Arrow };
const PICK_UP_TILES = 1.6;

type BlockImpact = Impact & { readonly on: 'block'; readonly seat: number };
type TargetImpact = GnomeImpact | BodyImpact | BlockImpact;

function blockTarget(world: World, path: LineSegment, arrow: Arrow): BlockImpact | null {
  let first: BlockImpact | null = null;
  // A cell reaches half a tile from its middle, and the disc only a little further.
  const reach = distance(path.from, path.to) + BLOCK_RADIUS_TILES - 0.5;
  for (const block of blocksNear(world, path.to, reach, teamOf(world, archerOf(arrow)))) {
    const fraction = entersDisc(path, centreOf(block), BLOCK_RADIUS_TILES);
    if (fraction === null) continue;
    const point = mix(path.from, path.to, fraction);
    first = earlier(first, { on: 'block', seat: block.seat, fraction, point });
  }
  return first;
}

const TARGETS: readonly ArrowTarget<TargetImpact>[] = [gnomeTarget(isSafe), bodyTarget, blockTarget];

function hitGnome(world: World, arrow: Arrow, gnome: Gnome): void {
  const direction = Math.sign(arrow.vx);
  stickInGnome(world, arrow, gnome);
  if (arrow.burning) knockOut(world, gnome, KnockoutCause.FireArrow, archerOf(arrow));
  else knockBack(world, gnome, KNOCKBACK, direction, archerOf(arrow));
}

function parry(world: World, arrow: Arrow, { point, seat }: BlockImpact): void {
  setVelocity(arrow, scale(velocityOf(arrow), PARRY_VELOCITY_FACTOR));
  dropArrow(world, arrow);
  emit(world, PARRIED, point, { subject: arrow.id, seat });
}

function stick(world: World, arrow: Arrow, impact: GroundImpact | BodyImpact): void {
  const at = impact.on === 'ground' ? impact.inside : impact.point;
  const cell = cellOf(at);
  if (arrow.state === ArrowState.Flying) {
    // An event's place is rounded, which must not carry it into the next cell.
    const place =
      impact.on === 'ground' && tileAt(world, cell) !== Tile.Empty ? mix(at, centreOf(cell), 0.2) : at;
    emit(world, STUCK, place, { subject: arrow.id, seat: archerOf(arrow), value: arrow.burning });
    if (tileAt(world, cell) === Tile.Bomb) triggerBomb(arenaBoard(world), cell);
  }
  if (impact.on === 'body') stickInBody(world, arrow, impact.body);
  else landInGround(world, arrow, impact.point);
  arrow.burning = 0;
}

function stepAirborneArrow(world: World, arrow: Arrow): void {
  const from = positionOf(arrow);
  const isShot = arrow.state === ArrowState.Flying;
  const impact = flyArrow(world, arrow, windOf(world), TARGETS);
  if (isShot && !arrow.burning && passesFlame(world, { from, to: positionOf(arrow) })) {
    arrow.burning = 1;
    emit(world, ARROW_LIT, positionOf(arrow), { subject: arrow.id, seat: archerOf(arrow) });
  }
  if (impact?.on === 'gnome') hitGnome(world, arrow, impact.gnome);
  else if (impact?.on === 'block') parry(world, arrow, impact);
  else if (impact) stick(world, arrow, impact);
}

function isAtHand(world: World, arrow: Arrow, tip: Vec2): boolean {
  const archer = findGnome(world, archerOf(arrow));
  return (
    !!archer && isWithin(archer, tip, PICK_UP_TILES) && distance(positionOf(archer), tip) <= PICK_UP_TILES
  );
}

function checkSpentArrow(world: World, arrow: Arrow): void {
  const age = world.tick - arrow.since;
  const tip = tipOf(world, arrow);
  if (!tip || age >= ARROW_RETURN_TICKS || isAtHand(world, arrow, tip)) {
    emit(world, FETCHED, tip ?? positionOf(arrow), { subject: arrow.id, seat: archerOf(arrow) });
    remove(world, ARROW, arrow.id);
  } else if (arrow.state === ArrowState.InGnome ? age >= KNOCKBACK.dazeTicks : hasLostItsGround(world, arrow))
    dropArrow(world, arrow);
}

const NEEDS = [...ARENA_NEEDS, ...HIT_NEEDS, BODY, SITE, BLAZE, STUCK, PARRIED, ARROW_LIT, FETCHED];

export const ARROW_LAW = defineLaw('arrows', 'predicted', NEEDS, (world) => {
  const isCheckDue = world.tick % SPENT_CHECK_TICKS === 0;
  // Only the check removes arrows.
  for (const arrow of isCheckDue ? all(world, ARROW).slice() : all(world, ARROW)) {
    if (isAirborne(arrow)) stepAirborneArrow(world, arrow);
    if (isCheckDue && arrow.state !== ArrowState.Flying) checkSpentArrow(world, arrow);
  }
});
