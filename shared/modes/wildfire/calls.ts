// A firefighter calls the crew to where it stands.
import { positionOf } from '../../engine/math/fixed.ts';
import {
  all,
  defineKind,
  type EntityOf,
  field,
  find,
  remove,
  SEAT,
  spawn,
} from '../../engine/world/entities.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { cellOf, centreOf } from '../../physics/grid/tiles.ts';
import { FIREFIGHTER, Threat } from './state.ts';
import { homeOf } from './villages.ts';

/** Wildfire has nothing to restart, and this button is a small one on a touch screen. */
export const CALL_BUTTON = Button.Restart;
export const CALL_TICKS = seconds(25);
/** Everyone hears a call, so a player cannot repeat it sooner than this. */
const REPEAT_TICKS = seconds(3);

/** A call for help at a cell, made at tick `at`. Its id is the caller's seat. */
export const CALL = defineKind('call', { x: field.shown(), y: field.shown(), at: field.shown() });
export type Call = EntityOf<typeof CALL>;
export const CALLED = defineEvent('called', 'shown');

/** Whether a seat can leave its village to answer a call. */
export const isFreeToHelp = (world: World, seat: number): boolean =>
  homeOf(world, seat).threat < Threat.AtTheDoor;

/** Returns the newest call that somebody else has made. */
export function callFor(world: World, seat: number): Call | undefined {
  return all(world, CALL)
    .filter(({ id }) => id !== seat)
    .sort((a, b) => b.at - a.at)[0];
}

export const CALL_LAW = defineLaw('calling', 'shown', [FIREFIGHTER, CALL, CALLED], (world) => {
  const expired = all(world, CALL).find(({ at }) => world.tick >= at + CALL_TICKS);
  if (expired) remove(world, CALL, expired.id);
  for (const { id, pressed } of all(world, SEAT)) {
    const firefighter = pressed & CALL_BUTTON ? find(world, FIREFIGHTER, id) : undefined;
    if (!firefighter || world.tick < (find(world, CALL, id)?.at ?? -Infinity) + REPEAT_TICKS) continue;
    const cell = cellOf(positionOf(firefighter));
    spawn(world, CALL, { id, ...cell, at: world.tick });
    emit(world, CALLED, centreOf(cell), { subject: id, seat: id });
  }
});
