import type { JSX } from 'preact';
import type { MemberInfo } from '../../../shared/net/messages.ts';
import { NOBODY } from '../../../shared/world/events.ts';
import { Emblem } from '../../render/kit/hud.tsx';
import { seatIdentity } from '../../render/kit/identity.ts';
import { IconButton } from '../parts/icon.tsx';
import type { RoomContext } from './stay.ts';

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
      {isHost && (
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
