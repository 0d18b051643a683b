// A room's persistent worlds: when one stands still, whether the store has space for another, and what members are told.
import { levelKey, levelOfKey } from '../../shared/engine/mode/level.ts';
import type { SavedWorld } from '../../shared/engine/net/protocol.ts';
import { WORLD_KEPT_DAYS } from '../../shared/engine/net/room-code.ts';
import { setupOf } from '../matches/config.ts';
import { OverLimit } from '../store/errors.ts';
import { WORLDS_SHARE } from '../store/saved-worlds.ts';
import { hashSecret } from '../store/secrets.ts';
import { roomsPerAddress } from './limits.ts';
import { isPresent, isRunning } from './members.ts';
import type { Room } from './room.ts';

/** One address may fill this much of the space for saved worlds. */
const ADDRESS_SHARE = 0.25;

export const levelOfRoom = (room: Room): string => levelKey(setupOf(room.config, 0));

export const runsPersistentWorld = (room: Room): boolean =>
  isRunning(room) && !!room.state.match?.policy.isPersistent;

/** Once its people have gone, neither bots nor time may change the world that they will come back to. */
export const isPaused = (room: Room): boolean =>
  runsPersistentWorld(room) && room.hasBeenOccupied && !room.members.some(isPresent);

export const isSavingFailing = ({ code, services: { writeQueue } }: Room): boolean =>
  !!(writeQueue.outage ?? writeQueue.backlogs.get(code)?.failure);

export const describeSavedWorlds = ({ savedWorlds }: Room): SavedWorld[] =>
  Object.entries(savedWorlds).map(([level, id]) => ({ id, ...levelOfKey(level) }));

/** Throws OverLimit if this room may not add a world to the store. No older world is removed to make space. */
export async function checkWorldSpace({ services, code, creatorAddress }: Room): Promise<void> {
  const { writeQueue, limits, maxStoredBytes } = services;
  // Play goes on while the store fails, and the page says that nothing is saved.
  const usage = await writeQueue.store.worldUsage(code, hashSecret(creatorAddress)).catch(() => null);
  if (!usage) return;
  const maxBytes = maxStoredBytes * WORLDS_SHARE;
  const advice = `A world stops counting ${WORLD_KEPT_DAYS} days after it was last played.`;
  const refuse = (cause: string, flag: string, scope: OverLimit['scope']): never => {
    throw new OverLimit(`${cause} ${advice} The server's host can raise ${flag}.`, scope);
  };
  if (usage.ownWorlds >= roomsPerAddress(limits))
    refuse(
      `Your address has ${usage.ownWorlds} saved worlds, which is the limit.`,
      '--max-per-address',
      'address',
    );
  if (usage.ownBytes >= maxBytes * ADDRESS_SHARE)
    refuse("Your address's saved worlds fill its share of the space.", '--max-disk', 'address');
  if (usage.bytes >= maxBytes)
    refuse("This server's space for saved worlds is full.", '--max-disk', 'server');
}
