import type { Vec2 } from '../../math/vec2.ts';
import { defineKind, type EntityOf, field, find, spawn } from '../../world/entities.ts';
import { setTile, Tile, tileAt } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
import { cellAt, indexOf } from './land.ts';

/** One end of a pair. Its id is the index of its cell, and `to` is that of the other end. */
export const PORTAL = defineKind('portal', { to: field.shown() });

export type Portal = EntityOf<typeof PORTAL>;

export function linkPortals(world: World, one: Vec2, other: Vec2): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ]) {
    setTile(world, from, Tile.Portal);
    spawn(world, PORTAL, { id: indexOf(world, from), to: indexOf(world, to) });
  }
}

/** Where stepping onto this cell leads, if it is a portal. */
export function portalExit(world: World, cell: Vec2): Vec2 | undefined {
  const portal = tileAt(world, cell) === Tile.Portal ? find(world, PORTAL, indexOf(world, cell)) : undefined;
  return portal && cellAt(world, portal.to);
}
