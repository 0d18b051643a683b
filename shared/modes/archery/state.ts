import { defineKind, type EntityOf, field, find } from '../../engine/world/entities.ts';
import { defineEvent } from '../../engine/world/events.ts';
import type { World } from '../../engine/world/world.ts';

/** Holds what Archery adds to a gnome. Its id is its seat. */
export const ARCHER = defineKind('archer', {
  /** Until this tick arrows pass through it. */
  safeUntil: field.predicted(),
  /** 1 when its next arrow burns. */
  flame: field.predicted(),
  /** The tick from which its quiver is full. */
  fullAt: field.predicted(),
});

export type Archer = EntityOf<typeof ARCHER>;

/** Its id is its team. A tribe keeps its own points, so that they stay when an archer leaves. */
export const TRIBE = defineKind('tribe', { points: field.shown(), goal: field.shown() });

export const START = defineKind('start', { x: field.shown(), y: field.shown(), team: field.shown() });

/** Where the body with this id returns to once it has drifted away. */
export const PERCH = defineKind('perch', { x: field.shown(), y: field.shown() });

/** The flame of the lantern with this id. */
export const WICK = defineKind('wick', { darkUntil: field.predicted() });

/** The subject is the gnome, the seat its attacker, and the value the tiles between them. */
export const STRUCK = defineEvent('struck', 'predicted');
/** An arrow has stuck in something other than a gnome. The value is its new ArrowState. */
export const STUCK = defineEvent('stuck', 'predicted');
export const SNUFFED = defineEvent('snuffed', 'predicted');
export const BURST = defineEvent('burst', 'predicted');
export const FELL = defineEvent('fell', 'predicted');
/** The value is the points, and the seat is who earned them, or who gave them away by falling. */
export const SCORED = defineEvent('scored', 'shown');
export const FORFEITED = defineEvent('forfeited', 'shown');

export function isSafe(world: World, seat: number): boolean {
  return world.tick < (find(world, ARCHER, seat)?.safeUntil ?? 0);
}

export function isLit(world: World, lantern: number): boolean {
  return world.tick >= (find(world, WICK, lantern)?.darkUntil ?? 0);
}
