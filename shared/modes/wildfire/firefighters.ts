// How a firefighter walks, and how flames scorch it.
import { positionOf, setPosition, setVelocity, velocityOf } from '../../engine/math/fixed.ts';
import { clamp } from '../../engine/math/scalar.ts';
import {
  add,
  addScaled,
  clampLength,
  equals,
  length,
  normalize,
  scale,
  sub,
  type Vec2,
  vec,
  ZERO,
} from '../../engine/math/vec2.ts';
import { all, find, SEAT } from '../../engine/world/entities.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import { Button, buttonsToward, directionOf } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds, TICK_SECONDS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { FLAMES, isBurning } from '../../physics/fire/state.ts';
import { cellOf, centreOf, isSolidTile, TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { countAround, FLOOR, Floor, floorAt, PORTAL, portalExit } from './land.ts';
import type { Firefighter } from './state.ts';
import * as state from './state.ts';

const RUN_TILES_PER_S = 7;
const ROAD_TILES_PER_S = 9;
const WADE_TILES_PER_S = 3.5;
const DIG_TILES_PER_S = 2;
const ACCELERATION_TILES_PER_S2 = 70;
const RADIUS_TILES = 0.3;
/** Trunks and creatures are round, so that a firefighter slips past one, and between two that meet at a corner. */
const POST_RADIUS_TILES = 0.36;
const PAVED: readonly Floor[] = [Floor.Road, Floor.Bridge, Floor.Cobbles];

/** A firefighter has passed through a portal. The event is at the exit. */
export const WARPED = defineEvent('warped', 'predicted');

function topSpeed(floor: Floor, buttons: number): number {
  if (buttons & Button.Secondary) return DIG_TILES_PER_S;
  if (floor === Floor.Water) return WADE_TILES_PER_S;
  return PAVED.includes(floor) ? ROAD_TILES_PER_S : RUN_TILES_PER_S;
}

function pushedFrom(position: Vec2, obstacle: Vec2, gap: number, maxPush: number): Vec2 {
  const offset = sub(position, obstacle);
  const overlap = gap - length(offset);
  return overlap > 0 ? addScaled(position, normalize(offset), Math.min(overlap, maxPush)) : position;
}

function isObstacle(world: World, x: number, y: number): boolean {
  const cell = vec(x, y);
  return isSolidTile(tileAt(world, cell)) || state.hasCreature(world, cell);
}

function pushedOutOf(world: World, position: Vec2, cell: Vec2): Vec2 {
  if (tileAt(world, cell) === Tile.Tree || state.hasCreature(world, cell)) {
    // A firefighter can land on a creature. It is eased off, since one big push could carry it into a wall.
    return pushedFrom(position, centreOf(cell), RADIUS_TILES + POST_RADIUS_TILES, RADIUS_TILES / 2);
  }
  const nearest = vec(clamp(position.x, cell.x, cell.x + 1), clamp(position.y, cell.y, cell.y + 1));
  return pushedFrom(position, nearest, RADIUS_TILES, RADIUS_TILES);
}

function walk(world: World, firefighter: Firefighter, buttons: number): void {
  const from = positionOf(firefighter);
  const direction = directionOf(buttons);
  if (!equals(direction, ZERO)) firefighter.facing = buttonsToward(direction);
  const wanted = scale(normalize(direction), topSpeed(floorAt(world, cellOf(from)), buttons));
  const change = clampLength(sub(wanted, velocityOf(firefighter)), ACCELERATION_TILES_PER_S2 * TICK_SECONDS);
  setVelocity(firefighter, add(velocityOf(firefighter), change));

  let to = addScaled(from, velocityOf(firefighter), TICK_SECONDS);
  const { x, y } = cellOf(from);
  for (let row = y - 1; row <= y + 1; row++) {
    for (let column = x - 1; column <= x + 1; column++) {
      if (isObstacle(world, column, row)) to = pushedOutOf(world, to, vec(column, row));
    }
  }
  if (isSolidTile(tileAt(world, cellOf(to)))) return;
  setPosition(firefighter, to);

  // Only entering a portal counts, so arriving on one does not lead straight back.
  const entered = cellOf(positionOf(firefighter));
  const exit = equals(entered, cellOf(from)) ? undefined : portalExit(world, entered);
  if (!exit) return;
  state.placeFirefighter(firefighter, exit);
  emit(world, WARPED, centreOf(exit), { subject: firefighter.id, seat: firefighter.id });
}

const WALKING_NEEDS = [TILES, FLOOR, state.HERD, state.FIREFIGHTER, PORTAL, WARPED];

export const WALKING_LAW = defineLaw('walking', 'predicted', WALKING_NEEDS, (world) => {
  for (const seat of all(world, SEAT)) {
    const firefighter = find(world, state.FIREFIGHTER, seat.id);
    if (firefighter?.wakesAt === 0) walk(world, firefighter, seat.buttons);
  }
});

const FAINT_TICKS = seconds(4);
/** Each flame within a tile adds 1 in a tick, so a firefighter can stand at the edge of a fire but not in it. */
const COOLING_PER_TICK = 3;

export const FaintCause = { Flames: 0, Lightning: 1 } as const;

/** Its value is the `FaintCause`. */
export const FAINTED = defineEvent('fainted', 'shown');

export function faint(world: World, firefighter: Firefighter, cause: number): void {
  firefighter.wakesAt = world.tick + FAINT_TICKS;
  firefighter.scorch = 0;
  setVelocity(firefighter, ZERO);
  emit(world, FAINTED, positionOf(firefighter), {
    subject: firefighter.id,
    seat: firefighter.id,
    value: cause,
  });
}

function revive(world: World, firefighter: Firefighter): void {
  state.placeFirefighter(firefighter, state.nearestVillage(world, positionOf(firefighter)));
  firefighter.wakesAt = 0;
  firefighter.water = state.TANK_SPLASHES;
}

function scorch(world: World, firefighter: Firefighter): void {
  const flames = countAround(world, cellOf(positionOf(firefighter)), 1.5, isBurning);
  firefighter.scorch = clamp(firefighter.scorch + flames - COOLING_PER_TICK, 0, state.MAX_SCORCH);
  if (firefighter.scorch === state.MAX_SCORCH) faint(world, firefighter, FaintCause.Flames);
}

const SCORCHING_NEEDS = [FLAMES, state.FIREFIGHTER, state.VILLAGE, FAINTED];

/** It counts flames, which a client sees, instead of reading the exact heat, which it does not. */
export const SCORCHING_LAW = defineLaw('scorching', 'predicted', SCORCHING_NEEDS, (world) => {
  if (state.isSandbox(world)) return;
  for (const firefighter of all(world, state.FIREFIGHTER)) {
    if (firefighter.wakesAt === 0) scorch(world, firefighter);
    else if (world.tick >= firefighter.wakesAt) revive(world, firefighter);
  }
});
