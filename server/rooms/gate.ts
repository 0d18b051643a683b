// A socket's life: admission, rate limits, the hello, and noticing that it has died.

import { Malformed } from '../../shared/net/codec/bytes.ts';
import { type Hello, type InputPacket, PROTOCOL_VERSION } from '../../shared/net/messages.ts';
import { BadInput } from '../../shared/world/bad-input.ts';
import { NOBODY } from '../../shared/world/events.ts';
import { MAX_SEATS } from '../../shared/world/seats.ts';
import { StoreAway } from '../store/driver.ts';
import { createAllowance, spend } from './allowance.ts';
import { noteSeen } from './audience.ts';
import { readClientMessage } from './client-messages.ts';
import { detach, sayGoodbye, sendNotice } from './connection.ts';
import { acceptPacket } from './input-link.ts';
import { addPerson, MAX_SPECTATORS } from './members.ts';
import type { Connection, Hall, Limits, Member, Room, Socket } from './model.ts';
import { Elsewhere, findRoom, reachRoom } from './recovery.ts';
import { handleRequest } from './requests.ts';
import { endForFault } from './room.ts';
import { hashSecret, newToken } from './secrets.ts';

/** A client sends at most one packet a tick. The burst admits what piles up in a 5 s stall. */
const MESSAGES_PER_SECOND = 90;
const MESSAGE_BURST = 600;
const REQUESTS_PER_SECOND = 6;
const REQUEST_BURST = 40;
const HELLO_WITHIN_MS = 5000;
const PING_EVERY_MS = 1000;
const PONG_WITHIN_MS = 15_000;

/** Enough to fill every room, and for one address's players to be reconnecting meanwhile. */
export function maxSockets({ maxRooms, maxPerAddress }: Limits): number {
  return maxRooms * (MAX_SEATS + MAX_SPECTATORS) + maxPerAddress;
}

export function admit({ services, connections, bans }: Hall, socket: Socket, address: string): Connection {
  const nowMs = services.nowMs();
  const connection: Connection = {
    socket,
    address,
    inputAllowance: createAllowance(MESSAGES_PER_SECOND, MESSAGE_BURST, nowMs),
    requestAllowance: createAllowance(REQUESTS_PER_SECOND, REQUEST_BURST, nowMs),
    place: null,
    stream: null,
    hasSaidHello: false,
    isClosed: false,
    heardAtMs: nowMs,
    ping: { id: 0, sentAtMs: nowMs, isAnswered: true, roundTripMs: 0 },
  };
  let fromAddress = 0;
  for (const other of connections) if (other.address === address && !other.isClosed) fromAddress++;
  if (bans.has(address)) sayGoodbye(services, connection, 'banned');
  else if (connections.size >= maxSockets(services.limits)) sayGoodbye(services, connection, 'crowded');
  else if (fromAddress >= services.limits.maxPerAddress) sayGoodbye(services, connection, 'too-many');
  else connections.add(connection);
  return connection;
}

export function release({ services, connections }: Hall, connection: Connection): void {
  detach(services, connection);
  connections.delete(connection);
}

function newcomerFor(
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

function enter({ services }: Hall, connection: Connection, hello: Hello, room: Room): void {
  const token = hello.token ?? newToken(services);
  const tokenHash = hashSecret(token);
  const isBack = hello.token !== undefined;
  const member = isBack
    ? room.members.find((each) => each.tokenHash === tokenHash)
    : newcomerFor(room, hello, tokenHash);
  if (!member) {
    sayGoodbye(services, connection, isBack ? 'unknown-token' : 'full');
    return;
  }
  if (member.connection) sayGoodbye(services, member.connection, 'replaced');
  if (hello.guest) member.guestHash = hashSecret(hello.guest);
  connection.place = { room, member };
  Object.assign(member, { connection, awaySinceMs: null });
  room.hasNews = true;
  sendNotice(services, connection, { type: 'welcome', member: member.id, token });
}

async function enterStored(hall: Hall, connection: Connection, hello: Hello): Promise<void> {
  try {
    const room = await reachRoom(hall, hello.code, connection.address);
    if (!room) sayGoodbye(hall.services, connection, 'unknown-room');
    else if (!connection.isClosed) enter(hall, connection, hello, room);
  } catch (error) {
    if (error instanceof Elsewhere)
      sayGoodbye(hall.services, connection, 'moved', undefined, error.url ?? undefined);
    else if (error instanceof BadInput && !(error instanceof StoreAway))
      sayGoodbye(hall.services, connection, 'closed', error.message);
    // If it is only that the store cannot be read, the room may well be there later.
    else sayGoodbye(hall.services, connection, 'unavailable');
  }
}

function greet(hall: Hall, connection: Connection, hello: Hello): void {
  const room = findRoom(hall, hello.code);
  const urls = hall.cluster?.nodes().flatMap(({ url, isSelf }) => (isSelf ? [] : [url]));
  connection.hasSaidHello = true;
  if (urls) sendNotice(hall.services, connection, { type: 'nodes', urls });
  if (hello.protocol !== PROTOCOL_VERSION) sayGoodbye(hall.services, connection, 'protocol');
  else if (room) enter(hall, connection, hello, room);
  else void enterStored(hall, connection, hello);
}

function takeInputPacket({ match }: Room, member: Member, { stream }: Connection, packet: InputPacket): void {
  // A packet for an earlier match may still be on its way.
  if (!match || stream?.epoch !== match.feed.epoch || packet[1] !== stream.epoch) return;
  noteSeen(stream, packet[3]);
  if (member.seat !== NOBODY) acceptPacket(stream.link, packet, match.clock);
}

function dispatch(hall: Hall, connection: Connection, bytes: Uint8Array): void {
  const message = readClientMessage(bytes);
  const { place } = connection;
  if (message === null) return;
  if (!place) {
    if (!('type' in message) || message.type !== 'hello')
      throw new Malformed('The first message must be a hello.');
    if (connection.hasSaidHello) throw new Malformed('A socket says hello once.');
    greet(hall, connection, message);
  } else if (!('type' in message)) takeInputPacket(place.room, place.member, connection, message);
  else if (message.type === 'hello') throw new Malformed('A socket says hello once.');
  else if (!spend(connection.requestAllowance, connection.heardAtMs))
    sayGoodbye(hall.services, connection, 'flood');
  else handleRequest(place.room, place.member, connection, message);
}

/** Counts any frame against the rate limit. False if the socket is closed, now or already. */
export function countFrame({ services }: Hall, connection: Connection, nowMs = services.nowMs()): boolean {
  if (!spend(connection.inputAllowance, nowMs)) sayGoodbye(services, connection, 'flood');
  return !connection.isClosed;
}

/** Never throws. */
export function receive(hall: Hall, connection: Connection, bytes: Uint8Array): void {
  const nowMs = hall.services.nowMs();
  if (!countFrame(hall, connection, nowMs)) return;
  connection.heardAtMs = nowMs;
  try {
    dispatch(hall, connection, bytes);
  } catch (error) {
    if (error instanceof Malformed) sayGoodbye(hall.services, connection, 'malformed', error.message);
    else if (connection.place) endForFault(connection.place.room, error);
    else {
      hall.services.log.error({ err: error }, 'A hello failed');
      sayGoodbye(hall.services, connection, 'fault');
    }
  }
}

/** Pings also keep an idle lobby alive through a proxy, and a hidden tab answers them without any timer. */
export function tendConnection({ services, connections }: Hall, connection: Connection, nowMs: number): void {
  const { ping, place, isClosed } = connection;
  const waitedMs = nowMs - ping.sentAtMs;
  if (isClosed) connections.delete(connection);
  else if (!place || !ping.isAnswered) {
    if (waitedMs >= (place ? PONG_WITHIN_MS : HELLO_WITHIN_MS)) sayGoodbye(services, connection, 'silent');
  } else if (waitedMs >= PING_EVERY_MS) {
    Object.assign(ping, { id: services.randomWord() >>> 16, sentAtMs: nowMs, isAnswered: false });
    sendNotice(services, connection, { type: 'ping', id: ping.id, roundTripMs: ping.roundTripMs });
  }
}
