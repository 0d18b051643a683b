// The engine's session as a page holds it: on a WebSocket, with the room's chat and this tab's rejoin token.
import { MOON, SUN } from '../../shared/engine/mode/teams.ts';
import type { ChatLine, RoomInfo, ServerMessage } from '../../shared/engine/net/protocol.ts';
import * as engine from '../../shared/engine/net/session.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { settings } from '../storage/settings.ts';
import { type Notice, noticesBetween } from './notices.ts';
import { openSocket } from './socket.ts';
import { forgetRoom, guestSecret, rejoinTokenFor, saveRejoinToken } from './tokens.ts';
import { reloadForUpgrade } from './upgrade.ts';

const MAX_CHAT_LINES = 60;
const MAX_NOTICES = 128;
/** After these goodbyes, the home page stops offering the room. */
const FORGETTING_REASONS = ['unknown-room', 'banned'];
/** A hidden tab gets no frames, and must still notice silence and reconnect. */
const IDLE_POLL_MS = 250;

export interface ChatEntry extends ChatLine {
  readonly id: number;
  readonly receivedAtMs: number;
}

export interface BrowserSession {
  readonly session: engine.Session;
  chat: readonly ChatEntry[];
  notices: readonly (Notice & { readonly receivedAtMs: number })[];
  /** The last `room` message on this socket, and when it came. */
  lastRoom: RoomInfo | null;
  roomAtMs: number;
  hasDeclinedName: boolean;
  /** The last request that the server turned down. */
  refusal: { readonly message: string } | null;
  hasAskedToStart: boolean;
  /** Closes the socket but keeps the seat, as a reload does. */
  close(): void;
}

/** After a reconnection, the server's history begins with lines that the page already has. */
export function unseenLines(known: readonly ChatLine[], history: readonly ChatLine[]): ChatLine[] {
  const overlapsBy = (count: number): boolean =>
    known
      .slice(-count)
      .every(({ member, text }, at) => member === history[at].member && text === history[at].text);
  let seen = Math.min(known.length, history.length);
  while (seen > 0 && !overlapsBy(seen)) seen--;
  return history.slice(seen);
}

function addChat(connection: BrowserSession, lines: readonly ChatLine[]): void {
  const firstId = (connection.chat.at(-1)?.id ?? 0) + 1;
  const entries = lines.map((line, index) => ({
    ...line,
    id: firstId + index,
    receivedAtMs: performance.now(),
  }));
  connection.chat = [...connection.chat, ...entries].slice(-MAX_CHAT_LINES);
}

/** A lesson is played in the first seat and on the first team, and a player keeps that colour in the match. */
function startInFirstSeat(session: engine.Session, { members }: RoomInfo): boolean {
  if (members.some(({ seat, bot }) => seat === 0 && bot))
    engine.sendRequest(session, { type: 'sit', seat: 0 });
  if (members.some(({ id, team }) => id === session.member && team === MOON))
    engine.sendRequest(session, { type: 'team', team: SUN });
  return engine.sendRequest(session, { type: 'start' });
}

function noteRoom(connection: BrowserSession, room: RoomInfo): void {
  const receivedAtMs = performance.now();
  const notices = noticesBetween(connection.lastRoom ?? room, room).map((each) => ({
    ...each,
    receivedAtMs,
  }));
  connection.notices = [...connection.notices, ...notices].slice(-MAX_NOTICES);
  const { member, options } = connection.session;
  const me = room.members.find(({ id }) => id === member);
  const { name } = settings();
  // A room keeps the name of someone who returns with a token, though they may have changed it on another screen.
  if (!connection.lastRoom && options.token && name && name !== me?.name)
    engine.sendRequest(connection.session, { type: 'rename', name });
  connection.lastRoom = room;
  saveRejoinToken(options.code, {
    watches: me?.seat === NOBODY && !me.sitsOut && !room.queue.includes(member),
  });
  connection.roomAtMs = receivedAtMs;
}

function handleMessage(connection: BrowserSession, message: ServerMessage): void {
  const { session, chat } = connection;
  const { code } = session.options;
  if (message.type === 'welcome') {
    saveRejoinToken(code, { token: message.token });
    session.goodbye = null;
    connection.hasAskedToStart = false;
    connection.lastRoom = null;
  }
  if (message.type === 'refused') {
    connection.refusal = message;
    saveRejoinToken(code, { startsAtOnce: false });
  }
  if (message.type === 'chat') addChat(connection, [message]);
  if (message.type === 'history') addChat(connection, unseenLines(chat, message.lines));
  if (message.type === 'room') noteRoom(connection, message);
  if (message.type === 'room' && rejoinTokenFor(code).startsAtOnce) {
    if (message.phase !== 'lobby') saveRejoinToken(code, { startsAtOnce: false });
    else connection.hasAskedToStart ||= startInFirstSeat(session, message);
  }
  if (message.type !== 'bye') return;
  if (message.reason === 'protocol') reloadForUpgrade();
  if (message.reason === 'unknown-token') saveRejoinToken(code, { token: undefined });
  if (FORGETTING_REASONS.includes(message.reason)) forgetRoom(code);
}

/**
 * `onChange` is called when there is something new to show, with the message that brought it, if one did.
 * A controller needs no rules, and passes null for `rulesFor`.
 */
export function openBrowserSession(
  code: string,
  rulesFor: engine.SessionOptions['rulesFor'] | null,
  onChange: (message?: ServerMessage) => void,
): BrowserSession {
  const { token, hostToken } = rejoinTokenFor(code);
  const session = engine.openSession({
    code,
    name: settings().name,
    outfit: settings().outfit,
    token,
    hostToken,
    guest: guestSecret(),
    get spectate() {
      const rejoin = rejoinTokenFor(code);
      return (rejoin.token !== undefined && rejoin.watches) || undefined;
    },
    connect: openSocket,
    nowMs: () => performance.now(),
    controller: rulesFor ? undefined : true,
    rulesFor: rulesFor ?? (() => undefined),
    onStatus: () => onChange(),
    onMessage(message) {
      handleMessage(connection, message);
      // The rules start to download in the lobby, before a match needs them.
      if (message.type === 'room') rulesFor?.(message.mode);
      if (message.type !== 'ping') onChange(message);
    },
  });
  const timer = setInterval(() => {
    engine.pollSession(session);
    if (!session.isOutdated) return;
    reloadForUpgrade();
    onChange();
  }, IDLE_POLL_MS);
  const close = (): void => {
    clearInterval(timer);
    engine.endSession(session);
  };
  const connection: BrowserSession = {
    session,
    chat: [],
    notices: [],
    lastRoom: null,
    roomAtMs: 0,
    hasDeclinedName: false,
    refusal: null,
    hasAskedToStart: false,
    close,
  };
  return connection;
}
