// The client's clock runs just far enough ahead of the server's for its inputs to arrive in time.
import { clamp, percentile } from '../../math/scalar.ts';
import { TICK_MS } from '../../world/units.ts';

/** One tick is needed because an input must arrive before the tick that it names, one is for batching, and one is spare. */
const SPARE_TICKS = 3;
const SAMPLE_COUNT = 16;
/** The lead covers jitter up to this much. A longer delay is a stall, and must not lengthen the lead. */
const MAX_JITTER_TICKS = 3;
/** The clock closes a gap in about this long, but runs at most this much faster or slower. */
const STEER_TICKS = 30;
const MAX_SPEED_CHANGE = 0.2;
const JUMP_TICKS = 45;

/** Offsets are in ticks, from the local time to the game's clock. */
export interface Lead {
  offset: number;
  goal: number;
  readonly samples: number[];
  steeredAtMs: number;
}

export function createLead(nowMs: number, snapshotClock: number, roundTripMs: number): Lead {
  const offset = snapshotClock + (roundTripMs - nowMs) / TICK_MS + SPARE_TICKS + 1;
  return { offset, goal: offset, samples: [], steeredAtMs: nowMs };
}

/**
 * Records the server's clock at the arrival of a packet that was sent at a known local time. The sample does
 * not depend on the lead that the packet had, so the steering has no feedback loop and cannot oscillate.
 */
export function noteArrival(
  lead: Lead,
  sentAtMs: number,
  serverClock: number,
  spareTicks = SPARE_TICKS,
): void {
  if (lead.samples.push(serverClock - sentAtMs / TICK_MS) > SAMPLE_COUNT) lead.samples.shift();
  const slowest = Math.min(Math.max(...lead.samples), percentile(lead.samples, 0.5) + MAX_JITTER_TICKS);
  lead.goal = slowest + spareTicks;
}

/** The client's clock, in ticks and their fraction. */
export function readClock(lead: Lead, nowMs: number): number {
  const gap = lead.goal - lead.offset;
  const elapsed = Math.min((nowMs - lead.steeredAtMs) / TICK_MS, STEER_TICKS);
  const speedChange = clamp(gap / STEER_TICKS, -MAX_SPEED_CHANGE, MAX_SPEED_CHANGE);
  lead.offset += Math.abs(gap) > JUMP_TICKS ? gap : speedChange * elapsed;
  lead.steeredAtMs = nowMs;
  return nowMs / TICK_MS + lead.offset;
}
