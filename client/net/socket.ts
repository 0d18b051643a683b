// The session's transport in a page. Firefox holds back each WebSocket to a host whose last one failed, for longer
// each time and up to a minute. After one failure, the page therefore waits for the server to answer over HTTP.
import type { Transport, TransportEvents } from '../../shared/engine/net/session.ts';

/** The addresses whose latest socket did not open. */
const unopened = new Set<string>();

/** A proxy answers for a stopped server with a 502 or the like. One that hides the route says nothing against it. */
function isServerUp(base: string, signal: AbortSignal): Promise<boolean> {
  return fetch(new URL('healthz', base), { signal, cache: 'no-store' }).then(
    ({ status }) => status < 500,
    () => false,
  );
}

export function openSocket(events: TransportEvents, address: string): Transport {
  const base = address || location.href;
  const asking = new AbortController();
  let socket: WebSocket | undefined;

  function open(): void {
    const url = new URL('ws', base);
    url.protocol = url.protocol.replace('http', 'ws');
    unopened.add(address);
    socket = new WebSocket(url);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      unopened.delete(address);
      events.open();
    };
    socket.onclose = events.close;
    socket.onmessage = ({ data }) => events.message(new Uint8Array(data));
  }

  if (!unopened.has(address)) open();
  else
    isServerUp(base, asking.signal).then((isUp) =>
      isUp && !asking.signal.aborted ? open() : events.close(),
    );
  return {
    send(bytes) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(bytes as Uint8Array<ArrayBuffer>);
    },
    close() {
      asking.abort();
      socket?.close();
    },
  };
}
