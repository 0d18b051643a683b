// A socket's life: admission, rate limits, the hello, and noticing that it has died.

import { Malformed } from '../../shared/engine/net/codec/bytes.ts';
import {
  CONTROLLER_INPUT,
  type Hello,
  LOCAL_INPUT,
  PROTOCOL_VERSION,
} from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { takeControllerPacket } from '../matches/controllers.ts';
import { passController, passPacket } from '../matches/running.ts';
import { StoreUnavailable } from '../store/errors.ts';
import { type ClientPacket, readClientMessage } from './client-messages.ts';
import {
  type ClientSocket,
  type Connection,
  detach,
  disconnect,
  type Membership,
  memberOn,
  sendMessage,
} from './connection.ts';
import { createTokenBucket, maxSockets, takeToken } from './limits.ts';
import { joinRoom } from './presence.ts';
import { findOrLoadRoom, findRoom, RoomElsewhere } from './recovery.ts';
import type { RoomRegistry } from './registry.ts';
import { handleRequest } from './requests.ts';
import { closeForFault } from './room.ts';

/** A client sends at most one packet a tick. The burst admits what piles up in a 5 s stall. */
const MESSAGES_PER_SECOND = 90;
const MESSAGE_BURST = 600;
const REQUESTS_PER_SECOND = 6;
const REQUEST_BURST = 40;
const HELLO_WITHIN_MS = 5000;
const PING_EVERY_MS = 1000;
const PONG_WITHIN_MS = 15_000;

export function admit(registry: RoomRegistry, socket: ClientSocket, address: string): Connection {
  const { services, connections, bans } = registry;
  const nowMs = services.nowMs();
  const { maxPerAddress } = services.limits;
  let fromAddress = 0;
  for (const other of connections) if (other.address === address && !other.isClosed) fromAddress++;
  const connection: Connection = {
    services,
    socket,
    address,
    messageBucket: createTokenBucket(MESSAGES_PER_SECOND, MESSAGE_BURST, nowMs),
    requestBucket: createTokenBucket(REQUESTS_PER_SECOND, REQUEST_BURST, nowMs),
    membership: null,
    locals: [],
    stream: null,
    controller: null,
    toldRoom: '',
    hasSaidHello: false,
    isOverLimit: fromAddress >= maxPerAddress,
    isClosed: false,
    heardAtMs: nowMs,
    link: { slowPings: 0, isWeak: false },
    ping: { id: 0, sentAtMs: nowMs, isAnswered: true, roundTripMs: 0 },
  };
  if (bans.has(address)) disconnect(connection, 'banned');
  else if (connections.size >= maxSockets(services.limits)) disconnect(connection, 'crowded');
  // Each of an address's sockets may be a dead one, whose player is coming back. Only a hello can tell.
  else if (fromAddress >= 2 * maxPerAddress) disconnect(connection, 'too-many-at-once');
  else connections.add(connection);
  return connection;
}

export function release({ connections }: RoomRegistry, connection: Connection): void {
  detach(connection);
  connections.delete(connection);
}

async function joinStoredRoom(registry: RoomRegistry, connection: Connection, hello: Hello): Promise<void> {
  try {
    const room = await findOrLoadRoom(registry, hello.code, connection.address);
    if (!room) disconnect(connection, 'unknown-room');
    else if (!connection.isClosed) joinRoom(room, connection, hello);
  } catch (error) {
    if (error instanceof RoomElsewhere) disconnect(connection, 'moved', undefined, error.url ?? undefined);
    else if (error instanceof BadInput && !(error instanceof StoreUnavailable))
      disconnect(connection, 'closed', error.message);
    // The store cannot be read, but the room may well be there later.
    else disconnect(connection, 'unavailable');
  }
}

function handleHello(registry: RoomRegistry, connection: Connection, hello: Hello): void {
  if (connection.hasSaidHello) throw new Malformed('A socket says hello once.');
  const room = findRoom(registry, hello.code);
  const urls = registry.cluster?.nodes().flatMap(({ url, isSelf }) => (isSelf ? [] : [url]));
  connection.hasSaidHello = true;
  if (urls) sendMessage(connection, { type: 'nodes', urls });
  if (hello.protocol !== PROTOCOL_VERSION) disconnect(connection, 'protocol');
  else if (room) joinRoom(room, connection, hello);
  else void joinStoredRoom(registry, connection, hello);
}

/** The limits are per player, so a message costs less on a socket that several share. */
const costOn = ({ locals }: Connection): number => 1 / (1 + locals.length);

function handlePacket(
  { room: { state }, member }: Membership,
  connection: Connection,
  packet: ClientPacket,
): void {
  const { controller, heardAtMs } = connection;
  if (packet[0] === CONTROLLER_INPUT) {
    if (!controller)
      throw new Malformed('Only a socket that said hello as a controller may send its packets.');
    const isPress = takeControllerPacket(controller, packet, heardAtMs) && state.phase === 'play';
    if (state.match) passController(state.match, member, controller, isPress);
    return;
  }
  if (controller) throw new Malformed('A controller has no clock, and so may not send stamped inputs.');
  const isLocal = packet[0] === LOCAL_INPUT;
  // A player who has just been put out may still have packets on their way.
  const player = isLocal ? memberOn(connection, packet[1]) : member;
  if (state.match && player) passPacket(state.match, player, isLocal ? packet[2] : packet);
}

function dispatch(registry: RoomRegistry, connection: Connection, bytes: Uint8Array): void {
  const message = readClientMessage(bytes);
  const { membership } = connection;
  if (message === null) return;
  if (membership && !('type' in message)) handlePacket(membership, connection, message);
  else if ('type' in message && message.type === 'hello') handleHello(registry, connection, message);
  else if (!membership || !('type' in message)) throw new Malformed('The first message must be a hello.');
  else if (!takeToken(connection.requestBucket, connection.heardAtMs, costOn(connection)))
    disconnect(connection, 'flood');
  else handleRequest(membership, connection, message);
}

/** Counts a WebSocket frame of any kind against the rate limit. Returns whether the socket is still open. */
export function countFrame(connection: Connection, nowMs = connection.services.nowMs()): boolean {
  if (!takeToken(connection.messageBucket, nowMs, costOn(connection))) disconnect(connection, 'flood');
  return !connection.isClosed;
}

/** Never throws. */
export function receive(registry: RoomRegistry, connection: Connection, bytes: Uint8Array): void {
  const nowMs = registry.services.nowMs();
  if (!countFrame(connection, nowMs)) return;
  connection.heardAtMs = nowMs;
  try {
    dispatch(registry, connection, bytes);
  } catch (error) {
    if (error instanceof Malformed) disconnect(connection, 'malformed', error.message);
    else if (connection.membership) closeForFault(connection.membership.room, error);
    else {
      registry.services.log.error({ err: error }, 'A hello failed');
      disconnect(connection, 'fault');
    }
  }
}

/** Pings also keep an idle lobby alive through a proxy, and a hidden tab answers them without any timer. */
export function checkLiveness(registry: RoomRegistry, connection: Connection, nowMs: number): void {
  const { services, ping, membership, isClosed } = connection;
  const waitedMs = nowMs - ping.sentAtMs;
  if (isClosed) registry.connections.delete(connection);
  else if (!membership || !ping.isAnswered) {
    if (waitedMs < (membership ? PONG_WITHIN_MS : HELLO_WITHIN_MS)) return;
    disconnect(connection, connection.isOverLimit && !membership ? 'too-many-at-once' : 'silent');
  } else if (waitedMs >= PING_EVERY_MS) {
    Object.assign(ping, { id: services.randomWord() >>> 16, sentAtMs: nowMs, isAnswered: false });
    sendMessage(connection, { type: 'ping', id: ping.id, roundTripMs: ping.roundTripMs });
  }
}
