// People arriving, going away, coming back and being put out.

import { type Hello, MAX_PEOPLE } from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { createController } from '../matches/controllers.ts';
import { awayMs } from '../matches/participants.ts';
import { hashSecret, newToken } from '../store/secrets.ts';
import {
  type CloseReason,
  type Connection,
  disconnect,
  disconnectMember,
  type Membership,
  memberOn,
  refuseLocal,
  sendMessage,
} from './connection.ts';
import {
  addMember,
  chooseHost,
  forgetMember,
  isPresent,
  isRunning,
  type Member,
  markAbsent,
  markReturned,
  passHostRole,
  people,
  rename,
} from './members.ts';
import type { Room } from './room.ts';
import { runsPersistentWorld } from './saved-worlds.ts';
import { settleSeats, sit } from './seats.ts';

/** Clients answer a ping every second, so this much silence is a lost connection. */
const AWAY_AFTER_MS = 3000;
/** This is long enough for a refresh. */
const HOST_GRACE_MS = 10_000;
const ABSENT_AFTER_MS = 60_000;
export const MAX_BANS = 256;

/** A ban goes by the guest. A client that names none can only be told by its address. */
const addressKey = ({ address }: Connection): string => hashSecret(`address ${address}`);

/** A guest's member that has an open socket is not taken, so a second tab is another player. */
function findMember(
  { members, absent }: Room,
  token: string | undefined,
  guestHash: string,
): Member | undefined {
  const known = [...members, ...absent.toReversed()];
  const tokenHash = token === undefined ? undefined : hashSecret(token);
  if (tokenHash) return known.find((each) => each.tokenHash === tokenHash);
  return guestHash
    ? known.find((each) => each.guestHash === guestHash && !each.connection && each.local === 0)
    : undefined;
}

function admitPerson(room: Room, connection: Connection, hello: Hello): Member | CloseReason {
  const guestHash = hello.guest ? hashSecret(hello.guest) : '';
  const known = findMember(room, hello.token, guestHash);
  const isCreator =
    hello.token === undefined && !!hello.hostToken && hashSecret(hello.hostToken) === room.hostTokenHash;
  const isInside = known !== undefined && room.members.includes(known);
  if (room.bans.includes(guestHash || known?.guestHash || addressKey(connection)) && !isInside && !isCreator)
    return 'banned-here';
  if (hello.token !== undefined && !known) return 'unknown-token';
  if (connection.isOverLimit && !known) return 'too-many';
  if (room.isLocked && !known && !isCreator) return 'locked';
  if (!isInside && people(room).length >= MAX_PEOPLE) return 'full';
  const member = known ?? addMember(room, hello.name, 0);
  if (known && !isInside) markReturned(room, member);
  if (known && hello.token === undefined && hello.name) rename(room, member, hello.name);
  member.outfit = hello.outfit;
  if (hello.controller || member.role === 'controller')
    member.role = hello.controller ? 'controller' : 'screen';
  if (!isInside && !hello.spectate && member.role !== 'bigScreen') sit(room, member);
  if (isCreator || room.chosenHost === member.id) chooseHost(room, member);
  member.guestHash = guestHash || member.guestHash;
  return member;
}

export function joinRoom(room: Room, connection: Connection, hello: Hello): void {
  const member = admitPerson(room, connection, hello);
  if (typeof member === 'string') {
    disconnect(connection, member);
    return;
  }
  const token = hello.token ?? newToken(room.services);
  if (member.connection) disconnect(member.connection, 'replaced');
  connection.membership = { room, member };
  connection.controller = hello.controller ? createController() : null;
  Object.assign(member, { connection, awaySinceMs: null, tokenHash: hashSecret(token) });
  settleSeats(room);
  sendMessage(connection, { type: 'welcome', member: member.id, token });
  sendMessage(connection, { type: 'history', lines: hello.controller ? [] : room.chat });
}

function admitLocal(
  { room, member: owner }: Membership,
  connection: Connection,
  local: number,
  name: string,
): Member | CloseReason {
  const known = [...room.members, ...room.absent].find(
    (each) => each.owner === owner.id && each.local === local,
  );
  if (known && room.members.includes(known)) return known;
  if (room.bans.includes(owner.guestHash || addressKey(connection)) && owner !== room.host)
    return 'banned-here';
  if (room.isLocked && !known && owner !== room.host) return 'locked';
  if (people(room).length >= MAX_PEOPLE) return 'full';
  const member = known ?? addMember(room, name, 0, { owner: owner.id, local, guestHash: owner.guestHash });
  if (known) markReturned(room, member);
  sit(room, member);
  return member;
}

/** A further player on a socket has no token. They are known by their number and by whose socket it is. */
export function joinLocal(owner: Membership, connection: Connection, local: number, name: string): void {
  if (connection.controller) throw new BadInput('A controller has only one player.');
  if (memberOn(connection, local)) return;
  const member = admitLocal(owner, connection, local, name);
  if (typeof member === 'string') {
    refuseLocal(connection, local, member);
    return;
  }
  connection.locals.push(member);
  Object.assign(member, { connection, awaySinceMs: null });
  settleSeats(owner.room);
}

/** A seat is kept for a whole match, however long its player is away. A match that may never end gives it to whoever waits. */
function keepsSeat(room: Room, { seat }: Member): boolean {
  return isRunning(room) && seat !== NOBODY && !(runsPersistentWorld(room) && room.queue.some(isPresent));
}

/**
 * Someone who has left keeps their name and cup points, and can come back as the same guest. In a persistent world
 * they keep their seat as well, and are only away. The further players on a socket go with its first.
 */
export function removeMember(room: Room, member: Member, reason: CloseReason): void {
  disconnectMember(room, member, reason);
  for (const local of room.members.filter(({ owner }) => owner === member.id))
    removeMember(room, local, reason);
  member.tokenHash = '';
  if (room.chosenHost === member.id) room.chosenHost = undefined;
  if (room.host === member) room.host = null;
  if (reason !== 'left') forgetMember(room, member);
  else if (!(member.guestHash && runsPersistentWorld(room) && keepsSeat(room, member)))
    markAbsent(room, member);
  settleSeats(room);
}

/** Removes the member, with any others of the same guest, and keeps that guest out. */
export function banMember(room: Room, member: Member): void {
  const { guestHash, connection, name } = member;
  const key = guestHash || (connection && addressKey(connection));
  if (!key) throw new BadInput(`${name} cannot be recognised again, and so cannot be banned.`);
  if (guestHash && guestHash === room.host?.guestHash)
    throw new BadInput(`${name} plays in your own browser, and so cannot be banned.`);
  if (room.bans.length >= MAX_BANS)
    throw new BadInput(`A room has at most ${MAX_BANS} bans. Lock it instead.`);
  room.bans.push(key);
  const same = [...room.members, ...room.absent].filter(
    (each) => each === member || (guestHash && each.guestHash === guestHash),
  );
  // All go before any seat is given away, or one of them could get it.
  room.queue = room.queue.filter((each) => !same.includes(each));
  for (const each of same) removeMember(room, each, 'kicked');
}

/** Returns whether it has changed. */
function updateAway(member: Member, nowMs: number): boolean {
  const isAway = !member.connection || member.isIdle || nowMs - member.connection.heardAtMs > AWAY_AFTER_MS;
  if (isAway === (member.awaySinceMs !== null)) return false;
  member.awaySinceMs = isAway ? nowMs : null;
  return true;
}

function markOccupied(room: Room, nowMs: number): void {
  room.occupiedAtMs = nowMs;
  room.hasBeenOccupied = true;
  if (room.state.phase === 'countdown') room.state.awaitsPeople = false;
}

export function updatePresence(room: Room, nowMs: number): void {
  let hasChanged = false;
  for (const member of room.members) {
    if (member.bot) continue;
    hasChanged = updateAway(member, nowMs) || hasChanged;
    if (member.connection) markOccupied(room, nowMs);
    if (awayMs(member, nowMs) <= ABSENT_AFTER_MS || keepsSeat(room, member)) continue;
    // An idle first player is still looking at the page.
    if (member.isIdle && member.local === 0) continue;
    disconnectMember(room, member, member.isIdle ? 'idle' : 'silent');
    markAbsent(room, member);
    hasChanged = true;
  }
  if (hasChanged) settleSeats(room);
  if (room.host && !room.host.isIdle && awayMs(room.host, nowMs) > HOST_GRACE_MS) passHostRole(room);
}
