// A player's inputs on their way: read from a device, stamped with a tick, sent, and at last acknowledged.
import { Button, type Input, NO_INPUT, type StampedInput, sameInput } from '../../world/input.ts';

const MAX_WAITING = 32;
const MAX_UNAPPLIED = 512;
/** An aim that steers is taken every tick, and sent 30 times a second. */
const BATCH_TICKS = 2;
/** Any other aim is taken only this often, and with every change of button, so a shot goes exactly where it is aimed. */
const AIM_TICKS = 4;
/** The protocol promises a packet every 250 ms, and this leaves time for a slow frame. */
const HEARTBEAT_MS = 200;
/** A spectator's packets only acknowledge snapshots, for which the server waits 3 s. */
const SPECTATOR_HEARTBEAT_MS = 1000;
const MAX_SEND_TIMES = 256;

/** No real input equals it, so the next is always sent, whatever the seat held before. */
const UNKNOWN: Input = { ...NO_INPUT, buttons: -1 };

export interface Outbox {
  latest: Input;
  /** These have been read but not yet given a tick. A tap shorter than a tick is two entries here. */
  waiting: Input[];
  stamped: StampedInput;
  unsent: StampedInput[];
  /** Whether they hold an input that must not wait for a batch. */
  isUrgent: boolean;
  /** What the prediction replays on top of the confirmed world. */
  unapplied: StampedInput[];
  sentClock: number;
  sentAtMs: number;
  /** For each clock value, the time at which the first packet with it was sent. */
  readonly sendTimes: Map<number, number>;
}

export function createOutbox(): Outbox {
  return {
    latest: NO_INPUT,
    waiting: [],
    stamped: { ...UNKNOWN, stamp: -Infinity },
    unsent: [],
    isUrgent: false,
    unapplied: [],
    sentClock: -Infinity,
    sentAtMs: -Infinity,
    sendTimes: new Map(),
  };
}

/** Call it when the player's seat changes. The new one knows nothing of their earlier inputs. */
export function restartOutbox(outbox: Outbox): void {
  Object.assign(outbox, { stamped: { ...UNKNOWN, stamp: outbox.stamped.stamp }, unsent: [], unapplied: [] });
}

export function readInput(outbox: Outbox, input: Input): void {
  if (sameInput(input, outbox.latest)) return;
  const { waiting } = outbox;
  if (waiting[waiting.length - 1]?.buttons === input.buttons || waiting.length >= MAX_WAITING) waiting.pop();
  waiting.push(input);
  outbox.latest = input;
}

/**
 * Gives a new tick its input. When one frame covers several ticks, inputs take the last of them,
 * since the first would reach the server late.
 */
export function stampInput(outbox: Outbox, tick: number, ticksLeftInFrame: number): StampedInput | undefined {
  if (tick <= outbox.stamped.stamp || ticksLeftInFrame >= Math.max(1, outbox.waiting.length))
    return undefined;
  const input = outbox.waiting.shift() ?? outbox.latest;
  if (sameInput(input, outbox.stamped)) return undefined;
  const isAimAlone = input.buttons === outbox.stamped.buttons;
  const steers = (input.buttons & Button.Point) !== 0;
  if (isAimAlone && !steers && tick - outbox.stamped.stamp < AIM_TICKS) return undefined;
  outbox.isUrgent ||= !isAimAlone || !steers;
  outbox.stamped = { buttons: input.buttons, aimX: input.aimX, aimY: input.aimY, stamp: tick };
  outbox.unsent.push(outbox.stamped);
  if (outbox.unapplied.push(outbox.stamped) > MAX_UNAPPLIED) outbox.unapplied.shift();
  return outbox.stamped;
}

/** The inputs to send now (none, for a heartbeat), or null if no packet is due. */
export function takeUnsent(
  outbox: Outbox,
  clock: number,
  nowMs: number,
  isSeated = true,
): StampedInput[] | null {
  const isBatchDue = outbox.unsent.length > 0 && clock - outbox.sentClock >= BATCH_TICKS;
  const heartbeatMs = isSeated ? HEARTBEAT_MS : SPECTATOR_HEARTBEAT_MS;
  if (!outbox.isUrgent && !isBatchDue && nowMs - outbox.sentAtMs < heartbeatMs) return null;
  const { unsent } = outbox;
  outbox.unsent = [];
  outbox.isUrgent = false;
  outbox.sentClock = clock;
  outbox.sentAtMs = nowMs;
  return unsent;
}

/** Call it for each packet, so that the server's report of its arrival can steer the lead. */
export function noteSendTime({ sendTimes, sentClock, sentAtMs }: Outbox): void {
  if (!sendTimes.has(sentClock)) sendTimes.set(sentClock, sentAtMs);
  if (sendTimes.size > MAX_SEND_TIMES) sendTimes.delete(sendTimes.keys().next().value as number);
}
