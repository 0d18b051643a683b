// The clients of one generator process, and the loop that gives each of them 60 frames a second.
import { setTimeout as sleep } from 'node:timers/promises';
import { chance, createRandom, type Random, randomBetween } from '../../shared/engine/math/random.ts';
import { type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { TICK_MS, TICKS_PER_SECOND } from '../../shared/engine/world/units.ts';
import { importBot, type ModuleBot } from '../connect/bot-module.ts';
import { tuneGarbageCollector } from '../matches/scheduler.ts';
import { type ClientCounters, emptyCounters } from './counters.ts';
import type { Workload } from './workload.ts';

/** The time allowed for a `leave` to reach the server, on top of the link's own delays. */
const LEAVE_GRACE_MS = 300;
/** Spreads slow readers evenly over seats and rooms. */
const GOLDEN_RATIO = 0.618034;

export interface ClientContext {
  readonly workload: Workload;
  readonly mode: Mode;
  readonly counters: ClientCounters;
  readonly random: Random;
  readonly isReplica: boolean;
  readonly isSlowReader: boolean;
  /** Only a replica has one, since a bot needs a world to look at. */
  readonly bot?: ModuleBot;
}

export interface LoadClient {
  /** Returns whether the client has seen a match get under way. It is called 60 times a second. */
  frame(nowMs: number): boolean;
  leave(closesRoom: boolean): void;
}

/** Speaks the protocol of one kind of server. The benchmark has drivers for the servers that it compares. */
export interface ClientDriver {
  /** Returns the room's code. */
  openRoom(workload: Workload, index: number): Promise<string>;
  join(code: string, context: ClientContext): LoadClient;
}

export interface ClientPool {
  /** Opens and closes rooms until it has just these. */
  keepRooms(workload: Workload, indices: readonly number[]): Promise<void>;
  /** Returns what has happened since the last report. */
  report(): PoolReport;
}

interface PoolReport {
  readonly counters: ClientCounters;
  /** How many clients have yet to see their first match get under way. */
  readonly waiting: number;
  /** The fraction of the time that the process was not idle. */
  readonly busy: number;
}

/** One player's place in a room. With churn, one client after another fills it. */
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

export function createClientPool(modes: readonly Mode[], driver: ClientDriver): ClientPool {
  tuneGarbageCollector();
  const rooms = new Map<number, ClientSlot[]>();
  const counters = emptyCounters();
  const random = createRandom(process.pid);
  let usage = performance.eventLoopUtilization();
  let cpu = process.cpuUsage();

  async function createContext(workload: Workload, room: number, seat: number): Promise<ClientContext> {
    const number = room * workload.players + seat;
    const isReplica = room < workload.rooms && seat * workload.rooms + room < workload.replicas;
    const isSlowReader = !isReplica && ((number * GOLDEN_RATIO) % 1) * 100 < workload.slowReaderPercent;
    const mode = requireMode(modes, workload.mode);
    const bot = isReplica && workload.bot !== undefined ? await importBot(workload.bot, number) : undefined;
    return { workload, mode, counters, random: createRandom(room, seat), isReplica, isSlowReader, bot };
  }

  function createSlot(code: string, context: ClientContext, seat: number): ClientSlot {
    const mayLeave = seat > 0 && context.workload.churnSeconds > 0;
    // Real screens are not in step with each other, and packets that came in bursts would cost the server less.
    const dueMs = performance.now() + randomBetween(random, 0, TICK_MS);
    return { code, context, mayLeave, client: null, hasPlayed: false, dueMs };
  }

  async function openRoom(workload: Workload, index: number): Promise<void> {
    // The bots are loaded first, so that a faulty one leaves no room behind.
    const seats = [...Array(workload.players).keys()];
    const contexts = await Promise.all(seats.map((seat) => createContext(workload, index, seat)));
    const code = await driver.openRoom(workload, index);
    rooms.set(
      index,
      contexts.map((context, seat) => createSlot(code, context, seat)),
    );
  }

  function runFrame(slot: ClientSlot, nowMs: number): void {
    const { workload } = slot.context;
    const missed = Math.floor((nowMs - slot.dueMs) / TICK_MS);
    slot.dueMs += (missed + 1) * TICK_MS;
    counters.frames++;
    counters.missedFrames += missed;
    if (!slot.client) counters.joins++;
    slot.client ??= driver.join(slot.code, slot.context);
    if (!slot.client.frame(nowMs)) return;
    slot.hasPlayed = true;
    if (slot.mayLeave && chance(random, 1 / (workload.churnSeconds * TICKS_PER_SECOND))) {
      slot.client.leave(false);
      slot.client = null;
      slot.dueMs += leaveDelayMs(workload);
    }
  }

  setInterval(() => {
    const nowMs = performance.now();
    for (const slots of rooms.values())
      for (const slot of slots) if (slot.dueMs <= nowMs) runFrame(slot, nowMs);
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
        for (const index of indices) if (!rooms.has(index)) await openRoom(workload, index);
      } catch (error) {
        if (!(error instanceof BadInput)) throw error;
        counters.refusal ??= error.message;
      }
    },
    report() {
      const waiting = [...rooms.values()].flat().filter(({ hasPlayed }) => !hasPlayed).length;
      const busy = performance.eventLoopUtilization(usage).utilization;
      const { user, system } = process.cpuUsage(cpu);
      const report = { counters: { ...counters, cpuMicros: user + system }, waiting, busy };
      cpu = process.cpuUsage();
      usage = performance.eventLoopUtilization();
      Object.assign(counters, emptyCounters());
      return report;
    },
  };
}
