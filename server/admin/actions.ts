// What the holder of the admin token can do.

import * as v from 'valibot';
import { text, validate } from '../../shared/engine/net/codec/validate.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { Member } from '../rooms/members.ts';
import { removeMember } from '../rooms/presence.ts';
import { closeRoomsOnMap, enforceBan, openRooms, type RoomRegistry } from '../rooms/registry.ts';
import { closeRoom, type Room } from '../rooms/room.ts';
import { labelOf } from '../store/secrets.ts';
import type { Store } from '../store/store.ts';
import { LIST_ACTION, runListAction } from './list-actions.ts';

const WORD = text(200);
const ACTION = v.variant('action', [
  v.object({ action: v.literal('close'), room: WORD }),
  v.object({ action: v.picklist(['kick', 'ban']), room: WORD, member: WORD }),
  v.object({ action: v.literal('lift'), address: WORD }),
  v.object({ action: v.literal('remove'), map: WORD }),
  LIST_ACTION,
]);

type Action = v.InferOutput<typeof ACTION>['action'];

const CONFIRMATIONS: Record<Action, string> = {
  close: 'The room is closed.',
  kick: 'The player is out of the room.',
  ban: 'The address is banned.',
  lift: 'The ban is lifted.',
  remove: 'The map is removed.',
  'unlist-map': 'The map is out of the gallery, and its reports are settled.',
  'remove-entry': 'The entry is removed, and its reports are settled.',
  'allow-map': 'The map can be listed again.',
  'dismiss-map': 'The reports on the map are dismissed.',
  'dismiss-entry': 'The reports on the entry are dismissed.',
};

/** Returns nothing unless it is given the name of an action. */
export const confirmationOf = (name: unknown): string | undefined =>
  Object.entries(CONFIRMATIONS).find(([action]) => action === name)?.[1];

function requireRoom(registry: RoomRegistry, label: string): Room {
  const room = openRooms(registry).find((each) => labelOf(each) === label);
  if (!room) throw new BadInput('That room has closed.');
  return room;
}

function requireMember(room: Room, id: string): Member {
  const member = room.members.find((each) => `${each.id}` === id);
  if (!member) throw new BadInput('That player has left.');
  return member;
}

/** The ban holds at once, even if it cannot be stored. */
async function ban(registry: RoomRegistry, store: Store, { connection, name }: Member): Promise<void> {
  if (!connection) throw new BadInput('That player is not connected, so there is no address to ban.');
  const entry = { address: connection.address, name, at: Date.now() };
  enforceBan(registry, entry);
  await store.bans.add(entry).catch((error: Error) => {
    throw new BadInput(`The ban holds only until a restart, because it cannot be saved: ${error.message}.`);
  });
}

async function lift(registry: RoomRegistry, store: Store, address: string): Promise<void> {
  if (!registry.bans.has(address)) throw new BadInput('That address is not banned.');
  await store.bans.remove(address);
  registry.bans.delete(address);
}

async function removeMap(registry: RoomRegistry, store: Store, id: string): Promise<void> {
  if (!(await store.maps.has(id))) throw new BadInput('There is no uploaded map with this id.');
  await store.maps.remove(id);
  closeRoomsOnMap(registry, id);
}

/** Returns the action's name. Throws BadInput if the form asks for what cannot be done. */
export async function runAdminAction(registry: RoomRegistry, store: Store, form: unknown): Promise<Action> {
  const request = validate(ACTION, form, 'The form');
  if (request.action === 'lift') await lift(registry, store, request.address);
  else if (request.action === 'remove') await removeMap(registry, store, request.map.trim());
  else if ('id' in request) await runListAction(store, request);
  else {
    const room = requireRoom(registry, request.room);
    if (request.action === 'close') closeRoom(room, 'closed');
    else if (request.action === 'ban') await ban(registry, store, requireMember(room, request.member));
    else removeMember(room, requireMember(room, request.member), 'kicked');
  }
  registry.services.log.info(request, 'The admin acted');
  return request.action;
}
