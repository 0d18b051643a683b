// The WebSocket. A snapshot goes to a whole room, so it is framed once, and each client then costs one plain
// write. `ws` would frame it anew for each, and hand the system its header and its payload in two pieces.
import type { Socket as TcpSocket } from 'node:net';
import websocket, { type WebsocketPluginOptions } from '@fastify/websocket';
import type { FastifyInstance } from 'fastify';
import type { WebSocket } from 'ws';
import { admit, countFrame, receive, release } from '../rooms/admission.ts';
import { MAX_MESSAGE_BYTES } from '../rooms/client-messages.ts';
import { type ClientSocket, disconnect } from '../rooms/connection.ts';
import type { RoomRegistry } from '../rooms/registry.ts';
import { addressOf } from './limits.ts';

/** RFC 6455, section 5.2: a whole binary message. A server's frames have no mask. */
const FINAL_BINARY = 0x82;
const LENGTH_IN_2_BYTES = 126;
const LENGTH_IN_8_BYTES = 127;

function frameOf(payload: Uint8Array): Buffer {
  const { length } = payload;
  const headerLength = length < LENGTH_IN_2_BYTES ? 2 : length < 0x10000 ? 4 : 10;
  const frame = Buffer.allocUnsafe(headerLength + length);
  frame[0] = FINAL_BINARY;
  frame[1] = headerLength === 2 ? length : headerLength === 4 ? LENGTH_IN_2_BYTES : LENGTH_IN_8_BYTES;
  if (headerLength === 4) frame.writeUInt16BE(length, 2);
  if (headerLength === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.set(payload, headerLength);
  return frame;
}

const latest: { payload?: Uint8Array; frame: Buffer } = { frame: Buffer.alloc(0) };

/** Without compression `ws` queues nothing, so its own frames, such as a close, keep their place among ours. */
export function framedSocket(socket: WebSocket, tcp: TcpSocket): ClientSocket {
  return {
    send(payload) {
      if (socket.readyState !== socket.OPEN) return;
      if (payload !== latest.payload) {
        latest.payload = payload;
        latest.frame = frameOf(payload);
      }
      tcp.write(latest.frame);
    },
    close: (code, reason) => socket.close(code, reason),
    bufferedBytes: () => tcp.writableLength,
  };
}

/** A frozen client never answers a close, and must not hold up a shutdown. */
const CLOSE_TIMEOUT_MS = 1000;

export async function acceptSockets(app: FastifyInstance, stopTicking: () => void): Promise<void> {
  await app.register(websocket, {
    options: {
      // A message a little over the limit is told why. One far over it is cut off unread, with code 1009.
      maxPayload: 16 * MAX_MESSAGE_BYTES,
      perMessageDeflate: false,
      closeTimeout: CLOSE_TIMEOUT_MS,
    } as WebsocketPluginOptions['options'],
    // ws has already closed the socket with a fitting code.
    errorHandler: (error, _socket, request) => request.log.debug({ err: error }, 'A socket failed'),
    preClose(done: () => void) {
      stopTicking();
      app.websocketServer.close();
      done();
    },
  });
}

export function addSocketRoute(app: FastifyInstance, registry: RoomRegistry): void {
  app.get('/ws', { websocket: true }, (socket, request) => {
    const connection = admit(registry, framedSocket(socket, request.socket), addressOf(request));
    socket.on('message', (data: Buffer, isBinary) => {
      if (isBinary) receive(registry, connection, data);
      else disconnect(connection, 'malformed', 'Messages are binary msgpack, not text.');
    });
    socket.on('ping', () => countFrame(connection));
    socket.on('pong', () => countFrame(connection));
    socket.on('close', () => release(registry, connection));
  });
}
