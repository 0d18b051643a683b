import { positionOf, setVelocity } from '../../math/fixed.ts';
import { clamp } from '../../math/scalar.ts';
import { ZERO } from '../../math/vec2.ts';
import { isBurning } from '../../physics/field.ts';
import { all } from '../../world/entities.ts';
import { defineEvent, emit } from '../../world/events.ts';
import { defineLaw } from '../../world/rules.ts';
import { cellOf } from '../../world/tiles.ts';
import { seconds } from '../../world/units.ts';
import type { World } from '../../world/world.ts';
import { FIREFIGHTER, type Firefighter, MAX_SCORCH, placeFirefighter, TANK_SPLASHES } from './gnome.ts';
import { cellsAround } from './land.ts';
import { isSandbox } from './season.ts';
import { nearestVillage } from './villages.ts';

const FAINT_TICKS = seconds(4);
/** Each flame within a tile adds 1 in a tick, so a gnome can stand at the edge of a fire but not in it. */
const COOLING_PER_TICK = 3;

export const FAINTED = defineEvent('fainted', 'shown');

export function faint(world: World, firefighter: Firefighter): void {
  firefighter.wakesAt = world.tick + FAINT_TICKS;
  firefighter.scorch = 0;
  setVelocity(firefighter, ZERO);
  emit(world, FAINTED, positionOf(firefighter), { subject: firefighter.id, seat: firefighter.id });
}

function revive(world: World, firefighter: Firefighter): void {
  placeFirefighter(firefighter, nearestVillage(world, positionOf(firefighter)));
  firefighter.wakesAt = 0;
  firefighter.water = TANK_SPLASHES;
}

function scorch(world: World, firefighter: Firefighter): void {
  const flames = cellsAround(cellOf(positionOf(firefighter)), 1.5).filter((cell) => isBurning(world, cell));
  firefighter.scorch = clamp(firefighter.scorch + flames.length - COOLING_PER_TICK, 0, MAX_SCORCH);
  if (firefighter.scorch === MAX_SCORCH) faint(world, firefighter);
}

/** It counts flames, which a client sees, instead of reading the exact heat, which it does not. */
export const SCORCHING = defineLaw('scorching', 'predicted', [], (world) => {
  if (isSandbox(world)) return;
  for (const firefighter of all(world, FIREFIGHTER)) {
    if (firefighter.wakesAt === 0) scorch(world, firefighter);
    else if (world.tick >= firefighter.wakesAt) revive(world, firefighter);
  }
});
