import { positionOf } from '../../engine/math/fixed.ts';
import { add, addScaled, clampLength, normalize, scale, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, find, SEAT, type Seat } from '../../engine/world/entities.ts';
import { defineEvent, emit, eventsOf } from '../../engine/world/events.ts';
import { Button, directionOf } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import type { GameEvent, World } from '../../engine/world/world.ts';
import { douse, ignite } from '../../physics/fire/flames.ts';
import { type FireState, FLAMES, isBurning } from '../../physics/fire/state.ts';
import { cellOf, centreOf, setTile, TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { COMBUSTION } from './fire.ts';
import { cellsAround, countAround, FLOOR, Floor, floorAt, isGreen, setFloor } from './land.ts';
import {
  FIREFIGHTER,
  type Firefighter,
  HOUSE_RESCUED,
  houseAt,
  isAlight,
  isSandbox,
  rectCentre,
  TANK_SPLASHES,
} from './state.ts';

/** The aim is an offset from the firefighter in these steps. With no aim, a tool works straight ahead. */
export const AIM_STEPS_PER_TILE = 4;
export const HOSE_TILES = 7;
const HOSE_AHEAD_TILES = 4;
const TORCH_TILES = 2.5;
const SANDBOX_TILES = 20;
const SPADE_AHEAD_TILES = 0.7;
const SPLASH_RADIUS_TILES = 1.5;
/** A gentle storm forgives poor aim. */
const GENTLE_SPLASH_RADIUS_TILES = 2.3;
const SPADE_RADIUS_TILES = 1.5;
const TORCH_RADIUS_TILES = 1;
const SPLASH_TICKS = 8;
const SPADE_TICKS = 20;
const TORCH_TICKS = 12;
const REFILL_TICKS = 2;
const REFILL_RADIUS_TILES = 2.3;
const CLEARABLE: readonly Tile[] = [Tile.Tree, Tile.Bush, Tile.Fence];

export const SPLASHED = defineEvent('splashed', 'predicted');
/** Its value is how many cells were cleared. */
export const DUG = defineEvent('dug', 'predicted');
export const TORCHED = defineEvent('torched', 'predicted');

const ahead = (firefighter: Firefighter): Vec2 => normalize(directionOf(firefighter.facing));

function target(world: World, firefighter: Firefighter, seat: Seat, reach: number): Vec2 {
  const aimed = seat.aimX !== 0 || seat.aimY !== 0;
  const offset = aimed
    ? scale(vec(seat.aimX, seat.aimY), 1 / AIM_STEPS_PER_TILE)
    : scale(ahead(firefighter), HOSE_AHEAD_TILES);
  return cellOf(add(positionOf(firefighter), clampLength(offset, isSandbox(world) ? SANDBOX_TILES : reach)));
}

export const hoseTarget = (world: World, firefighter: Firefighter, seat: Seat): Vec2 =>
  target(world, firefighter, seat, HOSE_TILES);

export const splashRadius = (world: World): number =>
  world.setup.options.difficulty === 'gentle' && !isSandbox(world)
    ? GENTLE_SPLASH_RADIUS_TILES
    : SPLASH_RADIUS_TILES;

export function isDiggable(world: World, cell: Vec2): boolean {
  const tile = tileAt(world, cell);
  // Anyone can paint walls in a sandbox, so anyone can dig their way out.
  if (tile === Tile.Stone) return isSandbox(world);
  const hasFuel = tile === Tile.Empty ? isGreen(floorAt(world, cell)) : CLEARABLE.includes(tile);
  return hasFuel && !isBurning(world, cell);
}

export function isWaterSource(world: World, cell: Vec2): boolean {
  return floorAt(world, cell) === Floor.Water || tileAt(world, cell) === Tile.Well;
}

function dig(world: World, firefighter: Firefighter): void {
  const spot = cellOf(addScaled(positionOf(firefighter), ahead(firefighter), SPADE_AHEAD_TILES));
  const cells = cellsAround(spot, SPADE_RADIUS_TILES).filter((cell) => isDiggable(world, cell));
  if (cells.length === 0) return;
  for (const cell of cells) {
    setTile(world, cell, Tile.Empty);
    setFloor(world, cell, Floor.Dug);
  }
  firefighter.readyAt = world.tick + SPADE_TICKS;
  emit(world, DUG, centreOf(spot), { subject: firefighter.id, seat: firefighter.id, value: cells.length });
}

function useTool(world: World, firefighter: Firefighter, seat: Seat): void {
  const by = { subject: firefighter.id, seat: firefighter.id };
  if (seat.buttons & Button.Primary && firefighter.water > 0) {
    if (!isSandbox(world)) firefighter.water--;
    firefighter.readyAt = world.tick + SPLASH_TICKS;
    emit(world, SPLASHED, centreOf(hoseTarget(world, firefighter, seat)), by);
  } else if (seat.buttons & Button.Secondary) {
    dig(world, firefighter);
  } else if (seat.buttons & Button.Tertiary) {
    firefighter.readyAt = world.tick + TORCH_TICKS;
    emit(world, TORCHED, centreOf(target(world, firefighter, seat, TORCH_TILES)), by);
  }
}

function refill(world: World, firefighter: Firefighter): void {
  if (firefighter.water === TANK_SPLASHES || world.tick % REFILL_TICKS !== 0) return;
  const cell = cellOf(positionOf(firefighter));
  if (countAround(world, cell, REFILL_RADIUS_TILES, isWaterSource) > 0) firefighter.water++;
}

const TOOL_NEEDS = [TILES, FLOOR, FLAMES, FIREFIGHTER, SPLASHED, DUG, TORCHED];

export const TOOL_LAW = defineLaw('tools', 'predicted', TOOL_NEEDS, (world) => {
  for (const seat of all(world, SEAT)) {
    const firefighter = find(world, FIREFIGHTER, seat.id);
    if (firefighter?.wakesAt !== 0) continue;
    refill(world, firefighter);
    if (world.tick >= firefighter.readyAt) useTool(world, firefighter, seat);
  }
});

function splash(world: World, fire: FireState, event: GameEvent): void {
  for (const cell of cellsAround(cellOf(event), splashRadius(world))) {
    const house = douse(fire, cell) && tileAt(world, cell) === Tile.House && houseAt(world, cell);
    if (house && !isAlight(world, house))
      emit(world, HOUSE_RESCUED, rectCentre(house), { subject: house.id, seat: event.seat });
  }
}

const EFFECT_NEEDS = [...COMBUSTION.law.needs, HOUSE_RESCUED];

/** Water and the torch change private state, so only the authority applies them. */
export const TOOL_EFFECT_LAW = defineLaw('toolEffects', 'shown', EFFECT_NEEDS, (world) => {
  if (world.events.length === 0) return;
  const fire = COMBUSTION.stateOf(world);
  for (const event of eventsOf(world, SPLASHED)) splash(world, fire, event);
  for (const flame of eventsOf(world, TORCHED)) {
    for (const cell of cellsAround(cellOf(flame), TORCH_RADIUS_TILES)) ignite(fire, cell);
  }
});
