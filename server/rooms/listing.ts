import { seated, seatsOf } from './members.ts';
import type { Room } from './model.ts';

/** Its entry in the list of public rooms, as JSON, if it has one. */
export function listingOf(room: Room): string | null {
  const { code, config, phase } = room;
  if (!room.isPublic || room.isClosed) return null;
  return JSON.stringify({
    code,
    mode: config.mode.rules.name,
    phase,
    map: config.map.name,
    players: seated(room).length,
    seats: seatsOf(room).max,
  });
}
