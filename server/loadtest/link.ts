// A real WebSocket that counts its traffic, and adds the latency, jitter and stalls that the workload asks for.
import type { WebSocket } from 'ws';
import { randomBetween } from '../../shared/engine/math/random.ts';
import type { Transport, TransportEvents } from '../../shared/engine/net/session.ts';
import { openTransport } from '../connect/transport.ts';
import type { ClientContext } from './client-pool.ts';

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

type Pipe = (deliver: () => void) => void;

/** Delays one direction by half the round trip, give or take half the jitter. It keeps the order, as TCP does. */
function createPipe({ workload, random }: ClientContext, phaseMs: number): Pipe {
  const { latencyMs, jitterMs, stallMs } = workload;
  if (latencyMs + jitterMs + stallMs === 0) return (deliver) => deliver();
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

/** Connects to the node at `node`, or to the workload's own address if that is empty. */
export function openLink(context: ClientContext, events: TransportEvents, node = '', path = 'ws'): Transport {
  const { workload, counters, random } = context;
  const phaseMs = randomBetween(random, 0, STALL_EVERY_MS);
  const [up, down] = [createPipe(context, phaseMs), createPipe(context, phaseMs)];
  const { socket, send, close } = openTransport(new URL(path, node || workload.url), {
    open() {
      hasOpened.add(context);
      if (context.isSlowReader) readSlowly(socket, phaseMs);
      down(events.open);
    },
    message(bytes) {
      counters.packetsDown++;
      counters.bytesDown += framedSize(bytes);
      down(() => events.message(bytes));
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
      up(() => send(bytes));
    },
    close: () => up(close),
  };
}
