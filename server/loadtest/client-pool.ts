// One generator's share of the rooms, and the loop that gives each of their clients 60 frames a second.
import { setTimeout as sleep } from 'node:timers/promises';
import { chance, createRandom, type Random, randomBetween } from '../../shared/engine/math/random.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { TICK_MS, TICKS_PER_SECOND } from '../../shared/engine/world/units.ts';
import { type ClientCounters, emptyCounters } from './counters.ts';
import type { Workload } from './workload.ts';

/** Time for a goodbye to arrive, beyond the link's own delays. */
const LEAVE_GRACE_MS = 300;
/** Spreads slow readers evenly over seats and rooms. */
const GOLDEN_RATIO = 0.618034;

export interface PoolReport extends ClientCounters {
  /** Clients that have yet to see their first match get under way. */
  readonly waiting: number;
  /** The share of the time that the process was not idle. */
  readonly busy: number;
}

export interface ClientPool {
  /** Opens and closes rooms until it has just these. */
  keepRooms(workload: Workload, indices: readonly number[]): Promise<void>;
  /** What has happened since the last report. */
  report(): PoolReport;
}

interface ClientSlot {
  readonly code: string;
  readonly context: ClientContext;
  readonly mayLeave: boolean;
  client: LoadClient | null;
  hasPlayed: boolean;
  /** When its next frame is due, or its next client. */
  dueMs: number;
}

const leaveDelayMs = ({ latencyMs, jitterMs, stallMs }: Workload): number =>
  latencyMs + jitterMs + stallMs + LEAVE_GRACE_MS;

function createSlots(
  workload: Workload,
  counters: ClientCounters,
  code: string,
  room: number,
  random: Random,
): ClientSlot[] {
  const { rooms, players, replicas, slowReaderPercent } = workload;
  return Array.from({ length: players }, (_, seat) => {
    const isReplica = room < rooms && seat * rooms + room < replicas;
    const isSlowReader =
      !isReplica && (((room * players + seat) * GOLDEN_RATIO) % 1) * 100 < slowReaderPercent;
    return {
      code,
      context: { workload, counters, random: createRandom(room, seat), isReplica, isSlowReader },
      mayLeave: seat > 0 && workload.churnSeconds > 0,
      client: null,
      hasPlayed: false,
      // Screens are not in step with each other, and packets that came in bursts would flatter the server.
      dueMs: performance.now() + randomBetween(random, 0, TICK_MS),
    };
  });
}

function runFrame(driver: ClientDriver, slot: ClientSlot, nowMs: number, random: Random): void {
  const { workload, counters } = slot.context;
  const missed = Math.floor((nowMs - slot.dueMs) / TICK_MS);
  slot.dueMs += (missed + 1) * TICK_MS;
  counters.frames++;
  counters.missedFrames += missed;
  if (!slot.client) {
    slot.client = driver.join(slot.code, slot.context);
    counters.joins++;
  }
  slot.client.frame(nowMs);
  slot.hasPlayed ||= slot.client.hasPlayed();
  if (
    slot.mayLeave &&
    chance(random, 1 / (workload.churnSeconds * TICKS_PER_SECOND)) &&
    slot.client.hasPlayed()
  ) {
    slot.client.leave(false);
    slot.client = null;
    slot.dueMs += leaveDelayMs(workload);
  }
}

export function createClientPool(driver: ClientDriver): ClientPool {
  const rooms = new Map<number, ClientSlot[]>();
  const counters = emptyCounters();
  const random = createRandom(process.pid);
  let usage = performance.eventLoopUtilization();
  setInterval(() => {
    const nowMs = performance.now();
    for (const slots of rooms.values()) {
      for (const slot of slots) if (slot.dueMs <= nowMs) runFrame(driver, slot, nowMs, random);
    }
  }, 1);

  return {
    async keepRooms(workload, indices) {
      const closing = [...rooms].filter(([index]) => !indices.includes(index));
      for (const [index, slots] of closing) {
        for (const { client } of slots) client?.leave(true);
        rooms.delete(index);
      }
      if (closing.length > 0) await sleep(leaveDelayMs(workload));
      try {
        for (const index of indices.filter((wanted) => !rooms.has(wanted)))
          rooms.set(
            index,
            createSlots(workload, counters, await driver.openRoom(workload, index), index, random),
          );
      } catch (error) {
        if (!(error instanceof BadInput)) throw error;
        counters.refusal ??= error.message;
      }
    },
    report() {
      const waiting = [...rooms.values()].flat().filter(({ hasPlayed }) => !hasPlayed).length;
      const report = { ...counters, waiting, busy: performance.eventLoopUtilization(usage).utilization };
      usage = performance.eventLoopUtilization();
      Object.assign(counters, emptyCounters());
      return report;
    },
  };
}

export interface ClientContext {
  readonly workload: Workload;
  readonly counters: ClientCounters;
  readonly random: Random;
  readonly isReplica: boolean;
  readonly isSlowReader: boolean;
}

export interface LoadClient {
  /** Called 60 times a second. */
  frame(nowMs: number): void;
  /** It has seen a match get under way. */
  hasPlayed(): boolean;
  leave(closesRoom: boolean): void;
}

/** How to be a client of one kind of server. The benchmark has its own, for the servers that it compares. */
export interface ClientDriver {
  /** Returns the room's code. */
  openRoom(workload: Workload, index: number): Promise<string>;
  join(code: string, context: ClientContext): LoadClient;
}
