import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { ClientRequest, MemberInfo, RoomInfo } from '../../../shared/engine/net/protocol.ts';
import { sendRequest } from '../../../shared/engine/net/session.ts';
import type { BrowserSession } from '../../net/session.ts';
import { saveRejoinToken } from '../../net/tokens.ts';

/** What every part of a room's screens gets from `useRoom`. */
interface RoomContext {
  readonly connection: BrowserSession;
  readonly room: RoomInfo;
  readonly me: MemberInfo | undefined;
  readonly isHost: boolean;
  readonly modes: readonly ModeInfo[];
  /** It is undefined until the list of modes has come. */
  readonly mode: ModeInfo | undefined;
  readonly hostName: string;
  /** Returns false if there is no connection to send it on. */
  send(request: ClientRequest): boolean;
  leave(): void;
}

export const CurrentRoom = createContext<RoomContext | null>(null);

export const useRoom = (): RoomContext => useContext(CurrentRoom) as RoomContext;

export function roomContextOf(connection: BrowserSession, modes: readonly ModeInfo[]): RoomContext | null {
  const { room, member } = connection.session;
  if (!room) return null;
  const send = (request: ClientRequest): boolean => sendRequest(connection.session, request);
  return {
    connection,
    room,
    me: room.members.find(({ id }) => id === member),
    isHost: room.host === member,
    modes,
    mode: modes.find(({ name }) => name === room.mode),
    hostName: room.members.find(({ id }) => id === room.host)?.name ?? 'the host',
    send,
    leave() {
      send({ type: 'leave' });
      saveRejoinToken(room.code, { token: undefined });
      location.hash = '';
    },
  };
}
