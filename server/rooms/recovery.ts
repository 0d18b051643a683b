// Brings rooms back from the store: the open ones when the server starts, a parked one when its link is opened,
// and those that are given to this node.

import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { resolveConfig } from '../matches/config.ts';
import { OverLimit, StoreUnavailable } from '../store/errors.ts';
import type { StoredRoom } from '../store/rooms.ts';
import { isRoomCode, labelOf } from '../store/secrets.ts';
import { flush } from '../store/write-queue.ts';
import { createRoom } from './create-room.ts';
import { configureNextMatch } from './cup.ts';
import { checkLimits } from './limits.ts';
import { beginMatch, resumeMatch } from './match-lifecycle.ts';
import { applyRecord, readRecord } from './record.ts';
import type { RoomRegistry } from './registry.ts';
import type { Room } from './room.ts';

const MAX_RESTORE_FAILURES = 1000;

/** The room runs on another node. The address is null while it waits for a node. */
export class RoomElsewhere extends Error {
  constructor(readonly url: string | null) {
    super('The room is moving to another server. Try again in a moment.');
  }
}

async function roomFrom(registry: RoomRegistry, stored: StoredRoom, creatorAddress: string): Promise<Room> {
  const { modes, findMap } = registry.services;
  const { code, leaseEpoch } = stored;
  const record = readRecord(stored.record);
  const { hostTokenHash, match } = record;
  const config = await resolveConfig({ modes, findMap: (id) => findMap(id, true) }, record.choice);
  const room = createRoom(registry, { code, leaseEpoch, hostTokenHash, creatorAddress }, config);
  applyRecord(room, record);
  const { cup } = room;
  // A room that fell asleep on a cup's results wakes in the lobby of its next match.
  if (cup && !match && !record.result && cup.next !== record.choice.mode) await configureNextMatch(room, cup);
  if (record.skipsLobby) await beginMatch(room);
  if (!match) return room;

  const { isPersistent } = config.policy;
  // An old saved world may have been removed to make way for new ones, and then its room returns to the lobby.
  if (!(await resumeMatch(room, match.id, match.participants)) && !isPersistent)
    throw new BadInput('Its recording is missing.');
  if (room.state.phase !== 'countdown') return room;
  for (const participant of match.participants ? [] : room.state.match.participants) {
    participant.isAssisted = !participant.bot && !!match.assistedSeats?.includes(participant.seat);
    for (const member of room.members) if (member.id === participant.member) member.team = participant.team;
  }
  room.state.awaitsPeople = isPersistent || room.members.some(({ bot }) => !bot);
  return room;
}

/** Closes the stored room, and remembers why for those who come back. A saved world is parked, untouched. */
function abandonRoom({ services, restoreFailures }: RoomRegistry, stored: StoredRoom, reason: string): void {
  const { code, leaseEpoch } = stored;
  restoreFailures.set(code, reason);
  if (restoreFailures.size > MAX_RESTORE_FAILURES) restoreFailures.delete([...restoreFailures.keys()][0]);
  services.writeQueue.pending.push({ type: 'abandon', code, leaseEpoch });
  services.writeQueue.records.set(code, () => ({ type: 'close', ...stored }));
}

function explain({ services }: RoomRegistry, error: unknown): BadInput {
  if (error instanceof OverLimit) return error;
  services.log.error({ err: error }, 'A room could not be brought back');
  const cause = error instanceof BadInput ? error.message : "The server's log has the cause.";
  return new BadInput(`This room could not be brought back. ${cause}`);
}

/** A room that cannot go on is abandoned, and BadInput says why. After StoreUnavailable it stays as it was. */
async function restoreRoom(registry: RoomRegistry, stored: StoredRoom, creatorAddress = ''): Promise<Room> {
  try {
    const room = await roomFrom(registry, stored, creatorAddress);
    registry.rooms.set(room.code, room);
    registry.restoreFailures.delete(room.code);
    const tick = room.state.match?.world.tick;
    if (registry.cluster) registry.services.log.info({ room: labelOf(room), tick }, 'A room runs here');
    return room;
  } catch (error) {
    if (error instanceof StoreUnavailable) throw error;
    const refusal = explain(registry, error);
    abandonRoom(registry, stored, refusal.message);
    throw refusal;
  }
}

/** Restores a lone server's open rooms. One that fails does not stop the others. */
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

async function loadRoom(
  registry: RoomRegistry,
  code: string,
  address: string | null,
): Promise<Room | undefined> {
  const { cluster, services } = registry;
  const { writeQueue } = services;
  // If the room has only just closed here, the store must hear of that first.
  if (writeQueue.records.has(code) || writeQueue.flushing) await flush(writeQueue);
  if (writeQueue.records.has(code) && writeQueue.failure)
    throw new StoreUnavailable(new Error(writeQueue.failure));
  const stored = await (cluster ? cluster.claim(code, address) : writeQueue.store.parked(code));
  if (stored && !cluster) checkLimits(registry, address ?? '');
  if (stored) return restoreRoom(registry, stored, address ?? '');
  const failure = registry.restoreFailures.get(code);
  if (failure) throw new BadInput(failure);
  return undefined;
}

/**
 * Finds a room, and loads it if it is parked or has been given to this node. `address` is that of the visitor who
 * asks, if any. Throws RoomElsewhere if it is another node's, and BadInput if there is a known reason why it is gone.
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
  const loading = loadRoom(registry, code, address).finally(() => registry.loading.delete(code));
  registry.loading.set(code, loading);
  return loading;
}
