import type { JSX } from 'preact';
import { Heading, NameField, Switch } from '../parts/fields.tsx';
import { Icon, IconButton } from '../parts/icon.tsx';
import { Chat } from './chat.tsx';
import { InviteLink, invitationTo } from './invite.tsx';
import { ModePanel } from './mode-panel.tsx';
import { PartyTable } from './party.tsx';
import { Seats } from './seats.tsx';
import { Setup } from './setup.tsx';
import { hostName, leave, type Stay } from './stay.ts';

export function Lobby({ stay, open }: { stay: Stay; open(dialog: 'invite' | 'menu'): void }): JSX.Element {
  const { visit, room, isHost, send } = stay;
  return (
    <div class="screen lobby">
      <header>
        <IconButton icon="back" label="Leave the room" onClick={() => leave(stay)} />
        <Heading text="Lobby" />
        <IconButton icon="invite" label="Invite a friend" onClick={() => open('invite')} />
        <IconButton icon="settings" label="Settings" onClick={() => open('menu')} />
      </header>
      <section class="paper" aria-label="Players">
        <InviteLink link={invitationTo(room.code)} />
        <Switch
          label="List this room publicly"
          isOn={room.public}
          disabled={!isHost}
          onChange={(isOn) => send({ type: 'configure', public: isOn })}
        />
        <NameField onDone={(name) => send({ type: 'rename', name })} />
        <hr />
        <Seats stay={stay} />
        <hr />
        <Chat visit={visit} />
      </section>
      <section class="paper setup" aria-label="What to play">
        <Setup stay={stay} />
        {room.playlist ? (
          <PartyTable stay={stay} playlist={room.playlist} />
        ) : (
          <ModePanel stay={stay} frame={null} />
        )}
      </section>
      <footer>
        {isHost ? (
          <button type="button" class="primary large" onClick={() => send({ type: 'start' })}>
            <Icon name="play" />
            Start
          </button>
        ) : (
          <p class="chip">Waiting for {hostName(stay)} to start</p>
        )}
      </footer>
    </div>
  );
}
