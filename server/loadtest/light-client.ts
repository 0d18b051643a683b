// To the server it is a player like any other. It reads only the clock of each diff, and so costs little.
import { type Mode, requireMode } from '../../shared/modes/mode.ts';
import { pack, unpack } from '../../shared/net/codec/msgpack.ts';
import {
  DIFF,
  type Hello,
  type Keyframe,
  type Notice,
  PROTOCOL_VERSION,
  type Request,
} from '../../shared/net/messages.ts';
import { createRoute, learnRoute, leaveAddress, takeAddress } from '../../shared/net/route.ts';
import type { Wire } from '../../shared/net/session.ts';
import { createHands, type Hands, moveHands, noteSnapshot } from './hands.ts';
import { openLink } from './link.ts';
import { createManners, PLAYER_NAME } from './manners.ts';
import { createPerson } from './person.ts';
import type { Client, Role } from './workload.ts';

const REDIAL_AFTER_MS = 1000;

export function joinLightly(modes: readonly Mode[], code: string, role: Role): Client {
  const { workload, random } = role;
  let wire: Wire | null = null;
  let hands: Hands | null = null;
  let token: string | undefined;
  let dialAtMs = 0;
  let isOver = false;
  let hasPlayed = false;
  const send = (message: Hello | Request): void => wire?.send(pack(message));
  const route = createRoute();
  const manners = createManners(role, send);

  function takeKeyframe({ epoch, clock, state }: Keyframe): void {
    if (hands?.epoch === epoch) noteSnapshot(hands, clock);
    else
      hands = createHands(
        createPerson(random, requireMode(modes, workload.mode), state),
        workload,
        epoch,
        clock,
      );
  }

  function takeNotice(notice: Notice): void {
    if (notice.type === 'ping') send({ type: 'pong', id: notice.id });
    if (notice.type === 'welcome') token = notice.token;
    if (notice.type === 'keyframe') takeKeyframe(notice);
    if (notice.type === 'room' && (notice.phase === 'lobby' || notice.phase === 'results')) hands = null;
    if (notice.type === 'bye' && !notice.retry) dialAtMs = Infinity;
    learnRoute(route, notice);
    manners.hear(notice);
  }

  function dial(): Wire {
    return openLink(
      role,
      {
        open: () => send({ type: 'hello', protocol: PROTOCOL_VERSION, code, name: PLAYER_NAME, token }),
        message(bytes) {
          if (isOver) return;
          const message = unpack(bytes);
          if (!Array.isArray(message)) takeNotice(message as Notice);
          else if (message[0] === DIFF && hands) {
            noteSnapshot(hands, message[1]);
            hasPlayed ||= hands.seen > 0;
          }
        },
        close() {
          if (!isOver) manners.noteClosed();
          wire = null;
          hands = null;
          if (!leaveAddress(route)) dialAtMs = Math.max(dialAtMs, performance.now() + REDIAL_AFTER_MS);
        },
      },
      'ws',
      takeAddress(route),
    );
  }

  return {
    frame(nowMs) {
      if (nowMs >= dialAtMs) wire ??= dial();
      const packet = hands && moveHands(hands, nowMs);
      if (packet) wire?.send(pack(packet));
    },
    hasPlayed: () => hasPlayed,
    leave(closesRoom) {
      manners.leave(closesRoom);
      isOver = true;
      wire?.close();
    },
  };
}
