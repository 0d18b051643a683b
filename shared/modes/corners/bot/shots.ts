// What a bot shoots at: a bomb with a rival beside it, a rival, or wood that a flame on the way would light.
import { positionOf, velocityOf } from '../../../math/fixed.ts';
import { add, addScaled, distance, sub, type Vec2 } from '../../../math/vec2.ts';
import { cellsWith } from '../../../physics/board.ts';
import { BOW_HAND } from '../../../physics/bow.ts';
import { GNOME, type Gnome } from '../../../physics/gnome.ts';
import { all, find } from '../../../world/entities.ts';
import { NOBODY } from '../../../world/events.ts';
import { centreOf, Tile } from '../../../world/tiles.ts';
import type { World } from '../../../world/world.ts';
import { arrowAccelerationAt, isClearShot, velocityToReach } from '../../marksmanship.ts';
import { teamOf } from '../../teams.ts';
import { passesFlame } from '../blazes.ts';
import { windOf } from '../clock.ts';
import { arenaBoard } from '../ground.ts';
import { isSafe } from '../state.ts';
import { SHOCKWAVE } from '../tuning.ts';

const ARROW_TILES_PER_S = 42;
const RANGE_TILES = 24;
const MAX_TRIES = 3;
/** A rival is expected to keep this share of its speed while the arrow flies. */
const LEAD = 0.6;
/** An arrow that gets this close to the middle of a cell has hit it. */
const CELL_RADIUS_TILES = 0.8;

/** A rival, or with NOBODY a place. */
export interface ShotTarget {
  readonly seat: number;
  readonly at: Vec2;
}

const handOf = (gnome: Gnome): Vec2 => add(positionOf(gnome), BOW_HAND);
const flightSeconds = (from: Vec2, to: Vec2): number =>
  Math.max(0.02, distance(from, to) / ARROW_TILES_PER_S);

export function chooseTarget(world: World, gnome: Gnome): ShotTarget | undefined {
  const from = handOf(gnome);
  const rivals = all(world, GNOME)
    .filter(({ id }) => teamOf(world, id) !== teamOf(world, gnome.id) && !isSafe(world, id))
    .map((rival) => ({ seat: rival.id, at: positionOf(rival) }))
    .sort((a, b) => distance(a.at, from) - distance(b.at, from));
  const placesOf = (tile: Tile): ShotTarget[] =>
    cellsWith(arenaBoard(world), tile).map((cell) => ({ seat: NOBODY, at: centreOf(cell) }));
  const bombs = placesOf(Tile.Bomb).filter(
    ({ at }) =>
      distance(at, from) > SHOCKWAVE.radiusTiles &&
      rivals.some((rival) => distance(rival.at, at) < SHOCKWAVE.radiusTiles),
  );
  const props = placesOf(Tile.Timber).filter(
    ({ at }) =>
      rivals.some((rival) => Math.abs(rival.at.x - at.x) < 3 && rival.at.y > at.y - 2) &&
      passesFlame(world, { from, to: at }),
  );
  return [...bombs, ...props.slice(0, 1), ...rivals]
    .filter(({ at }) => distance(at, from) < RANGE_TILES)
    .slice(0, MAX_TRIES)
    .find(({ at, seat }) => {
      const to = seat === NOBODY ? addScaled(at, sub(from, at), CELL_RADIUS_TILES / distance(at, from)) : at;
      return isClearShot(world, windOf(world), from, to, flightSeconds(from, to));
    });
}

/** The velocity that an arrow loosed now would need. */
export function velocityFor(world: World, gnome: Gnome, { seat, at }: ShotTarget): Vec2 {
  const from = handOf(gnome);
  const rival = find(world, GNOME, seat);
  const duration = flightSeconds(from, rival ? positionOf(rival) : at);
  const to = rival ? addScaled(positionOf(rival), velocityOf(rival), duration * LEAD) : at;
  return velocityToReach(from, to, arrowAccelerationAt(world, windOf(world), from), duration);
}
