// What the holder of the admin token can do.
import * as v from 'valibot';
import { text, validate } from '../../shared/net/codec/validate.ts';
import { BadInput } from '../../shared/world/bad-input.ts';
import { type Reason, sayGoodbye } from '../rooms/connection.ts';
import { removeMember } from '../rooms/members.ts';
import type { Connection, Hall, Member, Room } from '../rooms/model.ts';
import { closeRoom } from '../rooms/room.ts';
import { labelOf } from '../rooms/secrets.ts';
import type { Ban } from '../store/bans.ts';
import type { Store } from '../store/store.ts';

const WORD = text(200);
const ACTION = v.variant('action', [
  v.object({ action: v.literal('close'), room: WORD }),
  v.object({ action: v.picklist(['kick', 'ban']), room: WORD, member: WORD }),
  v.object({ action: v.literal('lift'), address: WORD }),
  v.object({ action: v.literal('remove'), map: WORD }),
]);

export const openRooms = ({ rooms }: Hall): Room[] => [...rooms.values()].filter(({ isClosed }) => !isClosed);

function requireRoom(hall: Hall, label: string): Room {
  const room = openRooms(hall).find((each) => labelOf(each) === label);
  if (!room) throw new BadInput('That room has closed.');
  return room;
}

function requireMember(room: Room, id: string): Member {
  const member = room.members.find((each) => `${each.id}` === id);
  if (!member) throw new BadInput('That player has left.');
  return member;
}

function expel({ services }: Hall, connection: Connection, reason: Reason): void {
  if (connection.place) removeMember(connection.place.room, connection.place.member, reason);
  else sayGoodbye(services, connection, reason);
}

export function enforceBan(hall: Hall, entry: Ban): void {
  hall.bans.set(entry.address, entry);
  for (const each of hall.connections)
    if (each.address === entry.address && !each.isClosed) expel(hall, each, 'banned');
}

/** It holds at once, even if it cannot be stored. */
async function ban(hall: Hall, store: Store, { connection, name }: Member): Promise<void> {
  if (!connection) throw new BadInput('That player is not connected, so there is no address to ban.');
  const entry = { address: connection.address, name, at: Date.now() };
  enforceBan(hall, entry);
  await store.bans.add(entry).catch((error: Error) => {
    throw new BadInput(`The ban holds only until a restart, because it cannot be saved: ${error.message}.`);
  });
}

async function lift(hall: Hall, store: Store, address: string): Promise<void> {
  if (!hall.bans.has(address)) throw new BadInput('That address is not banned.');
  await store.bans.remove(address);
  hall.bans.delete(address);
}

/** Rooms that have chosen it would go on showing it, so they close. */
export function closeRoomsOnMap(hall: Hall, id: string): void {
  for (const room of openRooms(hall)) if (room.choice.map.id === id) closeRoom(room, 'closed');
}

async function removeMap(hall: Hall, store: Store, id: string): Promise<void> {
  if (!(await store.maps.has(id))) throw new BadInput('There is no uploaded map with this id.');
  await store.maps.remove(id);
  closeRoomsOnMap(hall, id);
}

/** Throws BadInput if the form asks for what cannot be done. */
export async function act(hall: Hall, store: Store, form: unknown): Promise<void> {
  const wish = validate(ACTION, form, 'The form');
  if (wish.action === 'lift') await lift(hall, store, wish.address);
  else if (wish.action === 'remove') await removeMap(hall, store, wish.map.trim());
  else {
    const room = requireRoom(hall, wish.room);
    if (wish.action === 'close') closeRoom(room, 'closed');
    else if (wish.action === 'ban') await ban(hall, store, requireMember(room, wish.member));
    else removeMember(room, requireMember(room, wish.member), 'kicked');
  }
  hall.services.log.info(wish, 'The admin acted');
}
