import type { JSX } from 'preact';
import { Heading, NameField, Switch } from '../parts/fields.tsx';
import { Icon, IconButton } from '../parts/icon.tsx';
import { Chat } from './chat.tsx';
import { InviteLink, invitationTo } from './invite.tsx';
import { ModePanel } from './mode-panel.tsx';
import { CupTable } from './party.tsx';
import { Seats } from './seats.tsx';
import { MatchSetup } from './setup.tsx';
import { hostName, leave, type RoomContext } from './stay.ts';

export function Lobby({
  context,
  open,
}: {
  context: RoomContext;
  open(dialog: 'invite' | 'menu'): void;
}): JSX.Element {
  const { connection, room, isHost, send } = context;
  return (
    <div class="screen lobby">
      <header>
        <IconButton icon="back" label="Leave the room" onClick={() => leave(context)} />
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
        <Seats context={context} />
        <hr />
        <Chat connection={connection} />
      </section>
      <section class="paper setup" aria-label="What to play">
        <MatchSetup context={context} />
        {room.playlist ? (
          <CupTable context={context} playlist={room.playlist} />
        ) : (
          <ModePanel context={context} frame={null} />
        )}
      </section>
      <footer>
        {isHost ? (
          <button type="button" class="primary large" onClick={() => send({ type: 'start' })}>
            <Icon name="play" />
            Start
          </button>
        ) : (
          <p class="chip">Waiting for {hostName(context)} to start</p>
        )}
      </footer>
    </div>
  );
}
