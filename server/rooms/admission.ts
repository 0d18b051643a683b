// A socket's life: admission, rate limits, the hello, and noticing that it has died.

import { Malformed } from '../../shared/engine/net/codec/bytes.ts';
import { type Hello, type InputPacket, PROTOCOL_VERSION } from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { acknowledgeSnapshot } from '../matches/broadcast.ts';
import { acceptPacket } from '../matches/inputs.ts';
import { StoreUnavailable } from '../store/errors.ts';
import { readClientMessage } from './client-messages.ts';
import { type ClientSocket, type Connection, detach, disconnect, sendMessage } from './connection.ts';
import { createTokenBucket, maxSockets, takeToken } from './limits.ts';
import { addPerson, type Member } from './members.ts';
import { findOrLoadRoom, findRoom, RoomElsewhere } from './recovery.ts';
import type { RoomRegistry } from './registry.ts';
import { handleRequest } from './requests.ts';
import { closeForFault, type Room } from './room.ts';
import { hashSecret, newToken } from '../store/secrets.ts';

/** A client sends at most one packet a tick. The burst admits what piles up in a 5 s stall. */
const MESSAGES_PER_SECOND = 90;
const MESSAGE_BURST = 600;
const REQUESTS_PER_SECOND = 6;
const REQUEST_BURST = 40;
const HELLO_WITHIN_MS = 5000;
const PING_EVERY_MS = 1000;
const PONG_WITHIN_MS = 15_000;

export function admit(
  { services, connections, bans }: RoomRegistry,
  socket: ClientSocket,
  address: string,
): Connection {
  const nowMs = services.nowMs();
  const connection: Connection = {
    socket,
    address,
    messageBucket: createTokenBucket(MESSAGES_PER_SECOND, MESSAGE_BURST, nowMs),
    requestBucket: createTokenBucket(REQUESTS_PER_SECOND, REQUEST_BURST, nowMs),
    membership: null,
    stream: null,
    hasSaidHello: false,
    isClosed: false,
    heardAtMs: nowMs,
    ping: { id: 0, sentAtMs: nowMs, isAnswered: true, roundTripMs: 0 },
  };
  let fromAddress = 0;
  for (const other of connections) if (other.address === address && !other.isClosed) fromAddress++;
  if (bans.has(address)) disconnect(services, connection, 'banned');
  else if (connections.size >= maxSockets(services.limits)) disconnect(services, connection, 'crowded');
  else if (fromAddress >= services.limits.maxPerAddress) disconnect(services, connection, 'too-many');
  else connections.add(connection);
  return connection;
}

export function release({ services, connections }: RoomRegistry, connection: Connection): void {
  detach(services, connection);
  connections.delete(connection);
}

function addNewMember(
  room: Room,
  { name, spectate = false, hostToken }: Hello,
  tokenHash: string,
): Member | null {
  const member = addPerson(room, name, spectate);
  if (!member) return null;
  member.tokenHash = tokenHash;
  if (!room.host || (hostToken && hashSecret(hostToken) === room.hostTokenHash)) room.host = member;
  return member;
}

function joinRoom({ services }: RoomRegistry, connection: Connection, hello: Hello, room: Room): void {
  const token = hello.token ?? newToken(services);
  const tokenHash = hashSecret(token);
  const isBack = hello.token !== undefined;
  const member = isBack
    ? room.members.find((each) => each.tokenHash === tokenHash)
    : addNewMember(room, hello, tokenHash);
  if (!member) {
    disconnect(services, connection, isBack ? 'unknown-token' : 'full');
    return;
  }
  if (member.connection) disconnect(services, member.connection, 'replaced');
  if (hello.guest) member.guestHash = hashSecret(hello.guest);
  connection.membership = { room, member };
  Object.assign(member, { connection, awaySinceMs: null });
  room.isDirty = true;
  sendMessage(services, connection, { type: 'welcome', member: member.id, token });
}

async function joinStoredRoom(registry: RoomRegistry, connection: Connection, hello: Hello): Promise<void> {
  try {
    const room = await findOrLoadRoom(registry, hello.code, connection.address);
    if (!room) disconnect(registry.services, connection, 'unknown-room');
    else if (!connection.isClosed) joinRoom(registry, connection, hello, room);
  } catch (error) {
    if (error instanceof RoomElsewhere)
      disconnect(registry.services, connection, 'moved', undefined, error.url ?? undefined);
    else if (error instanceof BadInput && !(error instanceof StoreUnavailable))
      disconnect(registry.services, connection, 'closed', error.message);
    // If it is only that the store cannot be read, the room may well be there later.
    else disconnect(registry.services, connection, 'unavailable');
  }
}

function handleHello(registry: RoomRegistry, connection: Connection, hello: Hello): void {
  const room = findRoom(registry, hello.code);
  const urls = registry.cluster?.nodes().flatMap(({ url, isSelf }) => (isSelf ? [] : [url]));
  connection.hasSaidHello = true;
  if (urls) sendMessage(registry.services, connection, { type: 'nodes', urls });
  if (hello.protocol !== PROTOCOL_VERSION) disconnect(registry.services, connection, 'protocol');
  else if (room) joinRoom(registry, connection, hello, room);
  else void joinStoredRoom(registry, connection, hello);
}

function handleInputPacket(
  { match }: Room,
  member: Member,
  { stream }: Connection,
  packet: InputPacket,
): void {
  // A packet for an earlier match may still be on its way.
  if (!match || stream?.epoch !== match.feed.epoch || packet[1] !== stream.epoch) return;
  acknowledgeSnapshot(stream, packet[3]);
  if (member.seat !== NOBODY) acceptPacket(stream.inputs, packet, match.clock);
}

function dispatch(registry: RoomRegistry, connection: Connection, bytes: Uint8Array): void {
  const message = readClientMessage(bytes);
  const { membership } = connection;
  if (message === null) return;
  if (!membership) {
    if (!('type' in message) || message.type !== 'hello')
      throw new Malformed('The first message must be a hello.');
    if (connection.hasSaidHello) throw new Malformed('A socket says hello once.');
    handleHello(registry, connection, message);
  } else if (!('type' in message)) handleInputPacket(membership.room, membership.member, connection, message);
  else if (message.type === 'hello') throw new Malformed('A socket says hello once.');
  else if (!takeToken(connection.requestBucket, connection.heardAtMs))
    disconnect(registry.services, connection, 'flood');
  else handleRequest(membership.room, membership.member, connection, message);
}

/** Counts any frame against the rate limit. False if the socket is closed, now or already. */
export function countFrame(
  { services }: RoomRegistry,
  connection: Connection,
  nowMs = services.nowMs(),
): boolean {
  if (!takeToken(connection.messageBucket, nowMs)) disconnect(services, connection, 'flood');
  return !connection.isClosed;
}

/** Never throws. */
export function receive(registry: RoomRegistry, connection: Connection, bytes: Uint8Array): void {
  const nowMs = registry.services.nowMs();
  if (!countFrame(registry, connection, nowMs)) return;
  connection.heardAtMs = nowMs;
  try {
    dispatch(registry, connection, bytes);
  } catch (error) {
    if (error instanceof Malformed) disconnect(registry.services, connection, 'malformed', error.message);
    else if (connection.membership) closeForFault(connection.membership.room, error);
    else {
      registry.services.log.error({ err: error }, 'A hello failed');
      disconnect(registry.services, connection, 'fault');
    }
  }
}

/** Pings also keep an idle lobby alive through a proxy, and a hidden tab answers them without any timer. */
export function checkLiveness(
  { services, connections }: RoomRegistry,
  connection: Connection,
  nowMs: number,
): void {
  const { ping, membership, isClosed } = connection;
  const waitedMs = nowMs - ping.sentAtMs;
  if (isClosed) connections.delete(connection);
  else if (!membership || !ping.isAnswered) {
    if (waitedMs >= (membership ? PONG_WITHIN_MS : HELLO_WITHIN_MS))
      disconnect(services, connection, 'silent');
  } else if (waitedMs >= PING_EVERY_MS) {
    Object.assign(ping, { id: services.randomWord() >>> 16, sentAtMs: nowMs, isAnswered: false });
    sendMessage(services, connection, { type: 'ping', id: ping.id, roundTripMs: ping.roundTripMs });
  }
}
