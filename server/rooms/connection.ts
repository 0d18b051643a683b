import { pack } from '../../shared/engine/net/codec/msgpack.ts';
import type { ServerMessage } from '../../shared/engine/net/protocol.ts';
import type { ClientStream } from '../matches/broadcast.ts';
import type { TokenBucket } from './limits.ts';
import type { Member } from './members.ts';
import type { RoomServices } from './registry.ts';
import type { Room } from './room.ts';

export const BANNED = 'Your address is banned from this server.';

/** Why a socket is closed. Those with `retry` are worth another try; `isFault` ones are counted as drops. */
const CLOSE_REASONS = {
  'unknown-room': { message: 'There is no room with this code. It may have closed.' },
  'unknown-token': { message: 'Your place in this room has been given up.' },
  full: { message: 'This room is full.' },
  replaced: { message: 'You have opened this game in another tab.' },
  kicked: { message: 'The host removed you from the room.' },
  banned: { message: BANNED },
  left: { message: 'You left the room.' },
  closed: { message: 'This room has closed.' },
  fault: { message: 'This room ended because of a fault in the server.' },
  protocol: { message: 'This server speaks another version of the protocol.' },
  'too-many': {
    message: 'There are too many connections from your address. The host can raise --max-per-address.',
  },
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
} satisfies Record<string, { message: string; retry?: true; isFault?: true }>;

export type CloseReason = keyof typeof CLOSE_REASONS;

/** The range of close codes that is free for applications. */
const CLOSE_CODE = 4000;
/** A slow client is found by its acknowledgements. This only bounds one that lies about them. */
const MAX_BUFFERED_BYTES = 4 * 1024 * 1024;

/** A member keeps their place. Whatever this socket does from now on changes nothing. */
export function detach(services: RoomServices, connection: Connection): void {
  connection.isClosed = true;
  connection.stream = null;
  if (connection.membership?.member.connection !== connection) return;
  const { room, member } = connection.membership;
  member.connection = null;
  member.awaySinceMs ??= services.nowMs();
  room.isDirty = true;
}

export function disconnect(
  services: RoomServices,
  connection: Connection,
  reason: CloseReason,
  cause?: string,
  url?: string,
): void {
  if (connection.isClosed) return;
  const {
    message,
    retry = false,
    isFault,
  }: { message: string; retry?: boolean; isFault?: true } = CLOSE_REASONS[reason];
  detach(services, connection);
  if (isFault) {
    services.meter.dropped(reason);
    services.log.info({ reason, address: connection.address }, 'A client was dropped');
  }
  connection.socket.send(
    pack({
      type: 'bye',
      reason,
      message: cause ?? message,
      retry,
      ...(url && { url }),
    } satisfies ServerMessage),
  );
  connection.socket.close(CLOSE_CODE, reason);
}

export function sendBytes(services: RoomServices, connection: Connection, bytes: Uint8Array): void {
  if (connection.socket.bufferedBytes() > MAX_BUFFERED_BYTES) disconnect(services, connection, 'slow');
  if (connection.isClosed) return;
  services.meter.sent(bytes.length);
  connection.socket.send(bytes);
}

export function sendMessage(services: RoomServices, connection: Connection, notice: ServerMessage): void {
  sendBytes(services, connection, pack(notice));
}

export function broadcast({ services, members }: Room, notice: ServerMessage): void {
  const bytes = pack(notice);
  for (const { connection } of members) if (connection) sendBytes(services, connection, bytes);
}

export interface ClientSocket {
  send(bytes: Uint8Array): void;
  close(code: number, reason: string): void;
  bufferedBytes(): number;
}

export interface Connection {
  readonly socket: ClientSocket;
  readonly address: string;
  readonly messageBucket: TokenBucket;
  readonly requestBucket: TokenBucket;
  /** Null until its hello is accepted. */
  membership: { readonly room: Room; readonly member: Member } | null;
  stream: ClientStream | null;
  hasSaidHello: boolean;
  isClosed: boolean;
  heardAtMs: number;
  /** The latest ping. Only a client that reads can answer it. */
  readonly ping: { id: number; sentAtMs: number; isAnswered: boolean; roundTripMs: number };
}
