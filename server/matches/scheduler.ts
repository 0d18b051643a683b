// One timer for all rooms, on absolute deadlines, because setInterval drifts to 61.6 Hz.
import { setFlagsFromString } from 'node:v8';
import { TICK_MS } from '../../shared/engine/world/units.ts';

/** Rooms are spread over this many parts of a frame, so that fewer wait for each other. */
export const SLOTS = 4;
const SLOT_MS = TICK_MS / SLOTS;
/** After a longer stall the lost time is given up, since a fast-forward would be worse than the pause. */
export const MAX_CATCH_UP_TICKS = 15;

export interface Timer {
  nowMs(): number;
  /** Returns a function that cancels the call. */
  after(delayMs: number, call: () => void): () => void;
}

interface SlotRunner {
  /** Slot 0 always runs. The others are slept through unless they are in use. */
  isInUse(slot: number): boolean;
  run(slot: number, deadlineMs: number): void;
}

export const REAL_TIMER: Timer = {
  nowMs: () => performance.now(),
  after(delayMs, call) {
    // Node 24 warns of a negative delay.
    const timeout = setTimeout(call, Math.max(0, delayMs));
    return () => clearTimeout(timeout);
  },
};

/**
 * A clock that leaves out the time in which the process did not run, so that no timeout counts it. The scheduler
 * has it read in every frame, so a long gap between two readings is a stall. `onStall` gets the time left out.
 */
export function skipStalls(nowMs: () => number, onStall: (ms: number) => void): () => number {
  let lastMs = nowMs();
  let skippedMs = 0;
  return () => {
    const realMs = nowMs();
    const stallMs = realMs - lastMs - MAX_CATCH_UP_TICKS * TICK_MS;
    lastMs = realMs;
    if (stallMs > 0) {
      skippedMs += stallMs;
      onStall(stallMs);
    }
    return realMs - skippedMs;
  };
}

/** Returns a function that stops it. */
export function startScheduler(timer: Timer, runner: SlotRunner): () => void {
  const startMs = timer.nowMs();
  const deadlineOf = (turn: number): number => startMs + turn * SLOT_MS;
  let turn = SLOTS;

  function wake(): void {
    // Only what is due now runs, so that sockets are served between rounds even under overload.
    const nowMs = timer.nowMs();
    while (deadlineOf(turn) <= nowMs) {
      runner.run(turn % SLOTS, deadlineOf(turn));
      // The first frame after a stall runs with its own deadline, so the stall is measured in full.
      const ticksBehind = Math.ceil((nowMs - deadlineOf(++turn)) / TICK_MS);
      if (turn % SLOTS === 0) turn += Math.max(0, ticksBehind - MAX_CATCH_UP_TICKS) * SLOTS;
    }
    let next = turn;
    while (next % SLOTS !== 0 && !runner.isInUse(next % SLOTS)) next++;
    cancel = timer.after(Math.ceil(deadlineOf(next) - timer.nowMs()), wake);
  }

  let cancel = timer.after(TICK_MS, wake);
  return () => cancel();
}

/**
 * A full collection holds up ticks for 20 to 40 ms. V8 would start one whenever our small heap has grown by
 * 8 MB, which is every 15 s with 200 clients. This lets it triple first.
 */
export function tuneGarbageCollector(): void {
  setFlagsFromString('--heap-growing-percent=200');
}
