// The load tester's two kinds of client, and what both do in a room's lobby.

import { pack, readLeadingIntegers, unpack } from '../../shared/engine/net/codec/msgpack.ts';
import {
  type ClientRequest,
  DIFF,
  type Goodbye,
  type Hello,
  PROTOCOL_VERSION,
  type ServerMessage,
} from '../../shared/engine/net/protocol.ts';
import { type DrawnTicks, measurePicture } from '../../shared/engine/net/replica/picture-error.ts';
import { takeChangedCells } from '../../shared/engine/net/replica/prediction.ts';
import { type Replica, takeEvents } from '../../shared/engine/net/replica/replica.ts';
import { createRoute, learnRoute, leaveAddress, takeAddress } from '../../shared/engine/net/route.ts';
import {
  endSession,
  openSession,
  pollSession,
  seatOf,
  sendRequest,
  setInput,
  type Transport,
} from '../../shared/engine/net/session.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { type Input, NO_INPUT } from '../../shared/engine/world/input.ts';
import { createView } from '../connect/view.ts';
import type { ClientContext, ClientDriver, LoadClient } from './client-pool.ts';
import { addCorrections } from './counters.ts';
import { createInputScript, createInputSender, type InputScript, type InputSender } from './inputs.ts';
import { openLink } from './link.ts';
import { request } from './request.ts';

const PLAYER_NAME = 'Load test';
/** These goodbyes show that the test was set up wrongly, and say nothing of how the server copes. */
const REFUSAL_REASONS = ['too-many', 'protocol'];
const RECONNECT_AFTER_MS = 1000;

interface LobbyScript {
  receive(message: ServerMessage): void;
  /** Call it when a socket has ended, unless the client has left. */
  noteClosed(): void;
  leave(closesRoom: boolean): void;
}

/** The host starts the match once everyone is there, and starts another whenever one ends. */
function createLobbyScript(context: ClientContext, send: (request: ClientRequest) => void): LobbyScript {
  const { workload, counters } = context;
  let member = -1;
  let isHost = false;
  let hasAsked = false;
  let isAdmitted = false;
  let goodbye: Goodbye | null = null;
  return {
    receive(message) {
      if (message.type === 'welcome') {
        member = message.member;
        isAdmitted = true;
        goodbye = null;
        // The request to start may have been lost with the last socket.
        hasAsked = false;
      }
      if (message.type === 'room') {
        const { host, phase, members } = message;
        isHost = host === member;
        const isDue =
          isHost && (phase === 'results' || (phase === 'lobby' && members.length >= workload.players));
        if (isDue && !hasAsked) send({ type: 'start' });
        hasAsked = isDue;
      }
      if (message.type === 'keyframe') counters.keyframes++;
      if (message.type === 'bye') goodbye = message;
      if (message.type === 'bye' && message.reason !== 'moved') counters.goodbye ??= message.message;
      if (message.type === 'refused' || (message.type === 'bye' && REFUSAL_REASONS.includes(message.reason)))
        counters.refusal ??= `The server turned a client away: ${message.message}`;
    },
    // A socket that closes while the client looks for its room is no disconnect, unless the server turned it away.
    noteClosed() {
      if (goodbye?.reason === 'moved') counters.moves += Number(isAdmitted);
      else if (isAdmitted || goodbye) counters.disconnects++;
      isAdmitted = false;
      goodbye = null;
    },
    leave(closesRoom) {
      // Otherwise bots would play on, and load the server, until the empty room closes.
      if (closesRoom && isHost) send({ type: 'lobby' });
      send({ type: 'leave' });
    },
  };
}

interface MatchState {
  readonly replica: Replica;
  readonly nextInput: InputScript;
  readonly drawnTicks: DrawnTicks;
  /** Inputs that the server has not yet acknowledged, oldest first. */
  readonly pending: { stamp: number; madeAtMs: number }[];
}

/** Runs all that a browser does except the drawing: it predicts, rolls back and checks the server's hashes. */
function createReplicaClient(code: string, context: ClientContext): LoadClient {
  const { mode, counters, random, bot } = context;
  let match: MatchState | null = null;
  let countedDesyncs = 0;
  let hasPlayed = false;
  const lobby = createLobbyScript(context, (message) => sendRequest(session, message));
  const session = openSession({
    code,
    name: PLAYER_NAME,
    nowMs: () => performance.now(),
    rulesFor: (name) => (name === mode.rules.name ? mode.rules : undefined),
    onMessage(message) {
      lobby.receive(message);
      if (message.type === 'bye') lobby.noteClosed();
    },
    // A goodbye changes the status before `onMessage` gets it, so the count has to wait for that.
    onStatus: (status) => status === 'reconnecting' && queueMicrotask(lobby.noteClosed),
    connect(events, address) {
      function message(bytes: Uint8Array): void {
        events.message(bytes);
        if (match) recordAcks(match);
      }
      return openLink(context, { ...events, message }, address);
    },
  });

  function recordAcks({ replica, pending }: MatchState): void {
    const oldest = replica.own[0].outbox.unapplied[0]?.stamp ?? Infinity;
    for (; pending[0]?.stamp < oldest; pending.shift())
      counters.ackMs.push(performance.now() - pending[0].madeAtMs);
  }

  function askBot({ prediction, reader }: Replica): Input {
    if (!bot || session.room?.phase !== 'play') return NO_INPUT;
    try {
      return bot(createView(mode.rules.kinds, prediction.world, seatOf(session), reader.world));
    } catch (error) {
      if (!(error instanceof BadInput)) throw error;
      counters.botFault ??= error.message;
      return NO_INPUT;
    }
  }

  function playFrame(replica: Replica, nowMs: number): void {
    if (match?.replica !== replica)
      match = {
        replica,
        nextInput: bot ? () => askBot(replica) : createInputScript(random, mode, replica.reader.world),
        drawnTicks: new Map(),
        pending: [],
      };
    const before = replica.own[0].outbox.stamped;
    setInput(session, match.nextInput());
    pollSession(session);
    const { stamped } = replica.own[0].outbox;
    const isUnderWay = session.room?.phase === 'play';
    if (isUnderWay && stamped !== before) match.pending.push({ stamp: stamped.stamp, madeAtMs: nowMs });
    if (isUnderWay) counters.replicaFrames++;
    hasPlayed ||= isUnderWay;
    measurePicture(counters.pictureErrors, match.drawnTicks, replica);
    // What a page would draw and play piles up unless it is taken.
    takeEvents(replica);
    takeChangedCells(replica.prediction);
    addCorrections(counters.corrections, replica.corrections);
    for (const kind in replica.corrections) delete replica.corrections[kind];
  }

  return {
    frame(nowMs) {
      if (session.replica) playFrame(session.replica, nowMs);
      else pollSession(session);
      if (session.isOutdated)
        counters.refusal ??= 'The server runs other rules. Test it with its own version.';
      counters.desyncs += session.totals.desyncs - countedDesyncs;
      countedDesyncs = session.totals.desyncs;
      return hasPlayed;
    },
    leave(closesRoom) {
      lobby.leave(closesRoom);
      endSession(session);
    },
  };
}

/** The type and the clock of the packet that a light client is reading. */
const packetHead = [0, 0];

/** To the server it is a player like any other. It reads only the clock of each diff, and so costs little. */
function createLightClient(code: string, context: ClientContext): LoadClient {
  let transport: Transport | null = null;
  let sender: InputSender | null = null;
  let token: string | undefined;
  let connectAtMs = 0;
  let hasLeft = false;
  let hasPlayed = false;
  const send = (message: Hello | ClientRequest): void => transport?.send(pack(message));
  const route = createRoute();
  const lobby = createLobbyScript(context, send);

  function receive(message: ServerMessage): void {
    if (message.type === 'ping') send({ type: 'pong', id: message.id });
    if (message.type === 'welcome') token = message.token;
    if (message.type === 'keyframe') {
      if (sender?.epoch === message.epoch) sender.noteSnapshot(message.clock);
      else sender = createInputSender(context, message.state, message.epoch, message.clock);
    }
    if (message.type === 'room' && (message.phase === 'lobby' || message.phase === 'results')) sender = null;
    if (message.type === 'bye' && !message.retry) connectAtMs = Infinity;
    learnRoute(route, message);
    lobby.receive(message);
  }

  const events = {
    open: () => send({ type: 'hello', protocol: PROTOCOL_VERSION, code, name: PLAYER_NAME, token }),
    message(bytes: Uint8Array) {
      if (hasLeft) return;
      const message = readLeadingIntegers(bytes, packetHead) < 0 ? unpack(bytes) : packetHead;
      if (!Array.isArray(message)) receive(message as ServerMessage);
      else if (message[0] === DIFF && sender) {
        sender.noteSnapshot(message[1]);
        hasPlayed ||= sender.seen > 0;
      }
    },
    close() {
      if (!hasLeft) lobby.noteClosed();
      transport = null;
      sender = null;
      if (!leaveAddress(route)) connectAtMs = Math.max(connectAtMs, performance.now() + RECONNECT_AFTER_MS);
    },
  };

  return {
    frame(nowMs) {
      if (nowMs >= connectAtMs) transport ??= openLink(context, events, takeAddress(route));
      const packet = sender?.nextPacket(nowMs);
      if (packet) transport?.send(pack(packet));
      return hasPlayed;
    },
    leave(closesRoom) {
      lobby.leave(closesRoom);
      hasLeft = true;
      transport?.close();
    },
  };
}

export const TUMBLEDOWN_DRIVER: ClientDriver = {
  openRoom: async ({ url, mode, map, options }, index) =>
    JSON.parse(await request(url, 'api/rooms', { mode, map, options, seed: index + 1 })).code,
  join: (code, context) => (context.isReplica ? createReplicaClient : createLightClient)(code, context),
};
