// Bringing rooms back from the store: all that were open, after a start, a parked one when its link is opened, and
// those that are given to this node.
import { BadInput } from '../../shared/world/bad-input.ts';
import { flush } from '../archive/archive.ts';
import { StoreAway } from '../store/driver.ts';
import type { StoredRoom } from '../store/rooms.ts';
import { choose } from './choice.ts';
import type { Hall, Room } from './model.ts';
import { checkLimits, createRoom } from './opening.ts';
import { OverLimit } from './over-limit.ts';
import { readRecord } from './record.ts';
import { isRoomCode, labelOf } from './secrets.ts';
import { beginMatch, resumeMatch } from './staging.ts';

const MAX_ENDINGS = 1000;

/** The room is another node's. There is no address while it waits for one. */
export class Elsewhere extends Error {
  constructor(readonly url: string | null) {
    super('The room is moving to another server. Try again in a moment.');
  }
}

async function roomFrom(hall: Hall, stored: StoredRoom, creatorAddress: string): Promise<Room> {
  const { code, leaseEpoch } = stored;
  const record = readRecord(stored.record);
  const { hostTokenHash, isPublic, seed, nextMemberId, epoch, result, savedWorlds, match } = record;
  const room = createRoom(
    hall,
    { code, leaseEpoch, hostTokenHash, creatorAddress },
    await choose({ ...hall.services, findMap: (id) => hall.services.findMap(id, true) }, record.choice),
  );
  const members = record.members.map((member) => ({
    ...member,
    connection: null,
    awaySinceMs: member.bot ? null : hall.services.nowMs(),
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
    if (room.choice.map.isVast) return room;
    throw new BadInput('Its recording is missing.');
  }
  for (const seat of match.assistedSeats) room.match?.assistedSeats.add(seat);
  room.awaitsPeople = room.choice.map.isVast || members.some(({ bot }) => !bot);
  return room;
}

/** Ends it, and tells those who come back why. A saved world is parked, untouched. */
function giveUp({ services: { archive }, endings }: Hall, stored: StoredRoom, reason: string): void {
  const { code, leaseEpoch } = stored;
  endings.set(code, reason);
  if (endings.size > MAX_ENDINGS) endings.delete([...endings.keys()][0]);
  archive.queue.push({ type: 'abandon', code, leaseEpoch });
  archive.records.set(code, () => ({ type: 'close', ...stored }));
}

function explain({ services }: Hall, error: unknown): BadInput {
  if (error instanceof OverLimit) return error;
  services.log.error({ err: error }, 'A room could not be brought back');
  const cause = error instanceof BadInput ? error.message : "The server's log has the cause.";
  return new BadInput(`This room could not be brought back. ${cause}`);
}

/** If it cannot go on, it is given up and BadInput says why. After StoreAway it is as it was. */
async function restoreRoom(hall: Hall, stored: StoredRoom, creatorAddress = ''): Promise<Room> {
  try {
    const room = await roomFrom(hall, stored, creatorAddress);
    hall.rooms.set(room.code, room);
    hall.endings.delete(room.code);
    if (hall.cluster)
      hall.services.log.info({ room: labelOf(room), tick: room.match?.world.tick }, 'A room runs here');
    return room;
  } catch (error) {
    if (error instanceof StoreAway) throw error;
    const refusal = explain(hall, error);
    giveUp(hall, stored, refusal.message);
    throw refusal;
  }
}

/** For a lone server. A room that cannot be brought back ends alone. */
export async function recoverRooms(hall: Hall): Promise<void> {
  const stored = await hall.services.archive.store.open();
  await Promise.allSettled(stored.map((each) => restoreRoom(hall, each)));
  if (stored.length > 0)
    hall.services.log.info({ rooms: hall.rooms.size, of: stored.length }, 'Rooms are back');
}

export const normalCode = (code: string): string => code.trim().toUpperCase();

export function findRoom({ rooms }: Hall, code: string): Room | undefined {
  const room = rooms.get(normalCode(code));
  return room?.isClosed ? undefined : room;
}

async function takeStored(hall: Hall, code: string, address: string | null): Promise<StoredRoom | undefined> {
  const { archive } = hall.services;
  // If the room has only just closed here, the store must hear of that first.
  if (archive.records.has(code) || archive.flushing) await flush(archive);
  if (archive.records.has(code) && archive.trouble) throw new StoreAway(new Error(archive.trouble));
  if (hall.cluster) return hall.cluster.claim(code, address);
  const stored = await archive.store.parked(code);
  if (stored) checkLimits(hall, address ?? '');
  return stored;
}

async function wake(hall: Hall, code: string, address: string | null): Promise<Room | undefined> {
  const stored = await takeStored(hall, code, address);
  if (stored) return restoreRoom(hall, stored, address ?? '');
  const ending = hall.endings.get(code);
  if (ending) throw new BadInput(ending);
  return undefined;
}

/**
 * Finds a room, and loads it if it is parked or has been given to this node. `address` is of whoever asks, if anyone
 * does. Throws Elsewhere if it is another node's, and BadInput if there is a reason why it is gone.
 */
export async function reachRoom(
  hall: Hall,
  given: string,
  address: string | null,
): Promise<Room | undefined> {
  const code = normalCode(given);
  const room = findRoom(hall, code);
  if (room || !isRoomCode(code)) return room;
  // An attempt that is under way may have had no address, and so have left a parked room alone.
  if (hall.waking.has(code)) return (await hall.waking.get(code)) ?? reachRoom(hall, code, address);
  const waking = wake(hall, code, address).finally(() => hall.waking.delete(code));
  hall.waking.set(code, waking);
  return waking;
}
