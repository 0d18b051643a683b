// Bringing rooms back from the store: all that were open, after a start, a parked one when its link is opened, and
// those that are given to this node.
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { resolveConfig } from '../matches/config.ts';
import { OverLimit, StoreUnavailable } from '../store/errors.ts';
import type { StoredRoom } from '../store/rooms.ts';
import { flush } from '../store/write-queue.ts';
import { createRoom } from './create-room.ts';
import { checkLimits } from './limits.ts';
import { beginMatch, resumeMatch } from './match-lifecycle.ts';
import { readRecord } from './record.ts';
import type { RoomRegistry } from './registry.ts';
import type { Room } from './room.ts';
import { isRoomCode, labelOf } from '../store/secrets.ts';

const MAX_RESTORE_FAILURES = 1000;

/** The room is another node's. There is no address while it waits for one. */
export class RoomElsewhere extends Error {
  constructor(readonly url: string | null) {
    super('The room is moving to another server. Try again in a moment.');
  }
}

async function roomFrom(registry: RoomRegistry, stored: StoredRoom, creatorAddress: string): Promise<Room> {
  const { code, leaseEpoch } = stored;
  const record = readRecord(stored.record);
  const { hostTokenHash, isPublic, seed, nextMemberId, epoch, result, savedWorlds, match } = record;
  const room = createRoom(
    registry,
    { code, leaseEpoch, hostTokenHash, creatorAddress },
    await resolveConfig(
      { ...registry.services, findMap: (id) => registry.services.findMap(id, true) },
      record.choice,
    ),
  );
  const members = record.members.map((member) => ({
    ...member,
    connection: null,
    awaySinceMs: member.bot ? null : registry.services.nowMs(),
  }));
  Object.assign(room, {
    isPublic,
    seed,
    nextMemberId,
    epoch,
    result,
    savedWorlds,
    members,
    playlist: record.playlist,
    replayId: result?.replay,
  });
  room.host = members.find(({ id }) => id === record.host) ?? null;
  room.phase = result ? 'results' : 'lobby';
  if (record.skipsLobby) await beginMatch(room);
  if (!match) return room;

  if (!(await resumeMatch(room, match.id))) {
    // Old saved worlds make way for new ones.
    if (room.config.map.isVast) return room;
    throw new BadInput('Its recording is missing.');
  }
  for (const seat of match.assistedSeats) room.match?.assistedSeats.add(seat);
  room.awaitsPeople = room.config.map.isVast || members.some(({ bot }) => !bot);
  return room;
}

/** Ends it, and tells those who come back why. A saved world is parked, untouched. */
function abandonRoom(
  { services: { writeQueue }, restoreFailures }: RoomRegistry,
  stored: StoredRoom,
  reason: string,
): void {
  const { code, leaseEpoch } = stored;
  restoreFailures.set(code, reason);
  if (restoreFailures.size > MAX_RESTORE_FAILURES) restoreFailures.delete([...restoreFailures.keys()][0]);
  writeQueue.pending.push({ type: 'abandon', code, leaseEpoch });
  writeQueue.records.set(code, () => ({ type: 'close', ...stored }));
}

function explain({ services }: RoomRegistry, error: unknown): BadInput {
  if (error instanceof OverLimit) return error;
  services.log.error({ err: error }, 'A room could not be brought back');
  const cause = error instanceof BadInput ? error.message : "The server's log has the cause.";
  return new BadInput(`This room could not be brought back. ${cause}`);
}

/** If it cannot go on, it is given up and BadInput says why. After StoreAway it is as it was. */
async function restoreRoom(registry: RoomRegistry, stored: StoredRoom, creatorAddress = ''): Promise<Room> {
  try {
    const room = await roomFrom(registry, stored, creatorAddress);
    registry.rooms.set(room.code, room);
    registry.restoreFailures.delete(room.code);
    if (registry.cluster)
      registry.services.log.info({ room: labelOf(room), tick: room.match?.world.tick }, 'A room runs here');
    return room;
  } catch (error) {
    if (error instanceof StoreUnavailable) throw error;
    const refusal = explain(registry, error);
    abandonRoom(registry, stored, refusal.message);
    throw refusal;
  }
}

/** For a lone server. A room that cannot be brought back ends alone. */
export async function recoverRooms(registry: RoomRegistry): Promise<void> {
  const stored = await registry.services.writeQueue.store.open();
  await Promise.allSettled(stored.map((each) => restoreRoom(registry, each)));
  if (stored.length > 0)
    registry.services.log.info({ rooms: registry.rooms.size, of: stored.length }, 'Rooms are back');
}

export const normalCode = (code: string): string => code.trim().toUpperCase();

export function findRoom({ rooms }: RoomRegistry, code: string): Room | undefined {
  const room = rooms.get(normalCode(code));
  return room?.isClosed ? undefined : room;
}

async function takeStored(
  registry: RoomRegistry,
  code: string,
  address: string | null,
): Promise<StoredRoom | undefined> {
  const { writeQueue } = registry.services;
  // If the room has only just closed here, the store must hear of that first.
  if (writeQueue.records.has(code) || writeQueue.flushing) await flush(writeQueue);
  if (writeQueue.records.has(code) && writeQueue.failure)
    throw new StoreUnavailable(new Error(writeQueue.failure));
  if (registry.cluster) return registry.cluster.claim(code, address);
  const stored = await writeQueue.store.parked(code);
  if (stored) checkLimits(registry, address ?? '');
  return stored;
}

async function loadRoom(
  registry: RoomRegistry,
  code: string,
  address: string | null,
): Promise<Room | undefined> {
  const stored = await takeStored(registry, code, address);
  if (stored) return restoreRoom(registry, stored, address ?? '');
  const ending = registry.restoreFailures.get(code);
  if (ending) throw new BadInput(ending);
  return undefined;
}

/**
 * Finds a room, and loads it if it is parked or has been given to this node. `address` is of whoever asks, if anyone
 * does. Throws Elsewhere if it is another node's, and BadInput if there is a reason why it is gone.
 */
export async function findOrLoadRoom(
  registry: RoomRegistry,
  given: string,
  address: string | null,
): Promise<Room | undefined> {
  const code = normalCode(given);
  const room = findRoom(registry, code);
  if (room || !isRoomCode(code)) return room;
  // An attempt that is under way may have had no address, and so have left a parked room alone.
  if (registry.loading.has(code))
    return (await registry.loading.get(code)) ?? findOrLoadRoom(registry, code, address);
  const waking = loadRoom(registry, code, address).finally(() => registry.loading.delete(code));
  registry.loading.set(code, waking);
  return waking;
}
