import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { levelKey } from '../../../shared/engine/mode/level.ts';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { ClientRequest, MemberInfo, RoomInfo, SavedWorld } from '../../../shared/engine/net/protocol.ts';
import { sendRequest } from '../../../shared/engine/net/session.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import type { BrowserSession } from '../../net/session.ts';
import { saveRejoinToken } from '../../net/tokens.ts';
import type { Question } from '../../ui/layout.tsx';

/** What can lie over a room's screen: one of its dialogs, the chat's box, a member's menu or a question. */
export type Overlay = 'menu' | 'invite' | 'players' | 'chat' | { readonly member: number } | Question;

/** What every part of a room's screens gets from `useRoom`. */
export interface RoomContext {
  readonly connection: BrowserSession;
  readonly room: RoomInfo;
  readonly me: MemberInfo | undefined;
  /** The members who are at this screen: `me` and any further local players. */
  readonly locals: readonly MemberInfo[];
  isOwn(member: number): boolean;
  readonly isHost: boolean;
  /** Whether a match is counting down or in play. */
  readonly isRunning: boolean;
  /** Whether another person is in the room. Most of what serves a group is hidden until then. */
  readonly hasCompany: boolean;
  readonly modes: readonly ModeInfo[];
  /** It is undefined until the list of modes has come. */
  readonly mode: ModeInfo | undefined;
  readonly hostName: string;
  /** Returns false if there is no connection to send it on. */
  send(request: ClientRequest): boolean;
  open(overlay: Overlay): void;
  /** Does what the question proposes: at once, or after a yes if it `matters`. */
  askIf(matters: boolean, question: Question): void;
  /** Runs `onYes`, after a question if this player would be leaving a match that other people are in. */
  giveUpSeat(action: string, onYes: () => void): void;
  leave(): void;
}

export const CurrentRoom = createContext<RoomContext | null>(null);

export const useRoom = (): RoomContext => useContext(CurrentRoom) as RoomContext;

export const isSeated = (member: MemberInfo | undefined): boolean => !!member && member.seat !== NOBODY;

/** Returns the world that the room has saved for its chosen map and options. */
export const chosenWorld = (room: RoomInfo): SavedWorld | undefined =>
  room.savedWorlds.find((world) => levelKey(world) === levelKey({ ...room, map: room.map.id }));

export function roomContextOf(
  connection: BrowserSession,
  modes: readonly ModeInfo[],
  open: RoomContext['open'],
): RoomContext | null {
  const { room, member } = connection.session;
  if (!room) return null;
  const me = room.members.find(({ id }) => id === member);
  const host = room.members.find(({ id }) => id === room.host);
  const locals = room.members.filter(({ id, owner }) => id === member || owner === member);
  const isRunning = room.phase === 'countdown' || room.phase === 'play';
  const hasCompany = room.members.some(({ id, bot }) => !bot && id !== member);
  const send = (request: ClientRequest): boolean => sendRequest(connection.session, request);
  const askIf: RoomContext['askIf'] = (matters, question) => (matters ? open(question) : question.onYes());
  const giveUpSeat: RoomContext['giveUpSeat'] = (action, onYes) =>
    askIf(isRunning && hasCompany && isSeated(me) && !room.persistent, {
      title: 'Leave this match?',
      text: 'The others play on, and the result will show that you left.',
      action,
      onYes,
    });
  return {
    ...{ connection, room, me, isRunning, hasCompany, modes, send, open, askIf, giveUpSeat },
    locals,
    isOwn: (wanted) => locals.some(({ id }) => id === wanted),
    isHost: room.host === member,
    mode: modes.find(({ name }) => name === room.mode),
    hostName: host?.bigScreen ? 'the big screen' : (host?.name ?? 'the host'),
    leave: () =>
      giveUpSeat('Leave', () => {
        send({ type: 'leave' });
        saveRejoinToken(room.code, { token: undefined });
        location.hash = '';
      }),
  };
}
