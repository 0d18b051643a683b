// To the server it is a player like any other. It reads only the clock of each diff, and so costs little.
import { type Mode, requireMode } from '../../shared/modes/mode.ts';
import { pack, unpack } from '../../shared/net/codec/msgpack.ts';
import {
  type ClientRequest,
  DIFF,
  type Hello,
  type Keyframe,
  PROTOCOL_VERSION,
  type ServerMessage,
} from '../../shared/net/messages.ts';
import { createRoute, learnRoute, leaveAddress, takeAddress } from '../../shared/net/route.ts';
import type { Transport } from '../../shared/net/session.ts';
import { createInputSender, type InputSender, nextPacket, noteSnapshot } from './hands.ts';
import { openLink } from './link.ts';
import { createLobbyScript, PLAYER_NAME } from './manners.ts';
import { createInputScript } from './person.ts';
import type { ClientContext, LoadClient } from './workload.ts';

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
