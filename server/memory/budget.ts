// Admits large worlds and uploads against the memory that the server may use, and gives it back afterwards.
import { totalmem } from 'node:os';
import { MIB } from '../../shared/engine/maps/map.ts';
import { OverLimit } from '../store/errors.ts';
import { startCollecting } from '../threads/garbage.ts';

/** What the server is taken to need with its threads and some ordinary rooms, even while it uses less. */
const BASE_BYTES = 130 * MIB;
/** This is kept free for what is never refused: the process that reads stored maps, and garbage. */
const SPARE_BYTES = 90 * MIB;
const IDLE_MS = 5000;
/** The ticking thread collects only this soon after large work, so that ordinary play is never held up. */
const COLLECT_WITHIN_MS = 30_000;

export interface MemoryBudget {
  readonly limitBytes: number;
  /** What the server's own process takes now. */
  residentBytes(): number;
  /** What the loaded worlds may grow to. The part that they use already is in `residentBytes` too. */
  worldBytes(): number;
  /** What the jobs that are under way may yet take. */
  reservedBytes: number;
  /** When large work was last under way. */
  usedAtMs: number;
}

export function createMemoryBudget(maxMib: number | undefined, worldBytes: () => number): MemoryBudget {
  // With no cap, this gives 0, undefined or 2^64, depending on the platform and on Node's version.
  const capBytes = process.constrainedMemory() || Infinity;
  const limitBytes = maxMib === undefined ? Math.min(capBytes, totalmem()) : maxMib * MIB;
  return {
    limitBytes,
    residentBytes: process.memoryUsage.rss,
    worldBytes,
    reservedBytes: 0,
    usedAtMs: -Infinity,
  };
}

/** Throws OverLimit if that much more does not fit. `what` starts the message. */
export function checkMemory(budget: MemoryBudget, bytes: number, what: string): void {
  const { limitBytes, reservedBytes } = budget;
  const usedBytes = Math.max(BASE_BYTES + budget.worldBytes(), budget.residentBytes()) + reservedBytes;
  const freeBytes = Math.max(0, limitBytes - SPARE_BYTES - usedBytes);
  if (bytes <= freeBytes) return;
  const canEverFit = bytes <= limitBytes - SPARE_BYTES - BASE_BYTES;
  throw new OverLimit(
    `${what} needs ${Math.ceil(bytes / MIB)} MiB of memory, and this server has ${Math.floor(freeBytes / MIB)} to spare, of ${Math.round(limitBytes / MIB)}. ${canEverFit ? 'Try again later, or use a smaller one.' : 'Use a smaller one, or a server with more memory.'}`,
  );
}

/** Returns a function that ends the reservation. Calling that again does nothing. */
export function reserveMemory(budget: MemoryBudget, bytes: number, what: string): () => void {
  checkMemory(budget, bytes, what);
  budget.reservedBytes += bytes;
  let heldBytes = bytes;
  return () => {
    budget.reservedBytes -= heldBytes;
    budget.usedAtMs = performance.now();
    heldBytes = 0;
  };
}

export async function withMemory<T>(
  budget: MemoryBudget,
  bytes: number,
  what: string,
  job: () => Promise<T>,
): Promise<T> {
  const release = reserveMemory(budget, bytes, what);
  try {
    return await job();
  } finally {
    release();
  }
}

/** Ends idle workers through `stopIdle`, and frees buffers once no large work is left. Returns a function that stops it. */
export function startReleasingMemory(budget: MemoryBudget, stopIdle: () => void): () => void {
  const timer = setInterval(stopIdle, IDLE_MS).unref();
  const stopCollecting = startCollecting(() => {
    const isBusy = budget.worldBytes() + budget.reservedBytes > 0;
    if (isBusy) budget.usedAtMs = performance.now();
    return !isBusy && performance.now() - budget.usedAtMs < COLLECT_WITHIN_MS;
  });
  return () => {
    clearInterval(timer);
    stopCollecting();
  };
}
