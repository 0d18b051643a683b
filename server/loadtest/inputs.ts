// The inputs of a simulated player, and how a client without a replica sends them.
import type { Size } from '../../shared/engine/maps/map.ts';
import { pick, type Random, randomBetween } from '../../shared/engine/math/random.ts';
import { type Rect, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import { toPacket } from '../../shared/engine/net/input-queue.ts';
import { type InputPacket, MAX_PREDICTED_TICKS } from '../../shared/engine/net/protocol.ts';
import { createLead, NEEDED_TICKS, noteArrival, readClock } from '../../shared/engine/net/replica/lead.ts';
import { createOutbox, readInput, stampInput, takeUnsent } from '../../shared/engine/net/replica/outbox.ts';
import { Button, type Input } from '../../shared/engine/world/input.ts';
import { TICK_MS, TICKS_PER_SECOND, TILE_PIXELS } from '../../shared/engine/world/units.ts';
import type { ClientContext } from './client-pool.ts';

/** Returns the next frame's input. */
export type InputScript = () => Input;

type Seconds = readonly [least: number, most: number];

/** One combination of buttons at a time is pressed, held and released, and then there is a rest. */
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

/** Plays any mode like a busy person, who is always running, jumping, using tools and moving the pointer. */
export function createInputScript(random: Random, mode: Mode, map: Size): InputScript {
  const area = mode.aimsAtCells
    ? { x: 0, y: 0, width: map.width - 1, height: map.height - 1 }
    : AROUND_THE_PLAYER;
  const anywhere = (): Vec2 =>
    vec(area.x + randomBetween(random, 0, area.width), area.y + randomBetween(random, 0, area.height));
  const framesOf = ([least, most]: Seconds): number =>
    Math.max(1, Math.ceil(randomBetween(random, least, most) * TICKS_PER_SECOND));
  const presses = BUTTON_PATTERNS.map((pattern) => ({ pattern, held: 0, until: framesOf(pattern.rest) }));
  let { x, y } = anywhere();
  let goal = anywhere();
  let [frame, goalUntil, nextChange, buttons] = [0, 0, 0, 0];

  function change(): void {
    for (const press of presses) {
      if (frame < press.until) continue;
      const { combinations, hold, rest } = press.pattern;
      press.held = press.held ? 0 : pick(random, combinations);
      press.until = frame + framesOf(press.held ? hold : rest);
    }
    if (frame >= goalUntil) {
      goal = anywhere();
      goalUntil = frame + framesOf(NEW_AIM_EVERY);
    }
    buttons = presses.reduce((all, { held }) => all | held, 0);
    nextChange = presses.reduce((soonest, { until }) => Math.min(soonest, until), goalUntil);
  }

  return () => {
    if (++frame >= nextChange) change();
    x += (goal.x - x) * AIM_EASING;
    y += (goal.y - y) * AIM_EASING;
    return { buttons, aimX: Math.round(x) | 0, aimY: Math.round(y) | 0 };
  };
}

const SYNC_EVERY_TICKS = 15;

/** The sending half of a replica. It has the same clock, stamps and batching, but no world, and so costs little. */
export interface InputSender {
  readonly epoch: number;
  /** The clock of the latest snapshot. */
  seen: number;
  noteSnapshot(clock: number, nowMs?: number): void;
  /** Call it once a frame, and send the packet if there is one. */
  nextPacket(nowMs: number): InputPacket | null;
}

export function createInputSender(
  { workload: { latencyMs, jitterMs }, mode, random }: ClientContext,
  map: Size,
  epoch: number,
  startClock: number,
  startMs = performance.now(),
): InputSender {
  const nextInput = createInputScript(random, mode, map);
  const lead = createLead(startMs, startClock, latencyMs);
  const outbox = createOutbox();
  let syncedAt = startClock;
  return {
    epoch,
    seen: startClock,
    noteSnapshot(clock, nowMs) {
      this.seen = clock;
      if (clock - syncedAt < SYNC_EVERY_TICKS) return;
      syncedAt = clock;
      noteArrival(
        lead,
        nowMs ?? performance.now(),
        clock,
        (latencyMs + jitterMs / 2) / TICK_MS + NEEDED_TICKS,
      );
    },
    nextPacket(nowMs) {
      const clock = Math.min(Math.ceil(readClock(lead, nowMs)), this.seen + MAX_PREDICTED_TICKS);
      if (clock > 0) {
        readInput(outbox, nextInput());
        // Nothing is predicted, so no input has to be kept for a rollback.
        if (stampInput(outbox, clock, 0)) outbox.unapplied.pop();
      }
      const packetClock = Math.max(clock, outbox.stamped.stamp);
      const inputs = takeUnsent(outbox, packetClock, nowMs);
      return inputs && toPacket(epoch, packetClock, this.seen, inputs);
    },
  };
}
