// The big screen: the way to become one, its invitation to phones, and a phone's way to become a controller.
import './big-screen.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { chooseRole, isPhone, PHONE_LINK } from '../../net/phone-role.ts';
import { rejoinTokenFor } from '../../net/tokens.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { Switch } from '../../ui/fields.tsx';
import { useWakeLock } from '../../ui/wake-lock.ts';
import { useRoom } from './context.ts';
import { invitationTo, LOCKED_NOTE, loopbackNote, QrCode } from './invite.tsx';

/** A phone is asked how it will play when it arrives, or in the lobby. A match that it is playing is not interrupted. */
export function useRoleQuestion(): void {
  const { connection, room, me } = useRoom();
  const { code } = connection.session.options;
  const hasArrived = useRef(false);
  const hasBigScreen = room.members.some((member) => member.bigScreen && member !== me);
  useLayoutEffect(() => {
    const mayAsk = !hasArrived.current || room.phase === 'lobby';
    hasArrived.current = true;
    if (mayAsk && hasBigScreen && isPhone() && !rejoinTokenFor(code).role) chooseRole(code, 'undecided');
  }, [hasBigScreen, room.phase]);
}

/** It offers the role of big screen or, if another page has that, a phone's role of controller. */
export function ScreenRole(): JSX.Element | null {
  const { connection, room, me, isHost, isRunning, send } = useRoom();
  const other = room.members.find((member) => member.bigScreen && member !== me);
  if (other && isPhone()) {
    const becomeController = (): void => chooseRole(connection.session.options.code, 'controller');
    return <TextButton label="Use as a controller" onClick={becomeController} />;
  }
  if (other && !other.away && !isHost) return null;
  const change = (on: boolean): void => {
    send({ type: 'bigScreen', on });
    if (!isRunning) send({ type: on ? 'spectate' : 'sit' });
  };
  return (
    <div class={me?.bigScreen ? undefined : 'big-screen-offer'}>
      <Switch
        label="Use as the big screen"
        note="Everyone watches here, with phones as controllers."
        isOn={!!me?.bigScreen}
        onChange={change}
      />
    </div>
  );
}

export function PhoneInvitation({ class: className = '' }: { class?: string }): JSX.Element {
  const { code, locked } = useRoom().room;
  const link = invitationTo(code);
  const note = loopbackNote(link) ?? (locked ? LOCKED_NOTE : undefined);
  return (
    <aside class={`paper phone-invitation ${className}`} aria-label="Join with a phone">
      <h2>Scan to play</h2>
      <QrCode text={`${link}/${PHONE_LINK}`} />
      <p class="address">
        Or open <b>{link.replace(/^https?:\/\/|\/?#.*/g, '')}</b> and type
      </p>
      <b class="code">{code}</b>
      {note && <p class="note">{note}</p>}
    </aside>
  );
}

/** For as long as it is rendered, the screen stays awake and its text grows with its width. */
export function BigScreen(): JSX.Element | null {
  const { phase } = useRoom().room;
  useWakeLock();
  useEffect(() => {
    document.documentElement.classList.add('big-screen');
    return () => document.documentElement.classList.remove('big-screen');
  }, []);
  return phase === 'results' ? <PhoneInvitation class="beside-results" /> : null;
}
