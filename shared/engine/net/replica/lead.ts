// The client's clock runs just far enough ahead of the server's for its inputs to arrive in time.
import { clamp, percentile } from '../../math/scalar.ts';
import { TICK_MS } from '../../world/units.ts';

/** An input must arrive before the tick that it names, and may have waited a tick for its batch. */
export const NEEDED_TICKS = 2;
/** This much is added on top of the slowest arrival, until a link has shown itself to be steady. */
const RESERVE_TICKS = 1;
/** The server reports about 8 arrivals a second, so a link must be steady for a minute to give up its reserve. */
const RESERVE_SAMPLES = 480;
/** Delays tend to recur, so the slowest arrival is remembered for 12 s. */
const SAMPLE_COUNT = 96;
/** The usual arrival is that of the last 2 s, so that the lead soon follows a change of route. */
const RECENT_SAMPLES = 16;
/** The server counts arrivals in whole ticks, so even those of a steady link vary by this much. */
const STEADY_TICKS = 1;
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
  /** The reserve is kept for this many more samples. */
  reserveSamples: number;
  steeredAtMs: number;
  /** The local time counts this share of 60 ticks a second, since the moment that follows. */
  speed: number;
  since: { readonly ms: number; readonly ticks: number };
}

const localTicks = ({ speed, since }: Lead, atMs: number): number =>
  since.ticks + ((atMs - since.ms) * speed) / TICK_MS;

export function createLead(nowMs: number, snapshotClock: number, roundTripMs: number): Lead {
  const offset = snapshotClock + (roundTripMs - nowMs) / TICK_MS + NEEDED_TICKS + RESERVE_TICKS + 1;
  return {
    offset,
    goal: offset,
    samples: [],
    reserveSamples: RESERVE_SAMPLES,
    steeredAtMs: nowMs,
    speed: 1,
    since: { ms: 0, ticks: 0 },
  };
}

/** Follows a server whose clock has changed its speed. Arrivals at the old speed say nothing about the new one. */
export function setSpeed(lead: Lead, nowMs: number, speed: number): void {
  if (speed === lead.speed) return;
  lead.since = { ms: nowMs, ticks: localTicks(lead, nowMs) };
  lead.speed = speed;
  lead.samples.length = 0;
}

/**
 * Records the server's clock at the arrival of a packet that was sent at a known local time. The sample does
 * not depend on the lead that the packet had, so the steering has no feedback loop and cannot oscillate.
 */
export function noteArrival(
  lead: Lead,
  sentAtMs: number,
  serverClock: number,
  neededTicks = NEEDED_TICKS,
): void {
  const sample = serverClock - localTicks(lead, sentAtMs);
  if (lead.samples.push(sample) > SAMPLE_COUNT) lead.samples.shift();
  const usual = percentile(lead.samples.slice(-RECENT_SAMPLES), 0.5);
  const slowest = Math.min(Math.max(...lead.samples), usual + MAX_JITTER_TICKS);
  lead.reserveSamples =
    sample > usual + STEADY_TICKS ? RESERVE_SAMPLES : Math.max(0, lead.reserveSamples - 1);
  lead.goal = slowest + neededTicks + (lead.reserveSamples > 0 ? RESERVE_TICKS : 0);
}

/** The client's clock, in ticks and their fraction. */
export function readClock(lead: Lead, nowMs: number): number {
  const gap = lead.goal - lead.offset;
  const elapsed = Math.min(((nowMs - lead.steeredAtMs) * lead.speed) / TICK_MS, STEER_TICKS);
  const speedChange = clamp(gap / STEER_TICKS, -MAX_SPEED_CHANGE, MAX_SPEED_CHANGE);
  lead.offset += Math.abs(gap) > JUMP_TICKS ? gap : speedChange * elapsed;
  lead.steeredAtMs = nowMs;
  return localTicks(lead, nowMs) + lead.offset;
}

/** Each tick of delay comes with a round trip of at least this, so that a LAN has none. */
const DELAY_FROM_MS = [30, 45];

/**
 * A player's own input waits this many ticks, which is as many fewer over which other people must be guessed.
 * Bots need no guessing, so someone who is alone with them does not wait.
 */
export function inputDelayFor(roundTripMs: number, playsWithPeople: boolean): number {
  return playsWithPeople ? DELAY_FROM_MS.filter((leastMs) => roundTripMs >= leastMs).length : 0;
}
