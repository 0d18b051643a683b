// One player's copy of a match. It uses no DOM, socket or clock: its caller passes in the time.
import { clamp } from '../../math/scalar.ts';
import { NOBODY } from '../../world/entities.ts';
import { type Rules, schemaOf } from '../../world/rules.ts';
import { viewOf } from '../../world/schema.ts';
import type { GameEvent } from '../../world/world.ts';
import { enqueue, toPacket } from '../input-queue.ts';
import { type InputPacket, MAX_PREDICTED_TICKS } from '../protocol.ts';
import { applyDiff, applyRelay, type SnapshotReader } from '../snapshot-reader.ts';
import { createLead, type Lead, noteArrival, readClock } from './lead.ts';
import { createOutbox, type Outbox, stampInput, takeUnsent } from './outbox.ts';
import { correctPoses, fadeCorrections, followPoses, kindLabel, type Poses } from './poses.ts';
import {
  createPrediction,
  forgetOldEvents,
  type PlayedEvents,
  type Prediction,
  predictTick,
  queueEvent,
  rollBack,
} from './prediction.ts';

/** After a longer gap between frames there is no picture left to keep continuous. */
const MAX_FRAME_GAP_MS = 500;
/** The input delay changes this slowly, so that the picture's pace does not visibly change. */
const DELAY_TICKS_PER_MS = 0.002;

export interface Corrections {
  count: number;
  totalTiles: number;
  maxTiles: number;
}

export interface Replica {
  reader: SnapshotReader;
  prediction: Prediction;
  /** They are null until loaded, and stay null if they differ from the server's. Without rules nothing is predicted. */
  rules: Rules | null;
  seat: number;
  /** Set when the match is over, so that the picture rests on the last confirmed tick. */
  isOver: boolean;
  readonly lead: Lead;
  readonly outbox: Outbox;
  readonly poses: Poses;
  readonly playedEvents: PlayedEvents;
  /** The keys are kinds of entity, prefixed with "own " for those that this seat steers. */
  readonly corrections: Record<string, Corrections>;
  /** The picture runs this many ticks behind the clock that stamps inputs. It eases toward `wantedDelay`. */
  inputDelay: number;
  wantedDelay: number;
  /** The last tick that has been given its input. */
  inputClock: number;
  /** The tick that the picture is heading for, and how much of the way there it is. */
  clock: number;
  blend: number;
  needsRollback: boolean;
  lastHeard: number;
  advancedAtMs: number;
}

export function createReplica(reader: SnapshotReader, nowMs: number, roundTripMs: number): Replica {
  return {
    reader,
    prediction: createPrediction(reader.world),
    rules: null,
    seat: NOBODY,
    isOver: false,
    lead: createLead(nowMs, reader.clock, roundTripMs),
    outbox: createOutbox(),
    poses: new Map(),
    playedEvents: { seen: [], unplayed: [] },
    corrections: {},
    inputDelay: 0,
    wantedDelay: 0,
    inputClock: reader.clock,
    clock: reader.clock,
    blend: 1,
    needsRollback: true,
    lastHeard: Number.NaN,
    advancedAtMs: nowMs,
  };
}

/** Takes a new keyframe of the same match, and keeps the clock, the inputs and the picture. */
export function replaceReader(replica: Replica, reader: SnapshotReader): void {
  const { tick } = replica.prediction.world;
  replica.reader = reader;
  replica.prediction = createPrediction(reader.world);
  replica.prediction.world.tick = tick;
  replica.needsRollback = true;
}

export function areServersRules(rules: Rules, { rulesVersion, world }: SnapshotReader): boolean {
  return (
    rules.clientVersion === rulesVersion &&
    JSON.stringify(viewOf(schemaOf(rules))) === JSON.stringify(world.schema)
  );
}

/** Returns false for a desync. The rollback waits for the next frame, so a burst of diffs costs one. */
export function receiveDiff(replica: Replica, diff: unknown, nowMs: number): boolean {
  const { reader, outbox, lead } = replica;
  const isInSync = applyDiff(reader, diff);
  replica.needsRollback = true;
  for (const event of reader.world.events) queueEvent(replica.playedEvents, event);

  const ack = reader.acks.find(({ id }) => id === replica.seat);
  // A spectator has nothing to deliver in time, and so stays level with the snapshots.
  if (replica.seat === NOBODY) noteArrival(lead, nowMs, reader.clock, 1);
  if (ack && ack.heard !== replica.lastHeard) {
    replica.lastHeard = ack.heard;
    const sentAtMs = outbox.sendTimes.get(ack.heard);
    if (sentAtMs !== undefined) noteArrival(lead, sentAtMs, ack.heard - ack.margin);
  }
  while (ack && outbox.unapplied[0]?.stamp <= ack.applied) outbox.unapplied.shift();
  return isInSync;
}

export function receiveRelay(replica: Replica, relay: unknown): void {
  applyRelay(replica.reader, relay);
  replica.needsRollback = true;
}

function predict(replica: Replica, rules: Rules): void {
  predictTick(replica.prediction, rules, replica.seat, replica.reader);
  for (const event of replica.prediction.world.events) {
    const spec = rules.events.find(({ name }) => name === event.name);
    if (spec?.visibility === 'predicted' && !rules.awaited?.includes(spec))
      queueEvent(replica.playedEvents, event);
  }
}

function reconcile(replica: Replica, upTo: number): void {
  const { prediction, rules, corrections } = replica;
  const tick = Math.min(prediction.world.tick, upTo);
  rollBack(prediction, replica.reader.world, replica.outbox.unapplied);
  forgetOldEvents(replica.playedEvents, tick);
  replica.needsRollback = false;
  if (!rules) return;
  while (prediction.world.tick < tick) predict(replica, rules);
  correctPoses(replica.poses, rules.kinds, prediction.world, (kind, pose, tiles) => {
    if (replica.isOver) return;
    const key = kindLabel(kind, pose, replica.seat);
    const { count, totalTiles, maxTiles } = corrections[key] ?? { count: 0, totalTiles: 0, maxTiles: 0 };
    corrections[key] = {
      count: count + 1,
      totalTiles: totalTiles + tiles,
      maxTiles: Math.max(maxTiles, tiles),
    };
  });
}

function stampInputs(replica: Replica, inputClock: number): void {
  const { prediction, outbox, reader, seat } = replica;
  // What is pressed during a countdown must not pile up for the first tick.
  if (inputClock < reader.world.tick || seat === NOBODY) outbox.waiting = [];
  const from = Math.max(replica.inputClock, prediction.world.tick);
  for (let tick = from + 1; tick <= inputClock && seat !== NOBODY; tick++) {
    const input = stampInput(outbox, tick, inputClock - tick);
    if (input) enqueue(prediction.queue, input);
  }
  replica.inputClock = inputClock;
}

function runUpTo(replica: Replica, clock: number): void {
  const { prediction, rules } = replica;
  while (rules && prediction.world.tick < clock) {
    predict(replica, rules);
    followPoses(replica.poses, rules.kinds, prediction.world);
  }
}

/** Brings the prediction up to the present. Call it once a frame, and send the packet if there is one. */
export function advance(replica: Replica, nowMs: number): InputPacket | null {
  const { reader, outbox } = replica;
  const horizon = reader.clock + (replica.isOver ? 0 : MAX_PREDICTED_TICKS);
  const elapsedMs = nowMs - replica.advancedAtMs;
  const maxChange = elapsedMs * DELAY_TICKS_PER_MS;
  replica.inputDelay += clamp(replica.wantedDelay - replica.inputDelay, -maxChange, maxChange);
  const inputTime = clamp(readClock(replica.lead, nowMs), reader.clock, horizon);
  const time = Math.max(inputTime - replica.inputDelay, reader.clock);
  const clock = Math.ceil(time);
  if (elapsedMs > MAX_FRAME_GAP_MS) replica.poses.clear();

  if (replica.needsRollback) reconcile(replica, clock);
  stampInputs(replica, Math.ceil(inputTime));
  runUpTo(replica, clock);
  fadeCorrections(replica.poses, elapsedMs, replica.seat);
  replica.clock = clock;
  replica.blend = clamp(time - replica.prediction.world.tick + 1, 0, 1);
  replica.advancedAtMs = nowMs;
  if (replica.isOver) return null;

  // The clock can step back, but a packet's clock must not be earlier than the inputs in it.
  const packetClock = Math.max(replica.inputClock, outbox.stamped.stamp);
  const inputs = takeUnsent(outbox, packetClock, nowMs);
  return inputs && toPacket(reader.epoch, packetClock, reader.clock, inputs);
}

export function takeEvents({ playedEvents }: Replica): GameEvent[] {
  return playedEvents.unplayed.splice(0);
}
