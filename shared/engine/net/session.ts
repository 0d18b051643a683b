// A client's connection to a room: the hello, reconnecting, and updating the replica. The page, `connect`,
// the load tester and the tests all use it, each with its own transport and clock.

import { NOBODY } from '../world/entities.ts';
import { NO_INPUT } from '../world/input.ts';
import type { Rules } from '../world/rules.ts';
import { Malformed } from './codec/bytes.ts';
import { pack, unpack } from './codec/msgpack.ts';
import {
  createLocalPlayer,
  type LocalPlayers,
  rejoinRequests,
  seatLocalPlayers,
  setInput,
} from './local-players.ts';
import {
  type ClientRequest,
  type ControllerPacket,
  DIFF,
  type Goodbye,
  type Hello,
  type InputPacket,
  type LocalInputPacket,
  PROTOCOL_VERSION,
  RELAY,
  type ServerMessage,
} from './protocol.ts';
import { setSpeed } from './replica/lead.ts';
import {
  advance,
  areServersRules,
  createReplica,
  type Replica,
  receiveDiff,
  receiveRelay,
  replaceReader,
} from './replica/replica.ts';
import { createRoute, learnRoute, leaveAddress, type Route, takeAddress } from './route.ts';
import { createSnapshotReader } from './snapshot-reader.ts';

export { seatOf, setInput } from './local-players.ts';

const SILENCE_MS = 5000;
/** With a poll's delay on top, a blocked socket is reported within 5 s. */
const BLOCKED_MS = 4000;
const RETRY_DELAYS_MS = [0, 250, 500, 1000, 2000];
/** While a node answers that the room is moving it is about to be back, so the delays stop growing here. */
const FAILURES_WHILE_MOVING = 2;
/** A hidden tab gets no frames, so arriving messages drive it at this pace. */
const UNDRAWN_FRAME_MS = 100;
const RECENT_PINGS = 5;

export interface Transport {
  send(bytes: Uint8Array): void;
  close(): void;
}

export interface TransportEvents {
  open(): void;
  message(bytes: Uint8Array): void;
  close(): void;
}

export interface SessionOptions extends Omit<Hello, 'type' | 'protocol'> {
  /** Opens a socket to a node, or to the home address if `address` is empty. It must not report events during the call. */
  connect(events: TransportEvents, address: string): Transport;
  nowMs(): number;
  /** It is called every frame until it returns rules, so they can load lazily. */
  rulesFor(mode: string): Rules | undefined;
  onMessage?(message: ServerMessage): void;
  onStatus?(status: SessionStatus): void;
}

/** `blocked` means that no socket has ever opened. The session keeps trying. */
export type SessionStatus = 'connecting' | 'blocked' | 'open' | 'reconnecting' | 'ended';

export interface Session extends LocalPlayers {
  readonly options: SessionOptions;
  status: SessionStatus;
  goodbye: Goodbye | null;
  token: string | undefined;
  /** The server runs other rules than ours. Play goes on without prediction; a page should reload. */
  isOutdated: boolean;
  roundTripMs: number;
  /** The input delay goes by the quickest of these, so that one slow ping on a LAN does not bring it on. */
  recentRoundTripsMs: number[];
  readonly totals: Record<
    'bytesIn' | 'bytesOut' | 'packetsOut' | 'keyframes' | 'diffs' | 'desyncs' | 'drops',
    number
  >;
  transport: Transport | null;
  readonly route: Route;
  /** It is `none` until this socket's first keyframe, and `broken` from a desync until the next keyframe. */
  stream: 'none' | 'live' | 'broken';
  readonly startedAtMs: number;
  heardAtMs: number;
  retryAtMs: number;
  failures: number;
}

function setStatus(session: Session, status: SessionStatus): void {
  if (session.status === status) return;
  session.status = status;
  session.options.onStatus?.(status);
}

function transmit(
  session: Session,
  message: Hello | ClientRequest | InputPacket | LocalInputPacket | ControllerPacket,
): void {
  const bytes = pack(message);
  session.totals.bytesOut += bytes.length;
  session.totals.packetsOut++;
  session.transport?.send(bytes);
}

/** Returns false if there is no connection to send it on. */
export function sendRequest(session: Session, request: ClientRequest | ControllerPacket): boolean {
  if (session.status === 'open') transmit(session, request);
  return session.status === 'open';
}

function disconnect(session: Session): void {
  const { transport } = session;
  session.transport = null;
  session.stream = 'none';
  transport?.close();
}

function retryLater(session: Session): void {
  disconnect(session);
  session.retryAtMs = session.options.nowMs();
  if (leaveAddress(session.route)) dial(session);
  else session.retryAtMs += RETRY_DELAYS_MS[Math.min(session.failures++, RETRY_DELAYS_MS.length - 1)];
  if (session.status !== 'open') return;
  session.totals.drops++;
  setStatus(session, 'reconnecting');
}

function takeKeyframe(session: Session, keyframe: unknown, nowMs: number): void {
  const reader = createSnapshotReader(keyframe);
  if (session.stream !== 'none' && session.replica?.reader.epoch === reader.epoch)
    replaceReader(session.replica, reader);
  else session.replica = createReplica(reader, nowMs, session.roundTripMs);
  for (const [local, player] of session.locals.entries()) if (player) setInput(session, player.input, local);
  session.stream = 'live';
  session.totals.keyframes++;
}

function noteRoundTrip(session: Session, roundTripMs: number): void {
  session.roundTripMs = roundTripMs;
  session.recentRoundTripsMs = [...session.recentRoundTripsMs, roundTripMs].slice(-RECENT_PINGS);
}

function takeServerMessage(session: Session, message: ServerMessage, nowMs: number): void {
  learnRoute(session.route, message);
  if (message.type === 'keyframe') takeKeyframe(session, message, nowMs);
  if (message.type === 'room') session.room = message;
  if (message.type === 'room' && message.phase === 'lobby') session.replica = null;
  if (message.type === 'ping') {
    if (message.roundTripMs) noteRoundTrip(session, message.roundTripMs);
    transmit(session, { type: 'pong', id: message.id });
  }
  if (message.type === 'welcome') {
    session.member = message.member;
    session.token = message.token;
    noteRoundTrip(session, nowMs - session.heardAtMs);
    session.failures = 0;
    setStatus(session, 'open');
    for (const request of rejoinRequests(session)) transmit(session, request);
  }
  if (message.type === 'localRemoved' && message.local > 0) session.locals[message.local] = undefined;
  if (message.type === 'bye') {
    session.goodbye = message;
    if (message.reason === 'moved') session.failures = Math.min(session.failures, FAILURES_WHILE_MOVING);
    if (message.retry) retryLater(session);
    else endSession(session);
  }
  session.options.onMessage?.(message);
}

/** Returns false if the stream no longer matches the server. Unknown messages are ignored. */
function takePacket(session: Session, bytes: Uint8Array, nowMs: number): boolean {
  try {
    const message = unpack(bytes);
    if (!Array.isArray(message)) {
      if (typeof message === 'object' && message) takeServerMessage(session, message as ServerMessage, nowMs);
    } else if (session.stream === 'live' && session.replica) {
      if (message[0] === RELAY) receiveRelay(session.replica, message);
      if (message[0] !== DIFF) return true;
      session.totals.diffs++;
      return receiveDiff(session.replica, message, nowMs);
    }
    return true;
  } catch (error) {
    if (error instanceof Malformed) return false;
    throw error;
  }
}

function receive(session: Session, bytes: Uint8Array): void {
  const nowMs = session.options.nowMs();
  session.totals.bytesIn += bytes.length;
  if (!takePacket(session, bytes, nowMs)) {
    session.totals.desyncs++;
    if (session.stream === 'live') session.stream = 'broken';
    sendRequest(session, { type: 'desync' });
  }
  session.heardAtMs = nowMs;
  if (session.replica && nowMs - session.replica.advancedAtMs >= UNDRAWN_FRAME_MS) pollSession(session);
}

function dial(session: Session): void {
  const { code, name, outfit, hostToken, spectate, guest, controller, connect, nowMs } = session.options;
  const ifCurrent =
    <A extends unknown[]>(handle: (...args: A) => void) =>
    (...args: A): void => {
      if (session.transport === transport) handle(...args);
    };
  const transport = connect(
    {
      open: ifCurrent(() => {
        session.heardAtMs = nowMs();
        transmit(session, {
          type: 'hello',
          protocol: PROTOCOL_VERSION,
          code,
          name,
          outfit,
          token: session.token,
          hostToken,
          spectate,
          guest,
          controller,
        });
      }),
      message: ifCurrent((bytes: Uint8Array) => receive(session, bytes)),
      close: ifCurrent(() => retryLater(session)),
    },
    takeAddress(session.route),
  );
  session.transport = transport;
  session.heardAtMs = nowMs();
}

export function openSession(options: SessionOptions): Session {
  const nowMs = options.nowMs();
  const session: Session = {
    options,
    status: 'connecting',
    goodbye: null,
    room: null,
    member: NOBODY,
    token: options.token,
    replica: null,
    isOutdated: false,
    locals: [createLocalPlayer(options.name)],
    roundTripMs: 0,
    recentRoundTripsMs: [],
    totals: { bytesIn: 0, bytesOut: 0, packetsOut: 0, keyframes: 0, diffs: 0, desyncs: 0, drops: 0 },
    transport: null,
    route: createRoute(),
    stream: 'none',
    startedAtMs: nowMs,
    heardAtMs: nowMs,
    retryAtMs: nowMs,
    failures: 0,
  };
  dial(session);
  return session;
}

/** Closes the socket and keeps the seat, as a refresh does. Send `leave` first to give it up. */
export function endSession(session: Session): void {
  disconnect(session);
  setStatus(session, 'ended');
}

/** Adds a further player, or takes back the one who had that number. A `localRemoved` message undoes it. */
export function addLocalPlayer(session: Session, local: number, name: string): void {
  session.locals[local] = createLocalPlayer(name);
  setInput(session, NO_INPUT, local);
  sendRequest(session, { type: 'addLocal', local, name });
}

export function removeLocalPlayer(session: Session, local: number): void {
  session.locals[local] = undefined;
  sendRequest(session, { type: 'leave', local });
}

/** Hands a player's seat to a bot, or takes it back. */
export function setAway(session: Session, local: number, away: boolean): void {
  const player = session.locals[local];
  if (!player || player.isAway === away) return;
  player.isAway = away;
  sendRequest(session, { type: 'away', away, local });
}

function advanceReplica(session: Session, replica: Replica, nowMs: number): void {
  if (!replica.rules) {
    const rules = session.options.rulesFor(replica.reader.world.setup.mode);
    session.isOutdated = rules !== undefined && !areServersRules(rules, replica.reader);
    if (rules && !session.isOutdated) Object.assign(replica, { rules, needsRollback: true });
  }
  const isOver = session.room?.phase === 'results';
  replica.needsRollback ||= isOver !== replica.isOver;
  replica.isOver = isOver;
  setSpeed(replica.lead, nowMs, session.room?.speed ?? 1);
  seatLocalPlayers(session, replica, Math.min(...session.recentRoundTripsMs));
  for (const packet of advance(replica, nowMs)) if (session.stream !== 'none') transmit(session, packet);
}

/** Call it every frame, and a few times a second when there are none. The session keeps no timers. */
export function pollSession(session: Session): void {
  if (session.status === 'ended') return;
  const nowMs = session.options.nowMs();
  if (session.transport && nowMs - session.heardAtMs >= SILENCE_MS) retryLater(session);
  if (!session.transport && nowMs >= session.retryAtMs) dial(session);
  // A goodbye shows that sockets get through, unless it is a redirect to a node that has yet to be reached.
  const isAnswered = session.goodbye && !session.goodbye.url;
  if (session.status === 'connecting' && !isAnswered && nowMs - session.startedAtMs >= BLOCKED_MS)
    setStatus(session, 'blocked');
  if (session.replica) advanceReplica(session, session.replica, nowMs);
}
