// Undo and redo, with no limit. Maps are immutable, so a step holds the map that it leads to, except for its terrain.
import type { GameMap } from '../../../shared/engine/maps/map.ts';

interface Step {
  readonly map: GameMap;
  /** Terrain can take 2 MB, so a step holds only pairs of an index and the bits that differ there. */
  readonly flips?: Uint32Array;
}

export interface UndoHistory {
  readonly map: GameMap;
  readonly past: readonly Step[];
  readonly future: readonly Step[];
}

export const beginHistory = (map: GameMap): UndoHistory => ({ map, past: [], future: [] });

function stepBetween(from: GameMap, to: GameMap): Step {
  const { terrain, ...rest } = to;
  if (!terrain || terrain.length !== from.terrain?.length) return { map: to };
  const flips: number[] = [];
  for (let index = terrain === from.terrain ? terrain.length : 0; index < terrain.length; index++)
    if (terrain[index] !== from.terrain[index]) flips.push(index, terrain[index] ^ from.terrain[index]);
  return { map: rest, flips: Uint32Array.from(flips) };
}

function applyStep(from: GameMap, { map, flips }: Step): GameMap {
  if (!flips || !from.terrain) return map;
  const terrain = flips.length > 0 ? from.terrain.slice() : from.terrain;
  for (let pair = 0; pair < flips.length; pair += 2) terrain[flips[pair]] ^= flips[pair + 1];
  return { ...map, terrain };
}

const textOf = (map: GameMap): string =>
  JSON.stringify([map.mode, map.name, map.author, map.width, map.height, map.rows, map.things, map.settings]);

/** An edit that changed nothing adds no step. */
export function commit(history: UndoHistory, map: GameMap): UndoHistory {
  const back = stepBetween(map, history.map);
  const isSameGround = back.flips ? back.flips.length === 0 : map.terrain === history.map.terrain;
  if (isSameGround && map.picture === history.map.picture && textOf(map) === textOf(history.map))
    return history;
  return { map, past: [...history.past, back], future: [] };
}

function move(history: UndoHistory, from: 'past' | 'future', to: 'past' | 'future'): UndoHistory {
  const step = history[from].at(-1);
  if (!step) return history;
  const map = applyStep(history.map, step);
  const back = stepBetween(map, history.map);
  return { ...history, map, [from]: history[from].slice(0, -1), [to]: [...history[to], back] };
}

export const undo = (history: UndoHistory): UndoHistory => move(history, 'past', 'future');
export const redo = (history: UndoHistory): UndoHistory => move(history, 'future', 'past');
