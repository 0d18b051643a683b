import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { ClientRequest, MemberInfo, RoomInfo } from '../../../shared/engine/net/protocol.ts';
import { sendRequest } from '../../../shared/engine/net/session.ts';
import type { BrowserSession } from '../../net/session.ts';
import { saveRejoinToken } from '../../net/tokens.ts';

/** What every part of a room's screens is given. */
export interface RoomContext {
  readonly connection: BrowserSession;
  readonly room: RoomInfo;
  readonly me: MemberInfo | undefined;
  readonly isHost: boolean;
  readonly modes: readonly ModeInfo[];
  /** Undefined until the list of modes has come. */
  readonly mode: ModeInfo | undefined;
  send(request: ClientRequest): void;
}

export function roomContextOf(connection: BrowserSession, modes: readonly ModeInfo[]): RoomContext | null {
  const { room, member } = connection.session;
  if (!room) return null;
  return {
    connection,
    room,
    me: room.members.find(({ id }) => id === member),
    isHost: room.host === member,
    modes,
    mode: modes.find(({ name }) => name === room.mode),
    send: (request) => sendRequest(connection.session, request),
  };
}

export function leave({ room, send }: RoomContext): void {
  send({ type: 'leave' });
  saveRejoinToken(room.code, { token: undefined });
  location.hash = '';
}

export function hostName({ room }: RoomContext): string {
  return room.members.find(({ id }) => id === room.host)?.name ?? 'the host';
}
