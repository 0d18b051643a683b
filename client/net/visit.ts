// A session as a page holds it: on a real socket, with its chat, and as a source of frames.
import type { ChatLine, ServerMessage } from '../../shared/net/messages.ts';
import { takeChangedCells } from '../../shared/net/replica/prediction.ts';
import { takeEvents } from '../../shared/net/replica/replica.ts';
import {
  endSession,
  openSession,
  pollSession,
  type Session,
  sendRequest,
  type Transport,
  type TransportEvents,
} from '../../shared/net/session.ts';
import { UI_SOUNDS } from '../audio/cues.ts';
import { playUiSound } from '../audio/sound.ts';
import type { Frame } from '../render/frame.ts';
import { viewIfLoaded } from '../render/load-view.ts';
import { settings } from '../settings.ts';
import { guestSecret } from './guest.ts';
import { rejoinTokenFor, saveRejoinToken } from './tickets.ts';
import { reloadForUpgrade } from './upgrade.ts';

const MAX_CHAT_LINES = 60;
/** A hidden tab gets no frames, and must still notice silence and redial. */
const IDLE_POLL_MS = 250;

export interface ChatEntry extends ChatLine {
  readonly id: number;
  readonly receivedAtMs: number;
}

export interface BrowserSession {
  readonly session: Session;
  readonly chat: ChatEntry[];
  /** The last request that the server turned down. */
  refusal: { readonly message: string } | null;
  hasAskedToStart: boolean;
  /** Keeps the seat, as a refresh does. */
  close(): void;
}

function openSocket(events: TransportEvents, address: string): Transport {
  const url = new URL('ws', address || location.href);
  url.protocol = url.protocol.replace('http', 'ws');
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  socket.onopen = events.open;
  socket.onclose = events.close;
  socket.onmessage = ({ data }) => events.message(new Uint8Array(data));
  return {
    send(bytes) {
      if (socket.readyState === WebSocket.OPEN) socket.send(bytes as Uint8Array<ArrayBuffer>);
    },
    close: () => socket.close(),
  };
}

function handleMessage(connection: BrowserSession, notice: ServerMessage): void {
  const { session, chat } = connection;
  const rejoin = rejoinTokenFor(session.options.code);
  if (notice.type === 'welcome') {
    saveRejoinToken({ ...rejoin, token: notice.token });
    session.goodbye = null;
    connection.hasAskedToStart = false;
  }
  if (notice.type === 'refused') {
    connection.refusal = notice;
    saveRejoinToken({ ...rejoin, startsAtOnce: false });
  }
  if (notice.type === 'chat') {
    const id = (chat.at(-1)?.id ?? 0) + 1;
    if (chat.push({ ...notice, id, receivedAtMs: performance.now() }) > MAX_CHAT_LINES) chat.shift();
    playUiSound(UI_SOUNDS.chat);
  }
  if (notice.type === 'room') viewIfLoaded(notice.mode, reloadForUpgrade);
  if (notice.type === 'room' && rejoin.startsAtOnce) {
    if (notice.phase !== 'lobby') saveRejoinToken({ ...rejoin, startsAtOnce: false });
    else if (!connection.hasAskedToStart)
      connection.hasAskedToStart = sendRequest(session, { type: 'start' });
  }
  if (notice.type === 'bye' && notice.reason === 'protocol') reloadForUpgrade();
}

export function openBrowserSession(code: string, onChange: () => void): BrowserSession {
  const { token, hostToken } = rejoinTokenFor(code);
  const session = openSession({
    code,
    name: settings().name,
    token,
    hostToken,
    guest: guestSecret(),
    connect: openSocket,
    nowMs: () => performance.now(),
    rulesFor: (mode) => viewIfLoaded(mode, reloadForUpgrade)?.rules,
    onStatus: onChange,
    onMessage(notice) {
      handleMessage(connection, notice);
      if (notice.type !== 'ping') onChange();
    },
  });
  const timer = setInterval(() => {
    pollSession(session);
    if (!session.isOutdated) return;
    reloadForUpgrade();
    onChange();
  }, IDLE_POLL_MS);
  const close = (): void => {
    clearInterval(timer);
    endSession(session);
  };
  const connection: BrowserSession = { session, chat: [], refusal: null, hasAskedToStart: false, close };
  return connection;
}

export function sessionFrame(session: Session): Frame | null {
  pollSession(session);
  const { replica, room } = session;
  // A view may rely on its own rules' fields, so a world of other rules is not shown to it.
  if (!replica?.rules || !room) return null;
  const { world } = replica.prediction;
  return {
    match: replica,
    world,
    confirmed: replica.reader.world,
    tick: world.tick - 1 + replica.blend,
    poses: replica.poses,
    blend: replica.blend,
    events: takeEvents(replica),
    changed: takeChangedCells(replica.prediction),
    seat: replica.seat,
    input: session.input,
    map: room.map,
    members: room.members,
    phase: room.phase,
    countdownTicks: Math.max(0, replica.reader.world.tick - replica.clock),
  };
}
