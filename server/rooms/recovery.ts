// Brings rooms back from the store: the open ones when the server starts, a parked one when its link is opened,
// and those that are given to this node.

import { requireMode } from '../../shared/engine/mode/mode.ts';
import { builtInMap } from '../../shared/engine/mode/options.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { type MatchConfig, resolveConfig } from '../matches/config.ts';
import { OverLimit, StoreUnavailable } from '../store/errors.ts';
import type { StoredRoom } from '../store/rooms.ts';
import { hashSecret, isRoomCode, labelOf } from '../store/secrets.ts';
import { enqueue, enqueueRecord, flushRoom } from '../store/write-queue.ts';
import { createRoom } from './create-room.ts';
import { configureNextMatch } from './cup.ts';
import { checkLimits } from './limits.ts';
import { beginMatch, resumeMatch } from './match-lifecycle.ts';
import { applyRecord, type RoomRecord, readRecord } from './record.ts';
import type { RoomRegistry } from './registry.ts';
import type { Room } from './room.ts';

const MAX_RESTORE_FAILURES = 1000;

/** The room runs on another node. The address is null while it waits for a node. */
export class RoomElsewhere extends Error {
  constructor(readonly url: string | null) {
    super('The room is moving to another server. Try again in a moment.');
  }
}

/** A room whose map was removed while it slept gets its mode's default map. */
async function configOf(
  { services }: RoomRegistry,
  { sleptAt }: StoredRoom,
  { choice }: RoomRecord,
): Promise<MatchConfig> {
  const { modes, findMap } = services;
  const isBuiltIn = builtInMap(requireMode(modes, choice.mode), choice.map) !== undefined;
  const upload = isBuiltIn ? undefined : await findMap(choice.map, true);
  const map = isBuiltIn || upload || sleptAt === 0 ? choice.map : undefined;
  return resolveConfig({ modes, findMap: async () => upload }, { ...choice, map });
}

async function roomFrom(registry: RoomRegistry, stored: StoredRoom, creatorAddress: string): Promise<Room> {
  const { code, leaseEpoch } = stored;
  const record = readRecord(stored.record);
  const { hostTokenHash, match } = record;
  const config = await configOf(registry, stored, record);
  // A room whose address is not known, as after an upgrade from 0.1.0, counts as an address of its own.
  const creator = creatorAddress ? undefined : stored.openedBy || hashSecret(code);
  const room = createRoom(registry, { code, leaseEpoch, hostTokenHash, creatorAddress }, config, creator);
  applyRecord(room, record);
  const { cup } = room;
  // A room that fell asleep on a cup's results wakes in the lobby of its next match.
  if (cup && !match && !record.result && cup.next !== record.choice.mode) await configureNextMatch(room, cup);
  if (record.skipsLobby) await beginMatch(room);
  if (!match || config.map.id !== record.choice.map) return room;

  const { isPersistent } = config.policy;
  // A world that has had its time may have been removed, and then its room returns to the lobby.
  if (!(await resumeMatch(room, match.id, match)) && !isPersistent)
    throw new BadInput('Its recording is missing.');
  if (room.state.phase !== 'countdown') return room;
  for (const participant of match.participants ? [] : room.state.match.participants)
    for (const member of room.members) if (member.id === participant.member) member.team = participant.team;
  room.state.awaitsPeople = isPersistent || room.members.some(({ bot }) => !bot);
  return room;
}

/** Closes the stored room, and remembers why for those who come back. A saved world is parked, untouched. */
function abandonRoom({ services, restoreFailures }: RoomRegistry, stored: StoredRoom, reason: string): void {
  const { code } = stored;
  restoreFailures.set(code, reason);
  if (restoreFailures.size > MAX_RESTORE_FAILURES) restoreFailures.delete([...restoreFailures.keys()][0]);
  enqueue(services.writeQueue, stored, { type: 'abandon' });
  enqueueRecord(services.writeQueue, stored, { type: 'close', ...stored });
}

function explain({ services }: RoomRegistry, error: unknown): BadInput {
  if (error instanceof OverLimit) return error;
  services.log.error({ err: error }, 'A room could not be brought back');
  const cause = error instanceof BadInput ? error.message : "The server's log has the cause.";
  return new BadInput(`This room could not be brought back. ${cause}`);
}

/**
 * A room that cannot go on is abandoned, and BadInput says why. After StoreUnavailable it stays as it was, and so
 * does a sleeping room after OverLimit.
 */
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
    // A cluster has opened the room already, to give it to this node.
    if (error instanceof OverLimit && stored.sleptAt > 0)
      enqueueRecord(registry.services.writeQueue, stored, { type: 'sleep', ...stored });
    else abandonRoom(registry, stored, refusal.message);
    throw refusal;
  }
}

/** Restores a lone server's open rooms. One that fails does not stop the others. */
export async function recoverRooms(registry: RoomRegistry): Promise<void> {
  const { writeQueue, log } = registry.services;
  const stored = await writeQueue.store.open();
  const restore = (each: StoredRoom): Promise<unknown> =>
    restoreRoom(registry, each).catch((error) => {
      if (!(error instanceof StoreUnavailable)) return;
      log.warn({ err: error }, 'A room could not be read just now, and sleeps until its link is opened');
      enqueueRecord(writeQueue, each, { type: 'sleep', ...each, sleptAt: Date.now() });
    });
  await Promise.all(stored.map(restore));
  if (stored.length > 0) log.info({ rooms: registry.rooms.size, of: stored.length }, 'Rooms are back');
}

export const normalCode = (code: string): string => code.trim().toUpperCase();

export function findRoom({ rooms }: RoomRegistry, code: string): Room | undefined {
  const room = rooms.get(normalCode(code));
  return room?.isClosed ? undefined : room;
}

/** Reads a sleeping room's record, and leaves the room asleep. */
export async function findSleepingRecord(
  registry: RoomRegistry,
  code: string,
): Promise<RoomRecord | undefined> {
  const { writeQueue } = registry.services;
  if (!isRoomCode(code) || findRoom(registry, code) || registry.cluster?.failure()) return undefined;
  await flushRoom(writeQueue, code);
  const stored = await writeQueue.store.parked(code);
  return stored?.sleptAt ? readRecord(stored.record) : undefined;
}

/** This is for a lone server. The room counts as open while it loads, so that many cannot pass the limits at once. */
async function wakeRoom(registry: RoomRegistry, stored: StoredRoom, address: string): Promise<Room> {
  checkLimits(registry, address);
  registry.waking.set(stored.code, address);
  return restoreRoom(registry, stored, address).finally(() => registry.waking.delete(stored.code));
}

function explainWaking(error: unknown): never {
  if (!(error instanceof OverLimit)) throw error;
  throw new OverLimit(
    `This room is asleep and cannot wake just now, so try its link again later. ${error.message}`,
    error.scope,
  );
}

async function loadRoom(
  registry: RoomRegistry,
  code: string,
  address: string | null,
): Promise<Room | undefined> {
  const { cluster, services } = registry;
  const { writeQueue } = services;
  await flushRoom(writeQueue, code);
  const stored = await (cluster ? cluster.claim(code, address) : writeQueue.store.parked(code));
  if (stored) return (cluster ? restoreRoom : wakeRoom)(registry, stored, address ?? '');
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
  const loading = loadRoom(registry, code, address)
    .catch(explainWaking)
    .finally(() => registry.loading.delete(code));
  registry.loading.set(code, loading);
  return loading;
}
