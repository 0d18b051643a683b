import type { ModeInfo } from '../../../shared/modes/catalogue.ts';
import type { MemberInfo, Request, RoomInfo } from '../../../shared/net/messages.ts';
import { sendRequest } from '../../../shared/net/session.ts';
import { keepTicket, ticketFor } from '../../net/tickets.ts';
import type { Visit } from '../../net/visit.ts';

/** What every part of a room's screens is given. */
export interface Stay {
  readonly visit: Visit;
  readonly room: RoomInfo;
  readonly me: MemberInfo | undefined;
  readonly isHost: boolean;
  readonly modes: readonly ModeInfo[];
  /** Undefined until the list of modes has come. */
  readonly mode: ModeInfo | undefined;
  send(request: Request): void;
}

export function stayOf(visit: Visit, modes: readonly ModeInfo[]): Stay | null {
  const { room, member } = visit.session;
  if (!room) return null;
  return {
    visit,
    room,
    me: room.members.find(({ id }) => id === member),
    isHost: room.host === member,
    modes,
    mode: modes.find(({ name }) => name === room.mode),
    send: (request) => sendRequest(visit.session, request),
  };
}

export function forgetPlace(code: string): void {
  keepTicket({ ...ticketFor(code), token: undefined });
}

export function leave({ room, send }: Stay): void {
  send({ type: 'leave' });
  forgetPlace(room.code);
  location.hash = '';
}

export function hostName({ room }: Stay): string {
  return room.members.find(({ id }) => id === room.host)?.name ?? 'the host';
}
