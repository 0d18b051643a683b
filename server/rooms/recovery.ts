// Bringing rooms back from the store: all that were open, after a start, and a parked one when its link is opened.
import { BadInput } from '../../shared/world/bad-input.ts';
import { flush } from '../archive/archive.ts';
import type { StoredRoom } from '../store/rooms.ts';
import { choose } from './choice.ts';
import type { Hall, Room } from './model.ts';
import { checkLimits, createRoom } from './opening.ts';
import { OverLimit } from './over-limit.ts';
import { type RoomRecord, readRecord } from './record.ts';
import { isRoomCode } from './secrets.ts';
import { resumeMatch } from './staging.ts';

async function roomFrom(hall: Hall, code: string, record: RoomRecord, creatorAddress: string): Promise<Room> {
  const { hostTokenHash, isPublic, seed, nextMemberId, epoch, result, savedWorlds, match } = record;
  const room = createRoom(
    hall,
    { code, hostTokenHash, creatorAddress },
    await choose(hall.services.findMap, record.choice),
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

/** Throws BadInput with the reason if it cannot go on. */
export async function restoreRoom(
  hall: Hall,
  { code, record }: StoredRoom,
  creatorAddress = '',
): Promise<Room> {
  try {
    const room = await roomFrom(hall, code, readRecord(record), creatorAddress);
    hall.rooms.set(code, room);
    return room;
  } catch (error) {
    if (error instanceof OverLimit) throw error;
    hall.services.log.error({ err: error }, 'A room could not be brought back');
    const cause = error instanceof BadInput ? error.message : "The server's log has the cause.";
    throw new BadInput(`This room could not be brought back. ${cause}`);
  }
}

/** Ends it, and tells those who come back why. A saved world is parked, untouched. */
function giveUp(
  { services: { archive }, endings }: Hall,
  { code, record }: StoredRoom,
  reason: string,
): void {
  endings.set(code, reason);
  archive.queue.push({ type: 'abandon', code }, { type: 'close', code, record });
}

/** A room that cannot be brought back ends alone. */
export async function recoverRooms(hall: Hall): Promise<void> {
  const stored = await hall.services.archive.store.open();
  await Promise.all(
    stored.map((each) => restoreRoom(hall, each).catch((error: Error) => giveUp(hall, each, error.message))),
  );
  if (stored.length > 0)
    hall.services.log.info({ rooms: hall.rooms.size, of: stored.length }, 'Rooms are back');
}

export const normalCode = (code: string): string => code.trim().toUpperCase();

export function findRoom({ rooms }: Hall, code: string): Room | undefined {
  const room = rooms.get(normalCode(code));
  return room?.isClosed ? undefined : room;
}

async function wake(hall: Hall, code: string, address: string): Promise<Room | undefined> {
  const { archive } = hall.services;
  if (archive.records.has(code) || archive.flushing) await flush(archive);
  const stored = await archive.store.parked(code);
  if (!stored) {
    const ending = hall.endings.get(code);
    if (ending) throw new BadInput(ending);
    return undefined;
  }
  checkLimits(hall, address);
  return restoreRoom(hall, stored, address);
}

/** Finds a room, and loads it if it is parked. Throws BadInput if there is a reason why it is gone. */
export async function reachRoom(hall: Hall, given: string, address: string): Promise<Room | undefined> {
  const code = normalCode(given);
  const room = findRoom(hall, code);
  if (room || !isRoomCode(code)) return room;
  const waking = hall.waking.get(code) ?? wake(hall, code, address).finally(() => hall.waking.delete(code));
  hall.waking.set(code, waking);
  return waking;
}
