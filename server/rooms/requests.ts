import {
  type ClientRequest,
  type Configure,
  type HostRequest,
  MAX_CHAT_LENGTH,
} from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { healDesync } from '../matches/broadcast.ts';
import { resolveConfig } from '../matches/config.ts';
import { cleanText } from '../text/text.ts';
import { broadcast, type Connection, type Membership, sendMessage } from './connection.ts';
import { beginMatch, returnToLobby } from './match-lifecycle.ts';
import { addBot, isRunning, removeMember, rename, reseat, seated, sit, spectate } from './members.ts';
import { configureNextMatch, startPlaylist } from './playlist.ts';
import { closeForFault, type Room } from './room.ts';

const MAX_PENDING_HOST_REQUESTS = 24;

/** With the playlist on, the host chooses only which mode comes next. */
async function configurePlaylist(room: Room, request: Configure): Promise<void> {
  if (request.map !== undefined || request.options !== undefined)
    throw new BadInput('The playlist picks the maps and options. Turn it off to choose your own.');
  if (room.playlist && request.mode === undefined) return;
  startPlaylist(room, request.mode);
  await goToLobby(room);
}

async function goToLobby(room: Room): Promise<void> {
  returnToLobby(room);
  if (room.playlist) await configureNextMatch(room, room.playlist);
}

/** In the middle of a match, it starts the same one again. */
async function start(room: Room): Promise<void> {
  if (room.playlist && !isRunning(room)) await configureNextMatch(room, room.playlist);
  await beginMatch(room);
}

/** Choosing something else to play ends the match in progress. */
async function configure(room: Room, request: Configure): Promise<void> {
  if (request.playlist === false) room.playlist = null;
  if (request.playlist || room.playlist) await configurePlaylist(room, request);
  else if (request.mode !== undefined || request.map !== undefined || request.options !== undefined) {
    // A host who picks a mode may be waiting for a friend, so its default style gets a second seat.
    const players = Math.max(seated(room).length, request.map === undefined ? 2 : 1);
    room.config = await resolveConfig(room.services, request, players, room.config);
    if (isRunning(room)) returnToLobby(room);
    reseat(room);
  }
  room.isPublic = request.public ?? room.isPublic;
  room.isDirty = true;
}

function kick(room: Room, id: number): void {
  const member = room.members.find((candidate) => candidate.id === id);
  if (member === room.host) throw new BadInput('The host cannot be removed. Leave the room instead.');
  if (member) removeMember(room, member, 'kicked');
}

async function runHostRequest(room: Room, request: HostRequest): Promise<void> {
  if (request.type === 'configure') await configure(room, request);
  if (request.type === 'addBot') addBot(room, request.strength);
  if (request.type === 'kick') kick(room, request.member);
  if (request.type === 'start') await start(room);
  if (request.type === 'lobby') await goToLobby(room);
}

function answerError(room: Room, connection: Connection, error: unknown): void {
  if (error instanceof BadInput) sendMessage(connection, { type: 'refused', message: error.message });
  else closeForFault(room, error);
}

function queueHostRequest({ room, member }: Membership, connection: Connection, request: HostRequest): void {
  if (member !== room.host) throw new BadInput('Only the host can do that.');
  if (room.pendingHostRequests >= MAX_PENDING_HOST_REQUESTS)
    throw new BadInput('The room is still busy with your earlier requests.');
  room.pendingHostRequests++;
  room.hostRequests = room.hostRequests
    .then(() => (room.isClosed ? undefined : runHostRequest(room, request)))
    .catch((error: unknown) => answerError(room, connection, error))
    .finally(() => room.pendingHostRequests--);
}

function chat({ room, member }: Membership, typed: string): void {
  const text = cleanText(typed, MAX_CHAT_LENGTH);
  if (text) broadcast(room, { type: 'chat', member: member.id, name: member.name, text });
}

function handlePong({ services, ping }: Connection, id: number): void {
  if (ping.isAnswered || id !== ping.id) return;
  ping.isAnswered = true;
  ping.roundTripMs = Math.max(1, Math.round(services.nowMs() - ping.sentAtMs));
}

export function handleRequest(membership: Membership, connection: Connection, request: ClientRequest): void {
  const { room, member } = membership;
  try {
    if (request.type === 'pong') handlePong(connection, request.id);
    else if (request.type === 'desync') healDesync(room.state.match, connection);
    else if (request.type === 'chat') chat(membership, request.text);
    else if (request.type === 'rename') rename(room, member, request.name);
    else if (request.type === 'sit') sit(room, member, request.seat);
    else if (request.type === 'spectate') spectate(room, member);
    else if (request.type === 'leave') removeMember(room, member, 'left');
    else queueHostRequest(membership, connection, request);
  } catch (error) {
    answerError(room, connection, error);
  }
}
