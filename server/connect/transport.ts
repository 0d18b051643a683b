import { type ClientOptions, WebSocket } from 'ws';
import type { Transport, TransportEvents } from '../../shared/engine/net/session.ts';

/** Without this, `ws` waits 30 s for a server that does not answer a close. */
const CLOSE_TIMEOUT_MS = 1000;

/** A session's transport in Node. `url` is the socket's own, with either http or ws as its scheme. */
export function openTransport(
  url: URL,
  events: TransportEvents,
  options?: ClientOptions,
): Transport & { readonly socket: WebSocket } {
  const defaults = { perMessageDeflate: false, closeTimeout: CLOSE_TIMEOUT_MS };
  const socket = new WebSocket(url, { ...defaults, ...options });
  socket.on('open', events.open).on('message', events.message).on('close', events.close);
  // A close follows every error.
  socket.on('error', () => {});
  return {
    socket,
    send: (bytes) => socket.readyState === WebSocket.OPEN && socket.send(bytes),
    close: () => socket.close(),
  };
}
