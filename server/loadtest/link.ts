// A real WebSocket that counts its traffic, and adds the latency, jitter and stalls that the workload asks for.
import { connect, type Socket, type TcpNetConnectOpts } from 'node:net';
import type { ClientOptions, WebSocket } from 'ws';
import { randomBetween } from '../../shared/engine/math/random.ts';
import type { Transport, TransportEvents } from '../../shared/engine/net/session.ts';
import { openTransport } from '../connect/transport.ts';
import type { ClientContext } from './client-pool.ts';
import { createFrameReader } from './frame-reader.ts';

/** Each link stalls, and each slow reader stops reading, once in this time. */
const STALL_EVERY_MS = 10_000;
/** Long enough for the server to give up on the stream, so that it has to send a keyframe. */
const SLOW_READER_PAUSE_MS = 4000;
const MASK_BYTES = 4;

const LOCAL_LIMITS: Record<string, string> = {
  EMFILE: 'This machine allows no more open files. Raise `ulimit -n`.',
  EADDRNOTAVAIL: 'This machine has no more ports to connect from.',
};

const hasOpened = new WeakSet<ClientContext>();

/** All sockets read into this, one at a time. */
const READ_BUFFER = Buffer.alloc(64 * 1024);

type Pipe = (deliver: () => void) => void;

/** Delays one direction by half the round trip, give or take half the jitter. It keeps the order, as TCP does. */
function createPipe({ workload, random }: ClientContext, phaseMs: number): Pipe {
  const { latencyMs, jitterMs, stallMs } = workload;
  const queue: { dueMs: number; deliver(): void }[] = [];
  const wait = (): unknown => setTimeout(flush, queue[0].dueMs - performance.now());
  function flush(): void {
    do {
      queue[0].deliver();
      queue.shift();
    } while (queue.length > 0 && queue[0].dueMs <= performance.now());
    if (queue.length > 0) wait();
  }
  return (deliver) => {
    const arrivalMs = performance.now() + (latencyMs + randomBetween(random, -jitterMs, jitterMs)) / 2;
    const stallLeftMs = Math.max(0, stallMs - ((arrivalMs + phaseMs) % STALL_EVERY_MS));
    if (queue.push({ dueMs: arrivalMs + stallLeftMs, deliver }) === 1) wait();
  };
}

function readSlowly(socket: WebSocket, phaseMs: number): void {
  let timer = setTimeout(pause, phaseMs);
  function pause(): void {
    socket.pause();
    timer = setTimeout(() => {
      socket.resume();
      timer = setTimeout(pause, STALL_EVERY_MS - SLOW_READER_PAUSE_MS);
    }, SLOW_READER_PAUSE_MS);
  }
  socket.once('close', () => clearTimeout(timer));
}

/** Returns a message's size with its WebSocket header. A client's header has a mask too. */
const framedSize = ({ length }: Uint8Array): number => length + (length < 126 ? 2 : length < 65536 ? 4 : 10);

/** As `openTransport`, but cheaper without TLS. The bytes of a message are valid only during its event. */
function openLeanTransport(url: URL, events: TransportEvents): ReturnType<typeof openTransport> {
  if (url.protocol !== 'http:' && url.protocol !== 'ws:') return openTransport(url, events);
  let tcp: Socket;
  const reader = createFrameReader({ message: events.message, other: (bytes) => tcp.push(bytes) });
  function createConnection({ host, port }: TcpNetConnectOpts): Socket {
    const callback = (length: number): boolean => {
      reader.read(READ_BUFFER, length);
      return true;
    };
    tcp = connect({ host, port, onread: { buffer: READ_BUFFER, callback } });
    return tcp;
  }
  const transport = openTransport(url, events, { createConnection } as ClientOptions);
  transport.socket.once('open', reader.open);
  return transport;
}

/**
 * Connects to the node at `node`, or to the workload's own address if that is empty. A client that is no replica must
 * not keep the bytes of a message.
 */
export function openLink(context: ClientContext, events: TransportEvents, node = '', path = 'ws'): Transport {
  const { workload, counters, random } = context;
  const phaseMs = randomBetween(random, 0, STALL_EVERY_MS);
  const isDelayed = workload.latencyMs + workload.jitterMs + workload.stallMs > 0;
  const createDirection = (): Pipe => (isDelayed ? createPipe(context, phaseMs) : (deliver) => deliver());
  const [up, down] = [createDirection(), createDirection()];
  const needsCopy = isDelayed || context.isReplica;
  function deliverCopy(bytes: Uint8Array): void {
    const copy = Buffer.from(bytes);
    down(() => events.message(copy));
  }
  const { socket, send, close } = openLeanTransport(new URL(path, node || workload.url), {
    open() {
      hasOpened.add(context);
      if (context.isSlowReader) readSlowly(socket, phaseMs);
      down(events.open);
    },
    message(bytes) {
      counters.packetsDown++;
      counters.bytesDown += framedSize(bytes);
      if (needsCopy) deliverCopy(bytes);
      else events.message(bytes);
    },
    close: () => down(events.close),
  });
  socket.on('error', ({ code = '' }: NodeJS.ErrnoException) => {
    counters.refusal ??= LOCAL_LIMITS[code] ?? null;
  });
  socket.on('unexpected-response', (_request, { statusCode = 0 }) => {
    const hint = statusCode === 429 ? 'Its host can raise --max-per-address.' : 'Does a proxy block it?';
    // A proxy answers with 502 or above while a node restarts, which is no refusal.
    if (!(hasOpened.has(context) && statusCode >= 502))
      counters.refusal ??= `The server answered a WebSocket with status ${statusCode}. ${hint}`;
    socket.terminate();
  });
  return {
    send(bytes) {
      counters.packetsUp++;
      counters.bytesUp += framedSize(bytes) + MASK_BYTES;
      if (isDelayed) up(() => send(bytes));
      else send(bytes);
    },
    close: () => up(close),
  };
}
