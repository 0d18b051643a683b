// What both kinds of client do about rooms, apart from playing.
import type { Notice, Request, RoomInfo } from '../../shared/net/messages.ts';
import type { Role } from './workload.ts';

export const PLAYER_NAME = 'Load test';
/** Goodbyes that say nothing of how the server copes. */
const REFUSALS = ['too-many', 'protocol'];

export interface Manners {
  hear(notice: Notice): void;
  leave(closesRoom: boolean): void;
}

/** The host starts the match once everyone is there, and starts another whenever one ends. */
export function createManners({ workload, tally }: Role, send: (request: Request) => void): Manners {
  const me = { member: -1, isHost: false, hasAsked: false };
  function hearRoom({ host, phase, members }: RoomInfo): void {
    me.isHost = host === me.member;
    const isDue =
      me.isHost && (phase === 'results' || (phase === 'lobby' && members.length >= workload.players));
    if (isDue && !me.hasAsked) send({ type: 'start' });
    me.hasAsked = isDue;
  }
  return {
    hear(notice) {
      if (notice.type === 'welcome') me.member = notice.member;
      if (notice.type === 'room') hearRoom(notice);
      if (notice.type === 'keyframe') tally.keyframes++;
      if (notice.type === 'bye') tally.goodbye ??= notice.message;
      if (notice.type === 'refused' || (notice.type === 'bye' && REFUSALS.includes(notice.reason)))
        tally.refusal ??= `The server turned a client away: ${notice.message}`;
    },
    leave(closesRoom) {
      // Otherwise bots would play on, and load the server, until the empty room closes.
      if (closesRoom && me.isHost) send({ type: 'lobby' });
      send({ type: 'leave' });
    },
  };
}
