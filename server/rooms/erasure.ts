// Erases a guest from this server's open rooms and its write queue, and then from the store.
import { eraseFromMatch } from '../matches/running.ts';
import type { ErasureQueries } from '../store/erasure.ts';
import { flush, flushRoom } from '../store/write-queue.ts';
import { markAbsent } from './members.ts';
import { removeMember } from './presence.ts';
import { openRooms, type RoomRegistry } from './registry.ts';
import type { Room } from './room.ts';
import { settleSeats } from './seats.ts';
import { queueRecord } from './storage.ts';

const holdersIn = ({ members, absent, state }: Room): { guestHash: string }[] => [
  ...members,
  ...absent,
  ...(state.match?.participants ?? []),
];

/** The hashes of all guests that the open rooms know. */
export const knownGuests = (registry: RoomRegistry): Set<string> =>
  new Set(openRooms(registry).flatMap((room) => holdersIn(room).map(({ guestHash }) => guestHash)));

/** The guest leaves the room, since someone who played on with no guest could slip out of a ban. */
function eraseFromRoom(room: Room, guest: string): void {
  const isGuest = ({ guestHash }: { guestHash: string }): boolean => guestHash === guest;
  if (!holdersIn(room).some(isGuest)) return;
  const own = [...room.members, ...room.absent].filter(isGuest);
  for (const member of own) if (room.members.includes(member)) removeMember(room, member, 'erased');
  // Only a row in a cup's table keeps a member who has neither a token nor a guest.
  for (const member of own)
    markAbsent(room, Object.assign(member, { guestHash: '', tokenHash: '', outfit: undefined }));
  if (room.state.match) eraseFromMatch(room.state.match, guest);
  settleSeats(room);
  queueRecord(room);
}

/** Throws StoreUnavailable if a write that names the guest is still waiting, and would bring them back. */
async function eraseFromRooms(registry: RoomRegistry, guest: string): Promise<void> {
  const { writeQueue } = registry.services;
  await Promise.allSettled(registry.loading.values());
  for (const room of openRooms(registry)) eraseFromRoom(room, guest);
  await flush(writeQueue);
  for (const { code, writes, record } of [...writeQueue.backlogs.values()]) {
    const waiting = record && typeof record !== 'function' ? [...writes, record] : writes;
    const namesGuest = waiting.some(({ write }) =>
      'guests' in write
        ? write.guests.some((each) => each.guest === guest)
        : 'record' in write && write.record.includes(guest),
    );
    if (namesGuest) await flushRoom(writeQueue, code);
  }
}

export async function eraseGuest(
  registry: RoomRegistry,
  store: ErasureQueries,
  guest: string,
): Promise<void> {
  await eraseFromRooms(registry, guest);
  await store.erase(guest);
  // A room may have been woken from its old record meanwhile.
  await Promise.allSettled(registry.loading.values());
  if (!knownGuests(registry).has(guest)) return;
  await eraseFromRooms(registry, guest);
  await store.erase(guest);
}
