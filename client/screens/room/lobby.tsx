// The lobby, and its list of members, which the menu of a match shows too.
import type { JSX } from 'preact';
import type { MemberInfo } from '../../../shared/engine/net/protocol.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { seatIdentity } from '../../render/palette.ts';
import { IconButton, TextButton } from '../../ui/buttons.tsx';
import { NameField, Switch } from '../../ui/fields.tsx';
import { Heading } from '../../ui/layout.tsx';
import { Chat } from './chat.tsx';
import { useRoom } from './context.ts';
import { InviteLink, invitationTo } from './invite.tsx';
import { CupTable, PlayerName } from './results.tsx';
import { MatchSetup, ModePanel } from './setup.tsx';

const STRENGTHS = [
  { strength: 1, label: 'Sleepy' },
  { strength: 2, label: 'Keen' },
  { strength: 3, label: 'Fierce' },
] as const;

function Member({ member }: { member: MemberInfo }): JSX.Element {
  const { room, me, isHost, send } = useRoom();
  const { id, name, seat, bot, away } = member;
  const kick = (): unknown => send({ type: 'kick', member: id });
  const notes = [
    member === me && 'you',
    id === room.host && 'host',
    bot > 0 && `${STRENGTHS[bot - 1].label.toLowerCase()} bot`,
    seat === NOBODY && 'watching',
    away && 'away',
  ];
  return (
    <li>
      <PlayerName identity={seatIdentity(seat)} name={name} />
      <small>{notes.filter(Boolean).join(' · ')}</small>
      {isHost && member !== me && <IconButton icon="close" label={`Remove ${name}`} onClick={kick} />}
    </li>
  );
}

export function Seats(): JSX.Element {
  const { room, mode, me, isHost, send } = useRoom();
  const seated = room.members.filter(({ seat }) => seat !== NOBODY).sort((a, b) => a.seat - b.seat);
  const watching = room.members.filter(({ seat }) => seat === NOBODY);
  const isWatching = me?.seat === NOBODY;
  const toggleSeat = (): unknown => send({ type: isWatching ? 'sit' : 'spectate' });
  return (
    <>
      <div class="row">
        <h2>
          Players <small>{`${seated.length} of ${room.seats.max}`}</small>
        </h2>
        <TextButton class="small" label={isWatching ? 'Take a seat' : 'Just watch'} onClick={toggleSeat} />
      </div>
      <ul class="members">
        {[...seated, ...watching].map((member) => (
          <Member key={member.id} member={member} />
        ))}
      </ul>
      {isHost && mode?.hasBots !== false && (
        <div class="row">
          Add a bot
          <span class="keys">
            {STRENGTHS.map(({ strength, label }) => (
              <TextButton
                class="small"
                label={label}
                key={strength}
                aria-label={`Add a ${label.toLowerCase()} bot`}
                disabled={seated.length >= room.seats.max}
                onClick={() => send({ type: 'addBot', strength })}
              />
            ))}
          </span>
        </div>
      )}
    </>
  );
}

export function Lobby({ open }: { open(dialog: 'invite' | 'menu'): void }): JSX.Element {
  const { room, isHost, hostName, send, leave } = useRoom();
  const start = (): unknown => send({ type: 'start' });
  return (
    <div class="screen lobby">
      <header>
        <IconButton icon="back" label="Leave the room" onClick={leave} />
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
        <Seats />
        <hr />
        <Chat />
      </section>
      <section class="paper setup" aria-label="What to play">
        <MatchSetup />
        {room.playlist ? <CupTable playlist={room.playlist} /> : <ModePanel frame={null} />}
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
