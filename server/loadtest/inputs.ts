// The sending half of a replica, without the world: the same clock, stamps and batching, at a tiny cost.
import { pick, type Random, randomBetween } from '../../shared/engine/math/random.ts';
import { mix, type Rect, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import { toPacket } from '../../shared/engine/net/input-queue.ts';
import { type InputPacket, MAX_PREDICTED_TICKS } from '../../shared/engine/net/protocol.ts';
import { createLead, type Lead, noteArrival, readClock } from '../../shared/engine/net/replica/lead.ts';
import {
  createOutbox,
  type Outbox,
  readInput,
  stampInput,
  takeUnsent,
} from '../../shared/engine/net/replica/outbox.ts';
import { Button, type Input } from '../../shared/engine/world/input.ts';
import { TICK_MS, TICKS_PER_SECOND, TILE_PIXELS } from '../../shared/engine/world/units.ts';
import type { Workload } from './workload.ts';

// A busy person: always running somewhere, jumping, working tools and moving the pointer, in any mode.

/** Called once a frame. */
export type InputScript = () => Input;

type Seconds = readonly [least: number, most: number];

/** Presses one of its chords, holds it, lets go and rests. */
interface ButtonPattern {
  readonly combinations: readonly number[];
  readonly hold: Seconds;
  readonly rest: Seconds;
}

const { Left, Right, Up, Down, Point, Jump, Primary, Secondary, Tertiary } = Button;
const BUTTON_PATTERNS: readonly ButtonPattern[] = [
  {
    combinations: [Left, Right, Left, Right, Up, Down, Left | Up, Right | Up, Point, Point],
    hold: [0.2, 1],
    rest: [0, 0.15],
  },
  { combinations: [Jump], hold: [0.05, 0.3], rest: [0.5, 2] },
  { combinations: [Primary], hold: [0.2, 1], rest: [0.3, 1.2] },
  { combinations: [Secondary, Secondary, Secondary, Tertiary], hold: [0.4, 1.5], rest: [0.5, 2.5] },
];
const AIM_REACH = 14 * TILE_PIXELS;
const AROUND_THE_PLAYER: Rect = { x: -AIM_REACH, y: -AIM_REACH, width: 2 * AIM_REACH, height: 2 * AIM_REACH };
const NEW_AIM_EVERY: Seconds = [0.2, 0.6];
/** How much of the way to its goal the pointer moves in a frame. */
const AIM_EASING = 0.08;

export function createInputScript(
  random: Random,
  mode: Mode,
  map: { width: number; height: number },
): InputScript {
  const area = mode.aimsAtCells
    ? { x: 0, y: 0, width: map.width - 1, height: map.height - 1 }
    : AROUND_THE_PLAYER;
  const anywhere = (): Vec2 =>
    vec(area.x + randomBetween(random, 0, area.width), area.y + randomBetween(random, 0, area.height));
  const framesOf = ([least, most]: Seconds): number => randomBetween(random, least, most) * TICKS_PER_SECOND;
  const presses = BUTTON_PATTERNS.map((pattern) => ({
    pattern,
    held: 0,
    framesLeft: framesOf(pattern.rest),
  }));
  const aim = { at: anywhere(), goal: anywhere(), framesLeft: 0 };

  return () => {
    let buttons = 0;
    for (const state of presses) {
      if (--state.framesLeft <= 0) {
        state.held = state.held ? 0 : pick(random, state.pattern.combinations);
        state.framesLeft = framesOf(state.held ? state.pattern.hold : state.pattern.rest);
      }
      buttons |= state.held;
    }
    if (--aim.framesLeft <= 0) Object.assign(aim, { goal: anywhere(), framesLeft: framesOf(NEW_AIM_EVERY) });
    aim.at = mix(aim.at, aim.goal, AIM_EASING);
    return { buttons, aimX: Math.round(aim.at.x) | 0, aimY: Math.round(aim.at.y) | 0 };
  };
}

const SYNC_EVERY_TICKS = 15;
/** As far ahead of the server as a replica settles. */
const SPARE_TICKS = 3;

export interface InputSender {
  readonly inputScript: InputScript;
  readonly epoch: number;
  readonly lead: Lead;
  readonly leadTicks: number;
  readonly outbox: Outbox;
  /** The clock of the latest snapshot. */
  seen: number;
  syncedAt: number;
}

export function createInputSender(
  inputScript: InputScript,
  { latencyMs, jitterMs }: Workload,
  epoch: number,
  clock: number,
  nowMs = performance.now(),
): InputSender {
  return {
    inputScript,
    epoch,
    lead: createLead(nowMs, clock, latencyMs),
    leadTicks: (latencyMs + jitterMs / 2) / TICK_MS + SPARE_TICKS,
    outbox: createOutbox(),
    seen: clock,
    syncedAt: clock,
  };
}

export function noteSnapshot(sender: InputSender, clock: number, nowMs = performance.now()): void {
  sender.seen = clock;
  if (clock - sender.syncedAt < SYNC_EVERY_TICKS) return;
  sender.syncedAt = clock;
  noteArrival(sender.lead, nowMs, clock, sender.leadTicks);
}

/** Call it once a frame, and send the packet if there is one. */
export function nextPacket(
  { inputScript, epoch, lead, outbox, seen }: InputSender,
  nowMs: number,
): InputPacket | null {
  const clock = Math.min(Math.ceil(readClock(lead, nowMs)), seen + MAX_PREDICTED_TICKS);
  if (clock > 0) {
    readInput(outbox, inputScript());
    stampInput(outbox, clock, 0);
    // Nothing is predicted, so nothing is replayed.
    outbox.unapplied.length = 0;
  }
  const packetClock = Math.max(clock, outbox.stamped.stamp);
  const inputs = takeUnsent(outbox, packetClock, nowMs);
  return inputs && toPacket(epoch, packetClock, seen, inputs);
}
