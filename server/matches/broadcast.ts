// Sends each snapshot to everyone in a match, and keeps a slow reader from costing anyone else.

import type { Rect } from '../../shared/engine/math/vec2.ts';
import { pack } from '../../shared/engine/net/codec/msgpack.ts';
import type { InputAck } from '../../shared/engine/net/input-queue.ts';
import type { InputPacket } from '../../shared/engine/net/protocol.ts';
import { hasUnsentTurn, relayInput } from '../../shared/engine/net/relay.ts';
import {
  diffFor,
  keyframeFor,
  takeNewInputs,
  takeSnapshot,
} from '../../shared/engine/net/snapshot-writer.ts';
import { find, NOBODY, SEAT } from '../../shared/engine/world/entities.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import type { Controller } from './controllers.ts';
import { acceptPacket, ackOf, createInputBuffer, type InputBuffer } from './inputs.ts';
import type { Match, MatchPlayer } from './match.ts';

const STALLED_AFTER_TICKS = seconds(3);
/** A keyframe costs far more than the message that asks for one. */
const KEYFRAME_COOLDOWN_MS = 1000;
/** Below this round trip, the picture is true enough without further packets. */
const URGENT_FROM_MS = 100;

/** What one socket has been sent of a match, and the inputs that it has sent back. */
interface ClientStream {
  readonly epoch: number;
  /** A stalled client has stopped reading, and is sent nothing until it has caught up. */
  state: 'needs-keyframe' | 'live' | 'stalled';
  sentClock: number;
  seenClock: number;
  keyframeAtMs: number;
  readonly heldChunks: Set<number>;
  /** By the number of the local player. */
  readonly inputs: InputBuffer[];
}

/** A connection, as far as a match knows it. */
export interface Viewer {
  stream: ClientStream | null;
  /** A controller is sent no world, and so never has a stream. */
  controller: Controller | null;
  readonly ping: { readonly roundTripMs: number };
}

function streamOf(viewer: Viewer, { epoch, clock }: Match): ClientStream {
  if (viewer.stream?.epoch === epoch) return viewer.stream;
  viewer.stream = {
    epoch,
    state: 'needs-keyframe',
    sentClock: clock,
    seenClock: clock,
    keyframeAtMs: -Infinity,
    heldChunks: new Set(),
    inputs: [createInputBuffer()],
  };
  return viewer.stream;
}

function inputsOf({ inputs }: ClientStream, local: number): InputBuffer {
  while (inputs.length <= local) inputs.push(createInputBuffer());
  return inputs[local];
}

/** A socket is sent the surroundings of all who play on its screen, or else of the seat that it follows. */
function areasOf({ owner, mode, world }: Match, { connection, followed, role }: MatchPlayer): Rect[] {
  const isShown = (each: MatchPlayer): boolean =>
    each.connection === connection || (role === 'bigScreen' && each.role === 'controller');
  const seats = owner.members.flatMap((each) => (isShown(each) && each.seat !== NOBODY ? each.seat : []));
  if (seats.length === 0) seats.push(find(world, SEAT, followed) ? followed : NOBODY);
  return seats.flatMap((seat) => mode.rules.areasOfInterest?.(world, seat) ?? []);
}

/** The world must not have stepped since the last snapshot. */
export function sendKeyframes(match: Match): void {
  const { owner, writer, clock } = match;
  for (const player of owner.members) {
    const { connection } = player;
    if (!connection || connection.controller || player.local > 0) continue;
    const stream = streamOf(connection, match);
    if (stream.state !== 'needs-keyframe') continue;
    const nowMs = owner.services.nowMs();
    if (nowMs - stream.keyframeAtMs < KEYFRAME_COOLDOWN_MS) continue;
    Object.assign(stream, { state: 'live', sentClock: clock, seenClock: clock, keyframeAtMs: nowMs });
    match.send(connection, pack(keyframeFor(writer, stream.heldChunks, areasOf(match, player))));
  }
}

function acksOf(match: Match): InputAck[] {
  const acks: InputAck[] = [];
  for (const { seat, connection, local } of match.owner.members) {
    if (connection && !connection.controller && seat !== NOBODY)
      acks.push(ackOf(inputsOf(streamOf(connection, match), local), seat, match.clock));
  }
  return acks.sort((a, b) => a.id - b.id);
}

function packOwnDiff(match: Match, player: MatchPlayer, stream: ClientStream): Uint8Array {
  const { meter } = match.owner.services;
  meter.begin('encoding');
  const bytes = pack(diffFor(match.writer, stream.heldChunks, areasOf(match, player)));
  meter.begin('sending');
  return bytes;
}

export function sendSnapshot(match: Match): void {
  const { owner, writer, clock } = match;
  const { meter } = owner.services;
  meter.begin('encoding');
  takeSnapshot(writer, clock, acksOf(match));
  const common = writer.isStreamed ? null : pack(writer.diff);
  let isKeyframeWanted = false;
  meter.begin('sending');
  for (const player of owner.members) {
    const { connection } = player;
    if (!connection || connection.controller || player.local > 0) continue;
    const stream = streamOf(connection, match);
    isKeyframeWanted ||= stream.state === 'needs-keyframe';
    if (stream.state === 'live' && clock - stream.seenClock > STALLED_AFTER_TICKS) stream.state = 'stalled';
    if (stream.state !== 'live') continue;
    stream.sentClock = clock;
    match.send(connection, common ?? packOwnDiff(match, player, stream));
  }
  if (isKeyframeWanted) {
    meter.begin('encoding');
    sendKeyframes(match);
  }
  meter.begin('other');
}

/** Where people play each other and one has a slow link, a change of course does not wait for the next snapshot. */
export function sendUrgentInputs(match: Match): void {
  const { owner, writer } = match;
  let first: Viewer | undefined;
  let hasRivals = false;
  let slowestMs = 0;
  for (const { connection, seat } of owner.members) {
    if (!connection || seat === NOBODY) continue;
    first ??= connection;
    hasRivals ||= connection !== first;
    slowestMs = Math.max(slowestMs, connection.ping.roundTripMs);
  }
  if (hasRivals && slowestMs >= URGENT_FROM_MS && hasUnsentTurn(writer.relay)) sendNewInputs(match);
}

/** Relays the queued inputs now, in a packet of their own. */
export function sendNewInputs(match: Match): void {
  const { owner, writer, clock, epoch } = match;
  const packet = takeNewInputs(writer, clock);
  if (!packet) return;
  const bytes = pack(packet);
  for (const { connection, local } of owner.members)
    if (local === 0 && connection?.stream?.epoch === epoch && connection.stream.state === 'live')
      match.send(connection, bytes);
}

/** A packet acknowledges a snapshot, and carries the inputs of a seated player. Throws Malformed. */
export function receivePacket(
  match: Match,
  { connection, seat, local }: MatchPlayer,
  packet: InputPacket,
): void {
  const stream = connection?.stream;
  // A packet for an earlier match may still be on its way.
  if (stream?.epoch !== match.epoch || packet[1] !== stream.epoch) return;
  stream.seenClock = Math.max(stream.seenClock, Math.min(packet[3], stream.sentClock));
  if (stream.state === 'stalled' && stream.seenClock === stream.sentClock) stream.state = 'needs-keyframe';
  if (seat !== NOBODY)
    acceptPacket(inputsOf(stream, local), packet, match.clock, (input) =>
      relayInput(match.writer.relay, seat, input),
    );
}

export function healDesync(match: Match, { stream }: Viewer): void {
  if (stream?.state !== 'live') return;
  const { meter, log } = match.owner.services;
  stream.state = 'needs-keyframe';
  meter.desync();
  log.warn({ mode: match.mode.rules.name, tick: match.world.tick }, 'A client reported a desync');
}
