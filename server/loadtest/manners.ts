// What both kinds of client do about rooms, apart from playing.
import type { ClientRequest, Goodbye, RoomInfo, ServerMessage } from '../../shared/net/messages.ts';
import type { ClientContext } from './workload.ts';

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
