import { positionOf } from '../../engine/math/fixed.ts';
import { type Vec2, vec } from '../../engine/math/vec2.ts';
import { membersOf, smallerTeam, teamOf } from '../../engine/mode/teams.ts';
import { all, find, remove, SEAT, type Seat, spawn } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { BODY } from '../../physics/bodies/body.ts';
import { archerOf, removeArrows } from '../../physics/gnomes/arrow.ts';
import { BOW, BOW_NEEDS, type Bow, isHeld, stepBow } from '../../physics/gnomes/bow.ts';
import { GNOME, type Gnome, Stance, spawnGnome } from '../../physics/gnomes/gnome.ts';
import { landingBelow } from '../../physics/gnomes/ground-contact.ts';
import { collideWithBodies } from '../../physics/gnomes/knockback.ts';
import { isInGnome } from '../../physics/gnomes/stuck-arrows.ts';
import { WALK_NEEDS, walk, walkInputOf } from '../../physics/gnomes/walking.ts';
import { hasArrow, takeArrow } from './quiver.ts';
import { ARCHER, FELL, START } from './state.ts';
import { isWaiting, TURN } from './turns.ts';

/** An archer who draws is slow, so shooting and dodging are a choice. */
const DRAWING_PACE = 0.3;
const SPAWN_PROTECTION_TICKS = seconds(2);
const GROUND_SEARCH_TILES = 32;

/** Returns the ground below a start, or the nearest ground that is left once that has been shot away. */
function groundNear(world: World, start: Vec2): Vec2 {
  for (let offset = 0; offset <= GROUND_SEARCH_TILES; offset++) {
    for (const x of [start.x - offset, start.x + offset]) {
      const spot = landingBelow(world, vec(x, start.y));
      if (spot) return spot;
    }
  }
  return start;
}

/** Each archer of a tribe has a start of their own, while there are enough. */
export function startOf(world: World, seat: number): Vec2 {
  const team = teamOf(world, seat);
  const starts = all(world, START).filter((start) => start.team === team);
  return positionOf(starts[membersOf(world, team).findIndex(({ id }) => id === seat) % starts.length]);
}

function spawnArcher(world: World, seat: Seat): void {
  spawnGnome(world, seat.id, groundNear(world, startOf(world, seat.id)));
  const { fullAt = 0 } = find(world, ARCHER, seat.id) ?? {};
  spawn(world, ARCHER, { id: seat.id, fullAt, safeUntil: world.tick + SPAWN_PROTECTION_TICKS });
  removeArrows(world, (arrow) => isInGnome(arrow, seat.id));
}

export function addArcher(world: World, seat: Seat): void {
  seat.team ||= smallerTeam(world);
  spawn(world, BOW, { id: seat.id });
  spawnArcher(world, seat);
}

export function removeArcher(world: World, { id }: Seat): void {
  for (const kind of [GNOME, BOW, ARCHER]) remove(world, kind, id);
  removeArrows(world, (arrow) => archerOf(arrow) === id || isInGnome(arrow, id));
}

/** Returns whether it has fallen off the map. One who waits for a turn can only steer in the air. */
function moveArcher(world: World, seat: Seat, gnome: Gnome, bow: Bow): boolean {
  const input = walkInputOf(seat, bow.drawnAt > 0 ? DRAWING_PACE : 1);
  const run = gnome.stance === Stance.Standing ? 0 : input.run;
  collideWithBodies(world, gnome);
  return (
    walk(world, gnome, isWaiting(world, seat.id) ? { ...input, run, jumpPressed: false } : input) !== null
  );
}

const NEEDS = [...WALK_NEEDS, ...BOW_NEEDS, BODY, ARCHER, START, TURN, FELL];

export const ARCHER_LAW = defineLaw('archers', 'predicted', NEEDS, (world) => {
  for (const seat of all(world, SEAT)) {
    const gnome = find(world, GNOME, seat.id);
    const bow = find(world, BOW, seat.id);
    const archer = find(world, ARCHER, seat.id);
    if (!gnome || !bow || !archer) continue;
    const isDrawing = isHeld(seat, Button.Primary) && hasArrow(world, seat.id);
    const arrow = stepBow(world, bow, gnome, vec(seat.aimX, seat.aimY), isDrawing);
    if (arrow) {
      [arrow.burning, archer.flame] = [archer.flame, 0];
      takeArrow(world, archer);
    }
    if (!moveArcher(world, seat, gnome, bow)) continue;
    emit(world, FELL, vec(positionOf(gnome).x, world.height), { subject: seat.id, seat: seat.id });
    bow.drawnAt = 0;
    spawnArcher(world, seat);
  }
});
