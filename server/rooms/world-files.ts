// A saved world as a file: downloading one, and making a room for one that has been uploaded.
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { resolveConfig } from '../matches/config.ts';
import { saveRunningWorld } from '../matches/thread/saving.ts';
import { lastSaves, matchesOn } from '../matches/thread/threads.ts';
import { memoryToReadWorld } from '../matches/world-file.ts';
import { withMemory } from '../memory/budget.ts';
import type { RoomQueries } from '../store/rooms.ts';
import { hashSecret, newToken } from '../store/secrets.ts';
import { flush } from '../store/write-queue.ts';
import { createNewRoom } from './create-room.ts';
import { recordOf } from './record.ts';
import type { RoomRegistry, RoomServices } from './registry.ts';
import type { Room } from './room.ts';
import { checkWorldSpace, levelOfRoom } from './saved-worlds.ts';

/** Unless the world runs here, it is made from what is stored, so any node can answer, and no room need wake. */
export async function exportWorld(services: RoomServices, id: string): Promise<Uint8Array | undefined> {
  const running = matchesOn(services.threads).find(({ recording }) => recording.id === id);
  const fresh = running && (await saveRunningWorld(running));
  if (fresh) return fresh;
  await lastSaves(services.threads, ({ recording }) => recording.id === id);
  await flush(services.writeQueue);
  const stored = await services.writeQueue.store.recording(id);
  if (!stored || stored.segments.length === 0) return stored?.save;
  // While any world is loaded, the memory for saving one is set aside already.
  const bytes = services.loadedWorlds.size > 0 ? 0 : memoryToReadWorld(stored.save);
  return withMemory(services.memory, bytes, 'Saving this world', () =>
    services.workers.slow.call((jobs) => jobs.advance(stored.save, stored.segments)),
  );
}

/**
 * Stores the world in a new room that is asleep, and whose link wakes it in the lobby. No node has a lease on such a
 * room, so it is written to `store` directly.
 */
export async function importWorld(
  registry: RoomRegistry,
  store: RoomQueries,
  file: Uint8Array,
  address: string,
): Promise<{ room: Room; hostToken: string }> {
  const { services } = registry;
  const { setup, tick, width, height, save } = await withMemory(
    services.memory,
    memoryToReadWorld(file),
    'Reading this world',
    () => services.workers.slow.call((jobs) => jobs.readFile(file)),
  );
  const config = await resolveConfig(services, setup);
  const { name, size } = config.map;
  if (!config.policy.isPersistent || size?.width !== width || size.height !== height)
    throw new BadInput(`This world of ${width}x${height} tiles is not a saved world of the map ${name}.`);
  const { room, hostToken } = createNewRoom(registry, config, address);
  await checkWorldSpace(room);
  const match = newToken(services);
  room.savedWorlds[levelOfRoom(room)] = match;
  const lease = { code: room.code, leaseEpoch: room.leaseEpoch };
  await store.apply([
    { ...lease, type: 'checkpoint', match, isPersistent: true, tick, bytes: save },
    { ...lease, type: 'sleep', record: recordOf(room), creator: hashSecret(address), sleptAt: Date.now() },
  ]);
  return { room, hostToken };
}
