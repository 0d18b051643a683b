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
import { GNOME, type Gnome, MAX_SCORCH, placeGnome, TANK_SPLASHES } from './gnome.ts';
import { cellsAround } from './land.ts';
import { isSandbox } from './season.ts';
import { nearestVillage } from './villages.ts';

const FAINT_TICKS = seconds(4);
/** Each flame within a tile adds 1 in a tick, so a gnome can stand at the edge of a fire but not in it. */
const COOLING_PER_TICK = 3;

export const FAINTED = defineEvent('fainted', 'shown');

export function faint(world: World, gnome: Gnome): void {
  gnome.wakesAt = world.tick + FAINT_TICKS;
  gnome.scorch = 0;
  setVelocity(gnome, ZERO);
  emit(world, FAINTED, positionOf(gnome), { subject: gnome.id, seat: gnome.id });
}

function comeRound(world: World, gnome: Gnome): void {
  placeGnome(gnome, nearestVillage(world, positionOf(gnome)));
  gnome.wakesAt = 0;
  gnome.water = TANK_SPLASHES;
}

function scorch(world: World, gnome: Gnome): void {
  const flames = cellsAround(cellOf(positionOf(gnome)), 1.5).filter((cell) => isBurning(world, cell));
  gnome.scorch = clamp(gnome.scorch + flames.length - COOLING_PER_TICK, 0, MAX_SCORCH);
  if (gnome.scorch === MAX_SCORCH) faint(world, gnome);
}

/** It counts flames, which a client sees, instead of reading the exact heat, which it does not. */
export const SCORCHING = defineLaw('scorching', 'predicted', [], (world) => {
  if (isSandbox(world)) return;
  for (const gnome of all(world, GNOME)) {
    if (gnome.wakesAt === 0) scorch(world, gnome);
    else if (world.tick >= gnome.wakesAt) comeRound(world, gnome);
  }
});
