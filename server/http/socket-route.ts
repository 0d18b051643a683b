import websocket, { type WebsocketPluginOptions } from '@fastify/websocket';
import type { FastifyInstance } from 'fastify';
import { MAX_MESSAGE_BYTES } from '../rooms/client-messages.ts';
import { disconnect } from '../rooms/connection.ts';
import { admit, countFrame, receive, release } from '../rooms/gate.ts';
import type { RoomRegistry } from '../rooms/model.ts';
import { addressOf } from './address.ts';
import { framedSocket } from './framed-socket.ts';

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
      else disconnect(registry.services, connection, 'malformed', 'Messages are binary msgpack, not text.');
    });
    socket.on('ping', () => countFrame(registry, connection));
    socket.on('pong', () => countFrame(registry, connection));
    socket.on('close', () => release(registry, connection));
  });
}
