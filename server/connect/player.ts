// The session that a page runs, driven by a timer and a `play` function instead of frames and devices.
import { EventEmitter } from 'node:events';
import { findMode, type Mode } from '../../shared/engine/mode/mode.ts';
import type { ClientRequest, RoomInfo, ServerMessage } from '../../shared/engine/net/protocol.ts';
import * as sessions from '../../shared/engine/net/session.ts';
import { TICK_MS } from '../../shared/engine/world/units.ts';
import { openTransport } from './transport.ts';
import { createView, type Play, readAnswer } from './view.ts';

/** A room that is moving between nodes comes back well within this time. */
const JOIN_TIMEOUT_MS = 30_000;

export interface ConnectOptions {
  readonly name: string;
  /** It comes from `POST /api/rooms`, and makes this player the host. */
  readonly hostToken?: string;
  /** A secret of 20 to 64 letters or digits, under which the server keeps this player's records. */
  readonly guest?: string;
  readonly spectate?: boolean;
  /** It is called 60 times a second while a match is in play. */
  readonly play?: Play;
}

export interface Player {
  /** The latest `room` message. */
  readonly room: RoomInfo;
  /** This player's id in `room.members`. */
  readonly member: number;
  /** Returns false if the request was not sent, because the connection is down or closed. */
  send(request: ClientRequest): boolean;
  on<Type extends ServerMessage['type']>(
    type: Type,
    listener: (message: Extract<ServerMessage, { type: Type }>) => void,
  ): void;
  /** Ends the connection as closing a tab does. To give up the seat at once, send `leave` first. */
  close(): void;
}

const failure = (reason: string, message: string): Error => Object.assign(new Error(message), { reason });

function playFrame(modes: readonly Mode[], session: sessions.Session, play: Play): void {
  const { replica, room } = session;
  if (!replica || room?.phase !== 'play') return;
  const { world } = replica.prediction;
  // Under other rules than the server's nothing is predicted, but our kinds still know where their things are.
  const kinds = findMode(modes, world.setup.mode)?.rules.kinds ?? [];
  const input = readAnswer(play(createView(kinds, world, sessions.seatOf(session), replica.reader.world)));
  if (input) sessions.setInput(session, input);
}

export function connectPlayer(
  modes: readonly Mode[],
  invitation: string,
  options: ConnectOptions,
): Promise<Player> {
  const { name, hostToken, guest, spectate, play } = options;
  // Chat programs like to take a sentence's full stop along with a link.
  const [, home, code] = /^(https?:\/\/[^#]+)#(\w+)/i.exec(String(invitation).trim()) ?? [];
  if (!URL.canParse(home))
    return Promise.reject(
      failure('invitation', `"${invitation}" is not an invitation like http://localhost:8080/#CODE.`),
    );

  return new Promise((resolve, reject) => {
    const messages = new EventEmitter();
    const session = sessions.openSession({
      ...{ code, name, hostToken, guest, spectate },
      connect: (events, address) => openTransport(new URL('ws', address || home), events),
      nowMs: () => performance.now(),
      rulesFor: (mode) => findMode(modes, mode)?.rules,
      onStatus: (status) => status === 'ended' && clearTimeout(timer),
      onMessage(message) {
        if (message.type === 'room') resolve(player);
        if (message.type === 'bye' && !message.retry) reject(failure(message.reason, message.message));
        messages.emit(message.type, message);
      },
    });
    const player: Player = {
      get room() {
        return session.room as RoomInfo;
      },
      get member() {
        return session.member;
      },
      send: (request) => sessions.sendRequest(session, request),
      on: (type, listener) => void messages.on(type, listener),
      close: () => sessions.endSession(session),
    };

    // Deadlines are absolute, because a timer counts whole milliseconds and a tick does not.
    let dueAtMs = performance.now();
    let timer = setTimeout(function frame(): void {
      const nowMs = performance.now();
      dueAtMs = Math.max(dueAtMs, nowMs - TICK_MS) + TICK_MS;
      timer = setTimeout(frame, Math.max(0, dueAtMs - nowMs));
      if (!session.room && (session.status === 'blocked' || nowMs - session.startedAtMs > JOIN_TIMEOUT_MS)) {
        const { reason = 'unreachable', message = `No WebSocket at ${home} answers.` } =
          session.goodbye ?? {};
        reject(failure(reason, message));
        player.close();
      }
      try {
        sessions.pollSession(session);
        if (play) playFrame(modes, session, play);
      } catch (error) {
        player.close();
        throw error;
      }
    });
  });
}
