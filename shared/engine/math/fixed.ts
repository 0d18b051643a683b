import type { Vec2 } from './vec2.ts';

/** Stored numbers count in 1/65536. Coarser units bend gravity: at 1/256 it is 7.5% off. */
export const FIXED_ONE = 65536;

/** Rounds for storing. `| 0` also turns -0 into 0, as the wire would. */
export function toFixed(value: number): number {
  return Math.round(value * FIXED_ONE) | 0;
}

export function fromFixed(stored: number): number {
  return stored / FIXED_ONE;
}

/** Returns the column or the row of the cell in which a stored coordinate lies. */
export const toCell = (stored: number): number => stored >> 16;

export function positionOf(thing: Vec2): Vec2 {
  return { x: fromFixed(thing.x), y: fromFixed(thing.y) };
}

/** A cheap first test: whether a stored position is within this many tiles of a point, on both axes. */
export function isWithin(thing: Vec2, point: Vec2, tiles: number): boolean {
  return Math.abs(fromFixed(thing.x) - point.x) <= tiles && Math.abs(fromFixed(thing.y) - point.y) <= tiles;
}

export function setPosition(thing: { x: number; y: number }, position: Vec2): void {
  thing.x = toFixed(position.x);
  thing.y = toFixed(position.y);
}

export function velocityOf(thing: { readonly vx: number; readonly vy: number }): Vec2 {
  return { x: fromFixed(thing.vx), y: fromFixed(thing.vy) };
}

export function setVelocity(thing: { vx: number; vy: number }, velocity: Vec2): void {
  thing.vx = toFixed(velocity.x);
  thing.vy = toFixed(velocity.y);
}
