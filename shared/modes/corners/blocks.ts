// A block has no state of its own: its cell follows from its gnome and the aim, so it costs no bytes.

import { isWithin, positionOf } from '../../engine/math/fixed.ts';
import {
  addScaled,
  hypot,
  isAroundSegment,
  length,
  normalize,
  scale,
  type Vec2,
  vec,
  ZERO,
} from '../../engine/math/vec2.ts';
import { all, find, findSeat, NOBODY } from '../../engine/world/entities.ts';
import type { Input } from '../../engine/world/input.ts';
import type { World } from '../../engine/world/world.ts';
import { BOW } from '../../physics/gnomes/bow.ts';
import { findGnome, GNOME, type Gnome, isDazed } from '../../physics/gnomes/gnome.ts';
import { cellOf } from '../../physics/grid/tiles.ts';
import { isOpen } from './arena.ts';
import { PLAYER } from './state.ts';
import { AIM_REACH_TILES, AIM_STEPS_PER_TILE, BLOCK_REACH_TILES } from './tuning.ts';

/** A cell's side, and a little for rounding. */
const CELL_MARGIN_TILES = 1.01;

export type BlockAim = Pick<Input, 'aimX' | 'aimY'>;

export interface PlayerBlock extends Vec2 {
  readonly seat: number;
}

/** Returns the aim as an offset from the gnome, in tiles. */
export const offsetOf = ({ aimX, aimY }: BlockAim): Vec2 => scale(vec(aimX, aimY), 1 / AIM_STEPS_PER_TILE);

export function aimAt(offset: Vec2): BlockAim {
  const steps = AIM_STEPS_PER_TILE * Math.min(1, AIM_REACH_TILES / length(offset));
  return { aimX: Math.round(offset.x * steps) | 0, aimY: Math.round(offset.y * steps) | 0 };
}

/** The bow and the bungee need only a direction, which the longest aim gives most finely. */
export const aimAlong = (direction: Vec2): BlockAim => aimAt(scale(normalize(direction), AIM_REACH_TILES));

/** Returns the open cell that is nearest to the aim, on the line from the gnome. */
export function blockCell(world: World, from: Vec2, offset: Vec2): Vec2 | undefined {
  const heading = normalize(offset);
  for (let reach = Math.min(BLOCK_REACH_TILES, length(offset)); reach >= 0; reach -= 0.5) {
    const cell = cellOf(addScaled(from, heading, reach));
    if (isOpen(world, cell)) return cell;
  }
  return undefined;
}

/** A gnome has none while it draws the bow, tumbles or is knocked out, nor just after a touch. */
export function hasBlock(world: World, seat: number): boolean {
  const gnome = findGnome(world, seat);
  if (!gnome || isDazed(world, gnome) || find(world, BOW, seat)?.drawnAt) return false;
  return world.tick >= (find(world, PLAYER, seat)?.blockBackAt ?? 0);
}

/**
 * A cheap first test: whether any part of a gnome's block can be within `tiles` of a point, on both axes. Its cell
 * touches the line from the gnome along the aim.
 */
function mayReach(gnome: Gnome, { aimX, aimY }: BlockAim, point: Vec2, tiles: number): boolean {
  const perStep = BLOCK_REACH_TILES / (hypot(aimX, aimY) || 1);
  const from = positionOf(gnome);
  const to = vec(from.x + aimX * perStep, from.y + aimY * perStep);
  return isAroundSegment({ from, to }, point.x, point.y, tiles + CELL_MARGIN_TILES);
}

/**
 * Returns every block that reaches within `tiles` of a point on both axes, and perhaps some further ones. Those of
 * `ignoredTeam` are left out.
 */
export function blocksNear(world: World, point: Vec2, tiles: number, ignoredTeam = NOBODY): PlayerBlock[] {
  const blocks: PlayerBlock[] = [];
  for (const gnome of all(world, GNOME)) {
    if (!isWithin(gnome, point, tiles + BLOCK_REACH_TILES + CELL_MARGIN_TILES)) continue;
    const seat = findSeat(world, gnome.id);
    if (!seat || seat.team === ignoredTeam) continue;
    if (!mayReach(gnome, seat, point, tiles) || !hasBlock(world, seat.id)) continue;
    const cell = blockCell(world, positionOf(gnome), offsetOf(seat));
    if (cell) blocks.push({ x: cell.x, y: cell.y, seat: seat.id });
  }
  return blocks;
}

export const blocksOf = (world: World): PlayerBlock[] => blocksNear(world, ZERO, Infinity);
