// To the server it is a player like any other. It reads only the clock of each diff, and so costs little.

import { findMode, type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { pack, unpack } from '../../shared/engine/net/codec/msgpack.ts';
import {
  type ClientRequest,
  DIFF,
  type Goodbye,
  type Hello,
  type Keyframe,
  PROTOCOL_VERSION,
  type RoomInfo,
  type ServerMessage,
} from '../../shared/engine/net/protocol.ts';
import { takeChangedCells } from '../../shared/engine/net/replica/prediction.ts';
import { type Replica, takeEvents } from '../../shared/engine/net/replica/replica.ts';
import { createRoute, learnRoute, leaveAddress, takeAddress } from '../../shared/engine/net/route.ts';
import {
  endSession,
  openSession,
  pollSession,
  sendRequest,
  setInput,
  type Transport,
} from '../../shared/engine/net/session.ts';
import type { ClientContext, LoadClient } from './client-pool.ts';
import { addCorrections, type ClientCounters } from './counters.ts';
import {
  createInputScript,
  createInputSender,
  type InputScript,
  type InputSender,
  nextPacket,
  noteSnapshot,
} from './inputs.ts';
import { openLink } from './link.ts';

// What both kinds of client do about rooms, apart from playing.

export const PLAYER_NAME = 'Load test';
/** Goodbyes that say nothing of how the server copes. */
const REFUSAL_REASONS = ['too-many', 'protocol'];

export interface LobbyScript {
  hear(notice: ServerMessage): void;
  /** Call when a socket has ended, unless the client has left. */
  noteClosed(): void;
  leave(closesRoom: boolean): void;
}

/** The host starts the match once everyone is there, and starts another whenever one ends. */
export function createLobbyScript(
  { workload, counters }: ClientContext,
  send: (request: ClientRequest) => void,
): LobbyScript {
  const me = { member: -1, isHost: false, hasAsked: false };
  const stay = { isOpen: false, goodbye: null as Goodbye | null };
  function hearRoom({ host, phase, members }: RoomInfo): void {
    me.isHost = host === me.member;
    const isDue =
      me.isHost && (phase === 'results' || (phase === 'lobby' && members.length >= workload.players));
    if (isDue && !me.hasAsked) send({ type: 'start' });
    me.hasAsked = isDue;
  }
  return {
    hear(notice) {
      if (notice.type === 'welcome') {
        // A request may have been lost with the socket.
        Object.assign(me, { member: notice.member, hasAsked: false });
        Object.assign(stay, { isOpen: true, goodbye: null });
      }
      if (notice.type === 'bye') stay.goodbye = notice;
      if (notice.type === 'room') hearRoom(notice);
      if (notice.type === 'keyframe') counters.keyframes++;
      if (notice.type === 'bye' && notice.reason !== 'moved') counters.goodbye ??= notice.message;
      if (notice.type === 'refused' || (notice.type === 'bye' && REFUSAL_REASONS.includes(notice.reason)))
        counters.refusal ??= `The server turned a client away: ${notice.message}`;
    },
    // Looking for a room is no loss of a connection, but being turned away is.
    noteClosed() {
      const { isOpen, goodbye } = stay;
      if (goodbye?.reason === 'moved') counters.moves += Number(isOpen);
      else if (isOpen || goodbye) counters.disconnects++;
      Object.assign(stay, { isOpen: false, goodbye: null });
    },
    leave(closesRoom) {
      // Otherwise bots would play on, and load the server, until the empty room closes.
      if (closesRoom && me.isHost) send({ type: 'lobby' });
      send({ type: 'leave' });
    },
  };
}

// All that a browser runs except the drawing: it predicts, rolls back and checks the server's hashes.

/** A replica's time in one match. */
interface MatchState {
  readonly replica: Replica;
  readonly inputScript: InputScript;
  /** Inputs that the server has not yet acknowledged, oldest first. */
  readonly pending: { stamp: number; madeAtMs: number }[];
}

function recordAcks({ replica, pending }: MatchState, counters: ClientCounters): void {
  const oldest = replica.outbox.unapplied[0]?.stamp ?? Infinity;
  for (; pending[0]?.stamp < oldest; pending.shift())
    counters.ackMs.push(performance.now() - pending[0].madeAtMs);
}

/** Takes from the replica what a page would draw and play, since it would pile up otherwise. */
function drainReplica(replica: Replica, counters: ClientCounters): void {
  takeEvents(replica);
  takeChangedCells(replica.prediction);
  addCorrections(counters.corrections, replica.corrections);
  for (const kind in replica.corrections) delete replica.corrections[kind];
}

export function createReplicaClient(
  modes: readonly Mode[],
  code: string,
  context: ClientContext,
): LoadClient {
  const { workload, counters, random } = context;
  const counted = { desyncs: 0 };
  let play: MatchState | null = null;
  let hasPlayed = false;
  const lobby = createLobbyScript(context, (request) => sendRequest(session, request));
  const session = openSession({
    code,
    name: PLAYER_NAME,
    nowMs: () => performance.now(),
    rulesFor: (mode) => findMode(modes, mode)?.rules,
    onMessage(notice) {
      lobby.hear(notice);
      if (notice.type === 'bye') lobby.noteClosed();
    },
    // A goodbye changes the status before it is heard.
    onStatus: (status) => status === 'reconnecting' && queueMicrotask(lobby.noteClosed),
    connect: (events, address) =>
      openLink(
        context,
        {
          ...events,
          message(bytes) {
            events.message(bytes);
            if (play) recordAcks(play, counters);
          },
        },
        'ws',
        address,
      ),
  });

  function playFrame(replica: Replica, nowMs: number): void {
    if (play?.replica !== replica)
      play = {
        replica,
        inputScript: createInputScript(random, requireMode(modes, workload.mode), replica.reader.world),
        pending: [],
      };
    const before = replica.outbox.stamped;
    setInput(session, play.inputScript());
    pollSession(session);
    const { stamped } = replica.outbox;
    const isUnderWay = session.room?.phase === 'play';
    if (isUnderWay && stamped !== before) play.pending.push({ stamp: stamped.stamp, madeAtMs: nowMs });
    if (isUnderWay) counters.replicaFrames++;
    hasPlayed ||= isUnderWay;
    drainReplica(replica, counters);
  }

  return {
    frame(nowMs) {
      if (session.replica) playFrame(session.replica, nowMs);
      else pollSession(session);
      if (session.isOutdated)
        counters.refusal ??= 'The server runs other rules. Test it with its own version.';
      const { desyncs } = session.totals;
      counters.desyncs += desyncs - counted.desyncs;
      counted.desyncs = desyncs;
    },
    hasPlayed: () => hasPlayed,
    leave(closesRoom) {
      lobby.leave(closesRoom);
      endSession(session);
    },
  };
}

const RECONNECT_AFTER_MS = 1000;

export function createLightClient(modes: readonly Mode[], code: string, context: ClientContext): LoadClient {
  const { workload, random } = context;
  let wire: Transport | null = null;
  let sender: InputSender | null = null;
  let token: string | undefined;
  let dialAtMs = 0;
  let isOver = false;
  let hasPlayed = false;
  const send = (message: Hello | ClientRequest): void => wire?.send(pack(message));
  const route = createRoute();
  const lobby = createLobbyScript(context, send);

  function takeKeyframe({ epoch, clock, state }: Keyframe): void {
    if (sender?.epoch === epoch) noteSnapshot(sender, clock);
    else
      sender = createInputSender(
        createInputScript(random, requireMode(modes, workload.mode), state),
        workload,
        epoch,
        clock,
      );
  }

  function takeNotice(notice: ServerMessage): void {
    if (notice.type === 'ping') send({ type: 'pong', id: notice.id });
    if (notice.type === 'welcome') token = notice.token;
    if (notice.type === 'keyframe') takeKeyframe(notice);
    if (notice.type === 'room' && (notice.phase === 'lobby' || notice.phase === 'results')) sender = null;
    if (notice.type === 'bye' && !notice.retry) dialAtMs = Infinity;
    learnRoute(route, notice);
    lobby.hear(notice);
  }

  function dial(): Transport {
    return openLink(
      context,
      {
        open: () => send({ type: 'hello', protocol: PROTOCOL_VERSION, code, name: PLAYER_NAME, token }),
        message(bytes) {
          if (isOver) return;
          const message = unpack(bytes);
          if (!Array.isArray(message)) takeNotice(message as ServerMessage);
          else if (message[0] === DIFF && sender) {
            noteSnapshot(sender, message[1]);
            hasPlayed ||= sender.seen > 0;
          }
        },
        close() {
          if (!isOver) lobby.noteClosed();
          wire = null;
          sender = null;
          if (!leaveAddress(route)) dialAtMs = Math.max(dialAtMs, performance.now() + RECONNECT_AFTER_MS);
        },
      },
      'ws',
      takeAddress(route),
    );
  }

  return {
    frame(nowMs) {
      if (nowMs >= dialAtMs) wire ??= dial();
      const packet = sender && nextPacket(sender, nowMs);
      if (packet) wire?.send(pack(packet));
    },
    hasPlayed: () => hasPlayed,
    leave(closesRoom) {
      lobby.leave(closesRoom);
      isOver = true;
      wire?.close();
    },
  };
}
