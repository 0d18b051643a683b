// What the store is told of a room: its record, and its entry among the public rooms.
import type { RoomWrite } from '../store/rooms.ts';
import { hashSecret } from '../store/secrets.ts';
import { enqueueRecord } from '../store/write-queue.ts';
import { isPresent, seated, seatsOf } from './members.ts';
import { recordOf } from './record.ts';
import type { Room } from './room.ts';

function writeOf(room: Room): RoomWrite {
  const { code, leaseEpoch, creatorAddress } = room;
  const creator = creatorAddress ? hashSecret(creatorAddress) : undefined;
  const row = { code, leaseEpoch, record: recordOf(room), creator };
  if (!room.isClosed) return { ...row, type: 'room', listing: listingOf(room) };
  return room.isAsleep ? { ...row, type: 'sleep', sleptAt: Date.now() } : { ...row, type: 'close' };
}

/** The record goes into the write queue's next batch, and describes an open room as it is by then. */
export function queueRecord(room: Room): void {
  enqueueRecord(room.services.writeQueue, room, room.isClosed ? writeOf(room) : () => writeOf(room));
}

/** Returns the room's entry in the list of public rooms, as JSON, if it has one. */
export function listingOf(room: Room): string | null {
  const { code, config, state } = room;
  if (!room.isPublic || room.isLocked || room.isClosed) return null;
  return JSON.stringify({
    code,
    mode: config.mode.rules.name,
    phase: state.phase,
    map: config.map.name,
    players: seated(room).length,
    people: room.members.filter(isPresent).length,
    seats: seatsOf(room).max,
  });
}
