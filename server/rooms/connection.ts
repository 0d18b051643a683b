// One client's socket: what the server knows of it, how to send to it, and why it may be closed.
import { pack } from '../../shared/engine/net/codec/msgpack.ts';
import { MAX_PEOPLE, type ServerMessage } from '../../shared/engine/net/protocol.ts';
import type { Viewer } from '../matches/broadcast.ts';
import type { TokenBucket } from './limits.ts';
import type { Member } from './members.ts';
import type { RoomServices } from './registry.ts';
import type { Room } from './room.ts';

export interface ClientSocket {
  send(bytes: Uint8Array): void;
  close(code: number, reason: string): void;
  bufferedBytes(): number;
}

export type Membership = { readonly room: Room; readonly member: Member };

export interface Connection extends Viewer {
  readonly services: RoomServices;
  readonly socket: ClientSocket;
  readonly address: string;
  readonly messageBucket: TokenBucket;
  readonly requestBucket: TokenBucket;
  /** This is null until its hello is accepted. */
  membership: Membership | null;
  /** The further players who share this socket with that member. */
  locals: Member[];
  /** What a controller was last told of the room. */
  toldRoom: string;
  hasSaidHello: boolean;
  /** Its address had all its sockets already, so it may only take back a place in a room. */
  readonly isOverLimit: boolean;
  isClosed: boolean;
  heardAtMs: number;
  /** Each slow ping counts up and each quick one down, so that the verdict does not flicker. */
  readonly link: { slowPings: number; isWeak: boolean };
  /** The latest ping. Only a client that reads can answer it. */
  readonly ping: { id: number; sentAtMs: number; isAnswered: boolean; roundTripMs: number };
}

type CloseSpec = { message: string; retry?: boolean; isFault?: boolean; sentAs?: string };

const TOO_MANY = 'There are too many connections from your address. The host can raise --max-per-address.';

/** Why a socket is closed. With `retry` the client should try again, and with `isFault` it counts as dropped. */
export const CLOSE_REASONS = {
  'unknown-room': {
    message: 'There is no room with this code. Its link may have expired, or it may have been closed.',
  },
  'unknown-token': { message: 'Your place in this room has been given up.' },
  full: { message: `This room is full, at ${MAX_PEOPLE} people.` },
  replaced: { message: 'You have opened this game in another tab.' },
  kicked: { message: 'The host removed you from the room.' },
  banned: { message: 'Your address is banned from this server.' },
  'banned-here': { message: 'The host has banned you from this room.', sentAs: 'banned' },
  locked: { message: 'The host has locked this room.' },
  asleep: { message: 'This room has gone to sleep.', retry: true },
  idle: { message: 'You were away for a minute.' },
  left: { message: 'You left the room.' },
  erased: { message: 'You erased your data, and so left this room.', sentAs: 'left' },
  closed: { message: 'This room has closed.' },
  fault: { message: 'This room ended because of a fault in the server.' },
  protocol: { message: 'This server speaks another version of the protocol.' },
  'too-many': { message: TOO_MANY },
  'too-many-at-once': { message: TOO_MANY, retry: true, sentAs: 'too-many' },
  crowded: {
    message: 'This server has all the connections it can take. Its host can raise --max-rooms.',
    retry: true,
  },
  malformed: { message: 'A message was malformed.', isFault: true },
  flood: { message: 'Messages came too quickly.', isFault: true },
  silent: { message: 'The connection went silent.', isFault: true, retry: true },
  slow: { message: 'The connection was too slow to keep up.', isFault: true, retry: true },
  unavailable: { message: 'The server cannot read its data just now.', retry: true },
  moved: { message: 'The room is moving to another server.', retry: true },
  shutdown: { message: 'The server is shutting down.', retry: true },
} satisfies Record<string, CloseSpec>;

export type CloseReason = keyof typeof CLOSE_REASONS;

/** The start of the range of close codes that is free for applications. */
const CLOSE_CODE = 4000;
/** A slow client is found by its acknowledgements. This only bounds one that lies about them. */
const MAX_BUFFERED_BYTES = 4 * 1024 * 1024;

function detachMember(room: Room, member: Member): void {
  member.connection = null;
  member.isIdle = false;
  member.awaySinceMs ??= room.services.nowMs();
  room.isDirty = true;
}

/** The members stay in the room. Whatever this socket does from now on changes nothing. */
export function detach(connection: Connection): void {
  connection.isClosed = true;
  connection.stream = null;
  if (connection.membership?.member.connection !== connection) return;
  const { room, member } = connection.membership;
  for (const each of [member, ...connection.locals.splice(0)]) detachMember(room, each);
}

export function disconnect(connection: Connection, reason: CloseReason, cause?: string, url?: string): void {
  const { services, socket, address } = connection;
  if (connection.isClosed) return;
  const { message, retry = false, isFault, sentAs = reason }: CloseSpec = CLOSE_REASONS[reason];
  detach(connection);
  if (isFault) {
    services.meter.dropped(reason);
    services.log.info({ reason, address }, 'A client was dropped');
  }
  const bye: ServerMessage = {
    type: 'bye',
    reason: sentAs,
    message: cause ?? message,
    retry,
    ...(url && { url }),
  };
  socket.send(pack(bye));
  socket.close(CLOSE_CODE, sentAs);
}

export function refuseLocal(connection: Connection, local: number, reason: CloseReason): void {
  const { message, sentAs = reason }: CloseSpec = CLOSE_REASONS[reason];
  sendMessage(connection, { type: 'localRemoved', local, reason: sentAs, message });
}

/** A further local player only loses their share of the socket. They are not told that they have left. */
export function disconnectMember(room: Room, member: Member, reason: CloseReason): void {
  const { connection, local } = member;
  if (connection && local === 0) disconnect(connection, reason);
  else if (connection) {
    connection.locals = connection.locals.filter((other) => other !== member);
    detachMember(room, member);
    if (reason !== 'left') refuseLocal(connection, local, reason);
  }
}

export function memberOn({ membership, locals }: Connection, local = 0): Member | undefined {
  return local === 0 ? membership?.member : locals.find((each) => each.local === local);
}

export function sendBytes(connection: Connection, bytes: Uint8Array): void {
  if (connection.socket.bufferedBytes() > MAX_BUFFERED_BYTES) disconnect(connection, 'slow');
  if (connection.isClosed) return;
  connection.services.meter.sent(bytes.length);
  connection.socket.send(bytes);
}

export function sendMessage(connection: Connection, message: ServerMessage): void {
  sendBytes(connection, pack(message));
}

/** Controllers are left out. They show no chat, and have a `room` message of their own. */
export function broadcast({ members }: Room, message: ServerMessage): void {
  const bytes = pack(message);
  for (const { connection, local } of members)
    if (connection && !connection.controller && local === 0) sendBytes(connection, bytes);
}
