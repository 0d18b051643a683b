// One client's copy of a match. It uses no DOM, socket or clock: its caller passes in the time.
import { clamp } from '../../math/scalar.ts';
import { NOBODY } from '../../world/entities.ts';
import { type Rules, schemaOf } from '../../world/rules.ts';
import { viewOf } from '../../world/schema.ts';
import type { GameEvent } from '../../world/world.ts';
import { createInputQueue, enqueue, type InputQueue, toPacket } from '../input-queue.ts';
import { type InputPacket, LOCAL_INPUT, type LocalInputPacket, MAX_PREDICTED_TICKS } from '../protocol.ts';
import { applyDiff, applyRelay, type SnapshotReader } from '../snapshot-reader.ts';
import { createLead, type Lead, noteArrival, readClock } from './lead.ts';
import { createOutbox, noteSendTime, type Outbox, restartOutbox, stampInput, takeUnsent } from './outbox.ts';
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

/** A local player's part of a replica. */
export interface OwnSeat {
  /** NOBODY while they watch, or while a bot stands in. */
  seat: number;
  readonly outbox: Outbox;
  /** The inputs that the predicted world has yet to take. */
  queue: InputQueue;
}

export interface Replica {
  reader: SnapshotReader;
  prediction: Prediction;
  /** They are null until loaded, and stay null if they differ from the server's. Without rules nothing is predicted. */
  rules: Rules | null;
  /** By the number of the local player. */
  readonly own: OwnSeat[];
  /** Set when the match is over, so that the picture rests on the last confirmed tick. */
  isOver: boolean;
  readonly lead: Lead;
  readonly poses: Poses;
  readonly playedEvents: PlayedEvents;
  /** The keys are kinds of entity, prefixed with "own " for those that a local player steers. */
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

const createOwnSeat = (): OwnSeat => ({ seat: NOBODY, outbox: createOutbox(), queue: createInputQueue() });
const isSeated = ({ seat }: OwnSeat): boolean => seat !== NOBODY;

export function createReplica(reader: SnapshotReader, nowMs: number, roundTripMs: number): Replica {
  return {
    reader,
    prediction: createPrediction(reader.world),
    rules: null,
    own: [createOwnSeat()],
    isOver: false,
    lead: createLead(nowMs, reader.clock, roundTripMs),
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

export function ownSeatOf({ own }: Replica, local: number): OwnSeat {
  while (own.length <= local) own.push(createOwnSeat());
  return own[local];
}

export function setSeat(replica: Replica, local: number, seat: number): void {
  const own = ownSeatOf(replica, local);
  if (own.seat === seat) return;
  own.seat = seat;
  restartOutbox(own.outbox);
  replica.needsRollback = true;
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

/** All local players share a link, so the packets of the first who has a seat set the lead. */
function updateLead(replica: Replica, nowMs: number): void {
  const { reader, lead } = replica;
  const own = replica.own.find(isSeated);
  // A spectator has nothing to deliver in time, and so stays level with the snapshots.
  if (!own) noteArrival(lead, nowMs, reader.clock, 1);
  const ack = own && reader.acks.find(({ id }) => id === own.seat);
  if (!ack || ack.heard === replica.lastHeard) return;
  replica.lastHeard = ack.heard;
  const sentAtMs = own.outbox.sendTimes.get(ack.heard);
  if (sentAtMs !== undefined) noteArrival(lead, sentAtMs, ack.heard - ack.margin);
}

/** Returns false for a desync. The rollback waits for the next frame, so a burst of diffs costs one. */
export function receiveDiff(replica: Replica, diff: unknown, nowMs: number): boolean {
  const { reader } = replica;
  const isInSync = applyDiff(reader, diff);
  replica.needsRollback = true;
  for (const event of reader.world.events) queueEvent(replica.playedEvents, event);
  updateLead(replica, nowMs);
  for (const { seat, outbox } of replica.own) {
    const ack = reader.acks.find(({ id }) => id === seat);
    while (ack && outbox.unapplied[0]?.stamp <= ack.applied) outbox.unapplied.shift();
  }
  return isInSync;
}

export function receiveRelay(replica: Replica, relay: unknown): void {
  applyRelay(replica.reader, relay);
  replica.needsRollback = true;
}

function predict(replica: Replica, rules: Rules): void {
  predictTick(replica.prediction, rules, replica.own, replica.reader);
  for (const event of replica.prediction.world.events) {
    const spec = rules.events.find(({ name }) => name === event.name);
    if (spec?.visibility === 'predicted' && !rules.awaited?.includes(spec))
      queueEvent(replica.playedEvents, event);
  }
}

function reconcile(replica: Replica, upTo: number): void {
  const { prediction, rules, corrections } = replica;
  const tick = Math.min(prediction.world.tick, upTo);
  rollBack(prediction, replica.reader.world);
  for (const own of replica.own) {
    own.queue = createInputQueue();
    for (const input of own.outbox.unapplied) enqueue(own.queue, input);
  }
  forgetOldEvents(replica.playedEvents, tick);
  replica.needsRollback = false;
  if (!rules) return;
  while (prediction.world.tick < tick) predict(replica, rules);
  correctPoses(replica.poses, rules.kinds, prediction.world, (kind, pose, tiles) => {
    if (replica.isOver) return;
    const key = kindLabel(kind, pose, replica.own);
    const { count, totalTiles, maxTiles } = corrections[key] ?? { count: 0, totalTiles: 0, maxTiles: 0 };
    corrections[key] = {
      count: count + 1,
      totalTiles: totalTiles + tiles,
      maxTiles: Math.max(maxTiles, tiles),
    };
  });
}

function stampInputs(replica: Replica, inputClock: number): void {
  const { prediction, reader } = replica;
  const from = Math.max(replica.inputClock, prediction.world.tick);
  for (const { seat, outbox, queue } of replica.own) {
    // What is pressed during a countdown must not pile up for the first tick.
    if (inputClock < reader.world.tick || seat === NOBODY) outbox.waiting = [];
    for (let tick = from + 1; tick <= inputClock && seat !== NOBODY; tick++) {
      const input = stampInput(outbox, tick, inputClock - tick);
      if (input) enqueue(queue, input);
    }
  }
  replica.inputClock = inputClock;
}

/** The first player's packets acknowledge the snapshots, so they are sent even from a spectator. */
function takePackets(
  { own, reader, inputClock }: Replica,
  nowMs: number,
): (InputPacket | LocalInputPacket)[] {
  const packets: (InputPacket | LocalInputPacket)[] = [];
  own.forEach(({ seat, outbox }, local) => {
    // The clock can step back, but a packet's clock must not be earlier than the inputs in it.
    const clock = Math.max(inputClock, outbox.stamped.stamp);
    const inputs = (local === 0 || seat !== NOBODY) && takeUnsent(outbox, clock, nowMs, seat !== NOBODY);
    if (!inputs) return;
    noteSendTime(outbox);
    const packet = toPacket(reader.epoch, clock, reader.clock, inputs);
    packets.push(local === 0 ? packet : [LOCAL_INPUT, local, packet]);
  });
  return packets;
}

function runUpTo(replica: Replica, clock: number): void {
  const { prediction, rules } = replica;
  while (rules && prediction.world.tick < clock) {
    predict(replica, rules);
    followPoses(replica.poses, rules.kinds, prediction.world);
  }
}

/** Brings the prediction up to the present. Call it once a frame, and send the packets that it returns. */
export function advance(replica: Replica, nowMs: number): (InputPacket | LocalInputPacket)[] {
  const { reader } = replica;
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
  fadeCorrections(replica.poses, elapsedMs, replica.own);
  replica.clock = clock;
  replica.blend = clamp(time - replica.prediction.world.tick + 1, 0, 1);
  replica.advancedAtMs = nowMs;
  return replica.isOver ? [] : takePackets(replica, nowMs);
}

export function takeEvents({ playedEvents }: Replica): GameEvent[] {
  return playedEvents.unplayed.splice(0);
}
