// Sends each snapshot to everyone in a room, and keeps a slow reader from costing anyone else.
import type { Rect } from '../../shared/engine/math/vec2.ts';
import { pack } from '../../shared/engine/net/codec/msgpack.ts';
import type { InputAck } from '../../shared/engine/net/input-queue.ts';
import { diffFor, keyframeFor, takeSnapshot } from '../../shared/engine/net/snapshot-writer.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import { type Connection, sendBytes, sendMessage } from '../rooms/connection.ts';
import type { Member } from '../rooms/members.ts';
import type { Room } from '../rooms/room.ts';
import { ackOf, createInputBuffer, type InputBuffer } from './inputs.ts';
import type { Match } from './match.ts';

const STALLED_AFTER_TICKS = seconds(3);
/** A keyframe costs far more than the message that asks for one. */
const KEYFRAME_COOLDOWN_MS = 1000;

function streamOf(connection: Connection, { feed, clock }: Match): ClientStream {
  if (connection.stream?.epoch === feed.epoch) return connection.stream;
  connection.stream = {
    epoch: feed.epoch,
    state: 'needs-keyframe',
    sentClock: clock,
    seenClock: clock,
    keyframeAtMs: -Infinity,
    heldChunks: new Set(),
    inputs: createInputBuffer(),
  };
  return connection.stream;
}

function watchedAreas({ mode, world }: Match, { seat }: Member): Rect[] {
  return mode.rules.areasOfInterest?.(world, seat) ?? [];
}

/** The world must not have stepped since the last snapshot. */
export function sendKeyframes({ services, members }: Room, match: Match): void {
  for (const member of members) {
    const stream = member.connection && streamOf(member.connection, match);
    if (!member.connection || stream?.state !== 'needs-keyframe') continue;
    if (services.nowMs() - stream.keyframeAtMs < KEYFRAME_COOLDOWN_MS) continue;
    Object.assign(stream, {
      state: 'live',
      sentClock: match.clock,
      seenClock: match.clock,
      keyframeAtMs: services.nowMs(),
    });
    sendMessage(
      services,
      member.connection,
      keyframeFor(match.feed, stream.heldChunks, watchedAreas(match, member)),
    );
  }
}

function acksOf({ members }: Room, match: Match): InputAck[] {
  const receipts: InputAck[] = [];
  for (const { seat, connection } of members) {
    if (connection && seat !== NOBODY)
      receipts.push(ackOf(streamOf(connection, match).inputs, seat, match.clock));
  }
  return receipts.sort((a, b) => a.id - b.id);
}

function packOwnDiff(
  { services: { meter } }: Room,
  match: Match,
  member: Member,
  stream: ClientStream,
): Uint8Array {
  meter.begin('encoding');
  const bytes = pack(diffFor(match.feed, stream.heldChunks, watchedAreas(match, member)));
  meter.begin('sending');
  return bytes;
}

export function sendSnapshot(room: Room, match: Match): void {
  const { feed, clock } = match;
  const { meter } = room.services;
  meter.begin('encoding');
  takeSnapshot(feed, clock, acksOf(room, match));
  const common = feed.isStreamed ? null : pack(feed.diff);
  let isKeyframeWanted = false;
  meter.begin('sending');
  for (const member of room.members) {
    if (!member.connection) continue;
    const stream = streamOf(member.connection, match);
    isKeyframeWanted ||= stream.state === 'needs-keyframe';
    if (stream.state === 'live' && clock - stream.seenClock > STALLED_AFTER_TICKS) stream.state = 'stalled';
    if (stream.state !== 'live') continue;
    stream.sentClock = clock;
    sendBytes(room.services, member.connection, common ?? packOwnDiff(room, match, member, stream));
  }
  if (isKeyframeWanted) {
    meter.begin('encoding');
    sendKeyframes(room, match);
  }
  meter.begin('other');
}

export function acknowledgeSnapshot(stream: ClientStream, clock: number): void {
  stream.seenClock = Math.max(stream.seenClock, Math.min(clock, stream.sentClock));
  if (stream.state === 'stalled' && stream.seenClock === stream.sentClock) stream.state = 'needs-keyframe';
}

/** What one socket has been sent of a match. */
export interface ClientStream {
  readonly epoch: number;
  /** `stalled`: it has stopped reading, and is sent nothing until it has caught up. */
  state: 'needs-keyframe' | 'live' | 'stalled';
  sentClock: number;
  seenClock: number;
  keyframeAtMs: number;
  readonly heldChunks: Set<number>;
  readonly inputs: InputBuffer;
}
