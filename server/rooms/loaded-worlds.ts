// Rations the large worlds that a server holds at once, by their number and by their memory.
import { MIB } from '../../shared/engine/maps/map.ts';
import { schemaOf } from '../../shared/engine/world/rules.ts';
import { layerBytes } from '../matches/world-file.ts';
import { checkMemory } from '../memory/budget.ts';
import { OverLimit } from '../store/errors.ts';
import type { Room } from './room.ts';

export const MAX_LOADED_WORLDS = 4;
/** A world's entities and working memory, as a multiple of its layers. */
const WORLD_OVERHEAD = 1.25;
const MATCH_THREAD_BYTES = 16 * MIB;
const SAVING_THREAD_BYTES = 30 * MIB;

/** Given what each world takes, it adds their threads, and the one that saves them and holds one copy at a time. */
export function memoryForWorlds(worlds: Iterable<number>): number {
  const sizes = [...worlds];
  if (sizes.length === 0) return 0;
  return sizes.reduce(
    (sum, size) => sum + size + MATCH_THREAD_BYTES,
    SAVING_THREAD_BYTES + Math.max(...sizes),
  );
}

/** Gives the room's chosen world a place among the loaded ones, or throws OverLimit. */
export function admitWorld(room: Room): void {
  const { loadedWorlds, memory, limits } = room.services;
  const { mode, map } = room.config;
  if (loadedWorlds.size >= MAX_LOADED_WORLDS)
    throw new OverLimit(
      `This server already runs ${MAX_LOADED_WORLDS} worlds of this size. Try again later.`,
    );
  const own = [...loadedWorlds.keys()].filter(({ usage }) => usage.creator === room.usage.creator);
  // The last place is kept for another address. With --max-per-address, `maxRoomsPerAddress` is unset and none is kept.
  if (own.length === MAX_LOADED_WORLDS - 1 && limits.maxRoomsPerAddress !== undefined)
    throw new OverLimit(
      `Your address already runs ${own.length} worlds of this size. Leave one of them first.`,
      'address',
    );
  const bytes = map.size ? WORLD_OVERHEAD * layerBytes(schemaOf(mode.rules), map.size) : 0;
  const loaded = [...loadedWorlds.values()];
  checkMemory(memory, memoryForWorlds([...loaded, bytes]) - memoryForWorlds(loaded), 'This world');
  loadedWorlds.set(room, bytes);
}
