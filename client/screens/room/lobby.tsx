// The lobby: who is here, and what they will play.

import type { JSX } from 'preact';
import { usePublicLists } from '../../net/public-lists.ts';
import { settings } from '../../storage/settings.ts';
import { IconButton, TextButton } from '../../ui/buttons.tsx';
import { NameField, Switch } from '../../ui/fields.tsx';
import { Fullscreen } from '../../ui/fullscreen.tsx';
import { Heading } from '../../ui/layout.tsx';
import { PhoneInvitation, ScreenRole } from './big-screen.tsx';
import { Chat } from './chat.tsx';
import { useRoom } from './context.ts';
import { InviteLink, invitationTo, LOCKED_NOTE, RoomCode } from './invite.tsx';
import { JoinOffer } from './local-players.tsx';
import { LockSwitch, Members } from './members.tsx';
import { MatchSetup, ModePanel } from './setup.tsx';
import { Standings } from './standings.tsx';

export function Lobby(): JSX.Element {
  const { room, me, isHost, hasCompany, hostName, send, open, leave } = useRoom();
  const hasLists = usePublicLists();
  const start = (): unknown => send({ type: 'start' });
  const list = (isOn: boolean): unknown => send({ type: 'configure', public: isOn });
  return (
    <div class="screen lobby">
      <header>
        <IconButton icon="back" label="Leave the room" onClick={leave} />
        <Heading text="Lobby" />
        <IconButton icon="invite" label="Invite a friend" onClick={() => open('invite')} />
        {me?.bigScreen && <Fullscreen as="button" />}
        <IconButton icon="settings" label="Settings" onClick={() => open('menu')} />
      </header>
      {me?.bigScreen && <PhoneInvitation />}
      <section class="paper" aria-label="People">
        {!me?.bigScreen && <RoomCode code={room.code} />}
        {!me?.bigScreen && (
          <InviteLink link={invitationTo(room.code)} note={room.locked ? LOCKED_NOTE : undefined} />
        )}
        <JoinOffer />
        <ScreenRole />
        <div class={hasCompany && !settings().name && !me?.bigScreen ? 'unnamed' : undefined}>
          <NameField onDone={(name) => send({ type: 'rename', name })} />
        </div>
        <hr />
        <Members />
        <hr />
        {hasLists && isHost && <Switch label="List this room publicly" isOn={room.public} onChange={list} />}
        {hasLists && !isHost && room.public && <p class="note">This room is listed publicly.</p>}
        <LockSwitch />
        <Chat />
      </section>
      <section class="paper setup" aria-label="What to play">
        <MatchSetup />
        {room.playlist ? <Standings cup={room.playlist} /> : <ModePanel frame={null} />}
      </section>
      <footer>
        {isHost ? (
          <TextButton class="primary large" icon="play" label="Start" onClick={start} />
        ) : (
          <p class="chip">Waiting for {hostName} to start</p>
        )}
      </footer>
    </div>
  );
}
