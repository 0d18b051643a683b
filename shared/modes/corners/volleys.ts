import { positionOf, setVelocity, velocityOf } from '../../math/fixed.ts';
import { entersDisc, type Segment } from '../../math/segment.ts';
import { distance, mix, scale, type Vec2 } from '../../math/vec2.ts';
import {
  ARROW,
  type Arrow,
  ArrowState,
  archerOf,
  earlier,
  flyArrow,
  isAirborne,
  type Strike,
  type Target,
} from '../../physics/arrow.ts';
import {
  dropArrow,
  hasLostItsGround,
  landInGround,
  stickInBody,
  stickInGnome,
  tipOf,
} from '../../physics/arrow-hosts.ts';
import {
  type BodyStrike,
  bodyTarget,
  type GnomeStrike,
  type GroundStrike,
  gnomeTarget,
  groundTarget,
} from '../../physics/arrow-targets.ts';
import { trigger } from '../../physics/blast.ts';
import { GNOME, type Gnome } from '../../physics/gnome.ts';
import { all, find, remove } from '../../world/entities.ts';
import { emit } from '../../world/events.ts';
import { defineLaw } from '../../world/rules.ts';
import { cellOf, centreOf, Tile, tileAt } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
import { teamOf } from '../teams.ts';
import { passesFlame } from './blazes.ts';
import { blocksOf } from './blocks.ts';
import { windOf } from './clock.ts';
import { arenaBoard } from './ground.ts';
import { bowlOver, knockOut } from './knocks.ts';
import { ARROW_LIT, Cause, FETCHED, isSafe, Knock, PARRIED, STUCK } from './state.ts';
import { ARROW_KNOCK, ARROW_RETURN_TICKS, BLOCK_REACH_TILES, PICK_UP_TILES } from './tuning.ts';

const BLOCK_RADIUS_TILES = 0.75;
const PARRY_BOUNCE = -0.15;
/** An arrow at rest is looked at this often. */
const TENDING_TICKS = 4;

type BlockStrike = Strike & { readonly on: 'block'; readonly seat: number };
type AnyStrike = GroundStrike | GnomeStrike | BodyStrike | BlockStrike;

const isRival = (world: World, arrow: Arrow, seat: number): boolean =>
  teamOf(world, archerOf(arrow)) !== teamOf(world, seat);

function blockTarget(world: World, path: Segment, arrow: Arrow): BlockStrike | null {
  const reach = BLOCK_REACH_TILES + 2 + distance(path.from, path.to);
  const isNear = (gnome: Gnome): boolean =>
    distance(positionOf(gnome), path.to) < reach && isRival(world, arrow, gnome.id);
  if (!all(world, GNOME).some(isNear)) return null;
  let first: BlockStrike | null = null;
  for (const block of blocksOf(world)) {
    const share = isRival(world, arrow, block.seat)
      ? entersDisc(path, centreOf(block), BLOCK_RADIUS_TILES)
      : null;
    if (share === null) continue;
    first = earlier(first, { on: 'block', seat: block.seat, share, point: mix(path.from, path.to, share) });
  }
  return first;
}

const TARGETS: readonly Target<AnyStrike>[] = [
  groundTarget,
  gnomeTarget((world, arrow, gnome) => isRival(world, arrow, gnome.id) && !isSafe(world, gnome.id)),
  bodyTarget,
  blockTarget,
];

function hitGnome(world: World, arrow: Arrow, gnome: Gnome): void {
  const way = Math.sign(arrow.vx);
  stickInGnome(world, arrow, gnome);
  if (arrow.burning) knockOut(world, gnome, Cause.FireArrow, archerOf(arrow));
  else bowlOver(world, gnome, ARROW_KNOCK, way, Knock.Arrow, archerOf(arrow));
}

function parry(world: World, arrow: Arrow, { point, seat }: BlockStrike): void {
  setVelocity(arrow, scale(velocityOf(arrow), PARRY_BOUNCE));
  dropArrow(world, arrow);
  emit(world, PARRIED, point, { subject: arrow.id, seat });
}

function lodge(world: World, arrow: Arrow, strike: GroundStrike | BodyStrike): void {
  const at: Vec2 = strike.on === 'ground' ? strike.inside : strike.point;
  const cell = cellOf(at);
  if (arrow.state === ArrowState.Flying) {
    // An event's place is rounded, which must not carry it into the next cell.
    const place =
      strike.on === 'ground' && tileAt(world, cell) !== Tile.Empty ? mix(at, centreOf(cell), 0.2) : at;
    emit(world, STUCK, place, { subject: arrow.id, seat: archerOf(arrow), value: arrow.burning });
    if (tileAt(world, cell) === Tile.Bomb) trigger(arenaBoard(world), cell);
  }
  if (strike.on === 'body') stickInBody(world, arrow, strike.body);
  else landInGround(world, arrow, strike.point);
  arrow.burning = 0;
}

function fly(world: World, arrow: Arrow): void {
  const from = positionOf(arrow);
  const isShot = arrow.state === ArrowState.Flying;
  const strike = flyArrow(world, arrow, windOf(world), isShot ? TARGETS : [groundTarget]);
  if (isShot && !arrow.burning && passesFlame(world, { from, to: positionOf(arrow) })) {
    arrow.burning = 1;
    emit(world, ARROW_LIT, positionOf(arrow), { subject: arrow.id, seat: archerOf(arrow) });
  }
  if (strike?.on === 'gnome') hitGnome(world, arrow, strike.gnome);
  else if (strike?.on === 'block') parry(world, arrow, strike);
  else if (strike) lodge(world, arrow, strike);
}

function tend(world: World, arrow: Arrow): void {
  const age = world.tick - arrow.since;
  const archer = find(world, GNOME, archerOf(arrow));
  const tip = tipOf(world, arrow);
  if (!tip || age >= ARROW_RETURN_TICKS || (archer && distance(positionOf(archer), tip) <= PICK_UP_TILES)) {
    emit(world, FETCHED, tip ?? positionOf(arrow), { subject: arrow.id, seat: archerOf(arrow) });
    remove(world, ARROW, arrow.id);
  } else if (
    arrow.state === ArrowState.InGnome ? age >= ARROW_KNOCK.dazeTicks : hasLostItsGround(world, arrow)
  ) {
    dropArrow(world, arrow);
  }
}

export const ARROW_LAW = defineLaw('arrows', 'predicted', [], (world) => {
  for (const arrow of all(world, ARROW).slice()) {
    if (isAirborne(arrow)) fly(world, arrow);
    if (arrow.state !== ArrowState.Flying && world.tick % TENDING_TICKS === 0) tend(world, arrow);
  }
});
