import type { JSX } from 'preact';
import type { MemberInfo } from '../../../shared/engine/net/protocol.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { Emblem } from '../../render/hud.tsx';
import { seatIdentity } from '../../render/palette.ts';
import { Icon, IconButton } from '../../ui/buttons.tsx';
import { NameField, Switch } from '../../ui/fields.tsx';
import { Heading } from '../../ui/layout.tsx';
import { Chat } from './chat.tsx';
import { hostName, leave, type RoomContext } from './context.ts';
import { InviteLink, invitationTo } from './invite.tsx';
import { CupTable } from './results.tsx';
import { MatchSetup, ModePanel } from './setup.tsx';

const STRENGTHS = [
  { strength: 1, label: 'Sleepy' },
  { strength: 2, label: 'Keen' },
  { strength: 3, label: 'Fierce' },
] as const;

function Member({
  context: { room, me, isHost, send },
  member,
}: {
  context: RoomContext;
  member: MemberInfo;
}): JSX.Element {
  const { id, name, seat, bot, away } = member;
  const notes = [
    member === me && 'you',
    id === room.host && 'host',
    bot > 0 && `${STRENGTHS[bot - 1].label.toLowerCase()} bot`,
    seat === NOBODY && 'watching',
    away && 'away',
  ];
  return (
    <li>
      <span class="badge">
        <Emblem of={seatIdentity(seat)} />
      </span>
      <b>
        <bdi>{name}</bdi>
      </b>
      <small>{notes.filter(Boolean).join(' · ')}</small>
      {isHost && member !== me && (
        <IconButton
          icon="close"
          label={`Remove ${name}`}
          onClick={() => send({ type: 'kick', member: id })}
        />
      )}
    </li>
  );
}

export function Seats({ context }: { context: RoomContext }): JSX.Element {
  const { room, me, isHost, send } = context;
  const seated = room.members.filter(({ seat }) => seat !== NOBODY).sort((a, b) => a.seat - b.seat);
  const watching = room.members.filter(({ seat }) => seat === NOBODY);
  const isWatching = me?.seat === NOBODY;
  return (
    <>
      <div class="row">
        <h2>
          Players <small>{`${seated.length} of ${room.seats.max}`}</small>
        </h2>
        <button type="button" class="small" onClick={() => send({ type: isWatching ? 'sit' : 'spectate' })}>
          {isWatching ? 'Take a seat' : 'Just watch'}
        </button>
      </div>
      <ul class="members">
        {[...seated, ...watching].map((member) => (
          <Member key={member.id} context={context} member={member} />
        ))}
      </ul>
      {isHost && context.mode?.hasBots !== false && (
        <div class="row">
          Add a bot
          <span class="keys">
            {STRENGTHS.map(({ strength, label }) => (
              <button
                type="button"
                class="small"
                key={strength}
                aria-label={`Add a ${label.toLowerCase()} bot`}
                disabled={seated.length >= room.seats.max}
                onClick={() => send({ type: 'addBot', strength })}
              >
                {label}
              </button>
            ))}
          </span>
        </div>
      )}
    </>
  );
}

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
