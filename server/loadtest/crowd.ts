// One generator's share of the rooms, and the loop that gives each of their clients 60 frames a second.
import { setTimeout as sleep } from 'node:timers/promises';
import { chance, createRandom, type Random, randomBetween } from '../../shared/math/random.ts';
import { BadInput } from '../../shared/world/bad-input.ts';
import { TICK_MS, TICKS_PER_SECOND } from '../../shared/world/units.ts';
import { type Client, type Driver, emptyTally, type Role, type Tally, type Workload } from './workload.ts';

/** Time for a goodbye to arrive, beyond the link's own delays. */
const FAREWELL_MS = 300;
/** Spreads slow readers evenly over seats and rooms. */
const GOLDEN_RATIO = 0.618034;

export interface CrowdReport extends Tally {
  /** Clients that have yet to see their first match get under way. */
  readonly waiting: number;
  /** The share of the time that the process was not idle. */
  readonly busy: number;
}

export interface Crowd {
  /** Opens and closes rooms until it has just these. */
  keepRooms(workload: Workload, indices: readonly number[]): Promise<void>;
  /** What has happened since the last report. */
  report(): CrowdReport;
}

interface Place {
  readonly code: string;
  readonly role: Role;
  readonly mayLeave: boolean;
  client: Client | null;
  hasPlayed: boolean;
  /** When its next frame is due, or its next client. */
  dueMs: number;
}

const farewellMs = ({ latencyMs, jitterMs, stallMs }: Workload): number =>
  latencyMs + jitterMs + stallMs + FAREWELL_MS;

function createPlaces(workload: Workload, tally: Tally, code: string, room: number, random: Random): Place[] {
  const { rooms, players, replicas, slowReaderPercent } = workload;
  return Array.from({ length: players }, (_, seat) => {
    const isReplica = room < rooms && seat * rooms + room < replicas;
    const isSlowReader =
      !isReplica && (((room * players + seat) * GOLDEN_RATIO) % 1) * 100 < slowReaderPercent;
    return {
      code,
      role: { workload, tally, random: createRandom(room, seat), isReplica, isSlowReader },
      mayLeave: seat > 0 && workload.churnSeconds > 0,
      client: null,
      hasPlayed: false,
      // Screens are not in step with each other, and packets that came in bursts would flatter the server.
      dueMs: performance.now() + randomBetween(random, 0, TICK_MS),
    };
  });
}

function runFrame(driver: Driver, place: Place, nowMs: number, random: Random): void {
  const { workload, tally } = place.role;
  const missed = Math.floor((nowMs - place.dueMs) / TICK_MS);
  place.dueMs += (missed + 1) * TICK_MS;
  tally.frames++;
  tally.missedFrames += missed;
  if (!place.client) {
    place.client = driver.join(place.code, place.role);
    tally.joins++;
  }
  place.client.frame(nowMs);
  place.hasPlayed ||= place.client.hasPlayed();
  if (
    place.mayLeave &&
    chance(random, 1 / (workload.churnSeconds * TICKS_PER_SECOND)) &&
    place.client.hasPlayed()
  ) {
    place.client.leave(false);
    place.client = null;
    place.dueMs += farewellMs(workload);
  }
}

export function createCrowd(driver: Driver): Crowd {
  const rooms = new Map<number, Place[]>();
  const tally = emptyTally();
  const random = createRandom(process.pid);
  let usage = performance.eventLoopUtilization();
  setInterval(() => {
    const nowMs = performance.now();
    for (const places of rooms.values()) {
      for (const place of places) if (place.dueMs <= nowMs) runFrame(driver, place, nowMs, random);
    }
  }, 1);

  return {
    async keepRooms(workload, indices) {
      const closing = [...rooms].filter(([index]) => !indices.includes(index));
      for (const [index, places] of closing) {
        for (const { client } of places) client?.leave(true);
        rooms.delete(index);
      }
      if (closing.length > 0) await sleep(farewellMs(workload));
      try {
        for (const index of indices.filter((wanted) => !rooms.has(wanted)))
          rooms.set(
            index,
            createPlaces(workload, tally, await driver.openRoom(workload, index), index, random),
          );
      } catch (error) {
        if (!(error instanceof BadInput)) throw error;
        tally.refusal ??= error.message;
      }
    },
    report() {
      const waiting = [...rooms.values()].flat().filter(({ hasPlayed }) => !hasPlayed).length;
      const report = { ...tally, waiting, busy: performance.eventLoopUtilization(usage).utilization };
      usage = performance.eventLoopUtilization();
      Object.assign(tally, emptyTally());
      return report;
    },
  };
}
