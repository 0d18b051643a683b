// Large answers are put together on the ticking thread, so each address's take turns, with a rest after each.
import { setTimeout as delay } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';
import { addressOf } from './limits.ts';

/** The rest lasts this many times as long as the thread was busy during the loading, which keeps an address under its fair share. */
const REST_FACTOR = 4;
/** That time includes other work, which must not make the rest long. */
const MAX_BUSY_MS = 100;
/** Sending comes after the loading, so it is paid for by size. This is 100 MB a second. */
const BYTES_PER_MS = 100_000;

type Load = () => Promise<Uint8Array | undefined>;

/** Runs `load` in the turn of the request's address. It loads nothing for a client that has gone meanwhile. */
export type PaceDownload = (request: FastifyRequest, load: Load) => ReturnType<Load>;

export function createDownloadPacer(): PaceDownload {
  const turns = new Map<string, Promise<void>>();
  return async (request, load) => {
    const address = addressOf(request);
    const previous = turns.get(address);
    let endTurn = (): void => {};
    const turn = new Promise<void>((resolve) => {
      endTurn = resolve;
    });
    turns.set(address, turn);
    await previous;
    const before = performance.eventLoopUtilization();
    let bytes: Uint8Array | undefined;
    try {
      bytes = request.socket.destroyed ? undefined : await load();
      return bytes;
    } finally {
      const busyMs = Math.min(MAX_BUSY_MS, performance.eventLoopUtilization(before).active);
      void delay(REST_FACTOR * busyMs + (bytes?.length ?? 0) / BYTES_PER_MS).then(() => {
        if (turns.get(address) === turn) turns.delete(address);
        endTurn();
      });
    }
  };
}
