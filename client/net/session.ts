// A session as a page holds it: on a real socket, with its chat, and as a source of frames.
import * as v from 'valibot';
import type { ChatLine, ServerMessage } from '../../shared/engine/net/protocol.ts';
import {
  endSession,
  openSession,
  pollSession,
  type Session,
  sendRequest,
  type Transport,
  type TransportEvents,
} from '../../shared/engine/net/session.ts';
import { playUiSound, UI_SOUNDS } from '../audio/sound.ts';
import { viewIfLoaded } from '../modes/index.ts';
import { settings } from '../storage/settings.ts';
import { defineStored } from '../storage/stored.ts';
import { guestSecret, rejoinTokenFor, saveRejoinToken } from './tokens.ts';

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

// After the server is upgraded, an old page has other rules, and its chunks are gone. It reloads itself.

/** If a reload did not help, as behind a stale cache, another one at once would not either. */
const MIN_RELOAD_GAP_MS = 30_000;

const reloadedAt = defineStored({
  name: 'reloaded',
  version: 1,
  schema: v.number(),
  fallback: 0,
  area: 'sessionStorage',
});

/** Does nothing while the server is away, since the browser's error page could not reconnect. */
export async function reloadForUpgrade(): Promise<void> {
  const isTooSoon = (): boolean => Date.now() - reloadedAt.get() < MIN_RELOAD_GAP_MS;
  if (isTooSoon()) return;
  const health = await fetch('healthz').catch(() => null);
  if (!health?.ok || isTooSoon()) return;
  reloadedAt.set(Date.now());
  location.reload();
}
