// How fast a match on another thread is asked to tick. One that cannot keep up is given a steady, slower speed, which
// its clients can follow. Left to run flat out, its clock would lurch with every costly tick.
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { TICK_MS, TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { MAX_CATCH_UP_TICKS } from '../scheduler.ts';

/** The speed is a whole number of these steps, so that it seldom changes. */
const STEPS = 20;
/** Shares of the thread's time. A new speed aims at the first, and leaves the rest for catching up. */
const AIMED_LOAD = 0.85;
const SPEED_UP_BELOW = 0.7;
const FULL_SPEED_BELOW = 0.9;

export interface Pace {
  steps: number;
  /** A tick is due whenever this reaches STEPS. */
  credit: number;
  /** The ticks that have been ordered and not yet reported. */
  pending: number;
  pendingSinceMs: number;
  /** What has happened since the speed was last judged. */
  window: { frames: number; ticks: number; waitedMs: number; hasCaughtUp: boolean };
}

const emptyWindow = (): Pace['window'] => ({ frames: 0, ticks: 0, waitedMs: 0, hasCaughtUp: false });

export function createPace(): Pace {
  return { steps: STEPS, credit: 0, pending: 0, pendingSinceMs: 0, window: emptyWindow() };
}

/** Returns the share of 60 Hz at which the match runs. */
export const speedOf = ({ steps }: Pace): number => steps / STEPS;

/** It halves or doubles at most, so that one stall does not bring the world to a crawl. */
function judgedSteps({ steps, window: { frames, ticks, waitedMs, hasCaughtUp } }: Pace): number {
  const load = waitedMs / (frames * TICK_MS);
  const loadAtFullSpeed = waitedMs / (ticks * TICK_MS);
  const aimed = Math.floor((STEPS * AIMED_LOAD) / loadAtFullSpeed);
  if (!hasCaughtUp) return clamp(aimed, Math.ceil(steps / 2), steps);
  const wanted = loadAtFullSpeed < FULL_SPEED_BELOW ? STEPS : load < SPEED_UP_BELOW ? aimed : steps;
  return clamp(wanted, steps, Math.min(STEPS, 2 * steps));
}

/** The time counts from the order to the report, so it includes any in which the thread was given no core. */
function countWait(pace: Pace, nowMs: number): void {
  if (pace.pending > 0) pace.window.waitedMs += nowMs - pace.pendingSinceMs;
  else pace.window.hasCaughtUp = true;
  pace.pendingSinceMs = nowMs;
}

/** Call it once a frame. Returns whether to order a tick. Time that the thread is too far behind for is given up. */
export function takeTick(pace: Pace, nowMs: number): boolean {
  countWait(pace, nowMs);
  if (pace.window.frames >= TICKS_PER_SECOND) {
    pace.steps = judgedSteps(pace);
    pace.window = emptyWindow();
  }
  pace.window.frames++;
  pace.credit += pace.steps;
  if (pace.credit < STEPS) return false;
  pace.credit -= STEPS;
  if (pace.pending >= MAX_CATCH_UP_TICKS) return false;
  pace.pending++;
  return true;
}

/** Call it for each tick that has been reported. */
export function noteTickDone(pace: Pace, nowMs: number): void {
  countWait(pace, nowMs);
  pace.pending--;
  pace.window.ticks++;
}
