// Everyone in the room: the players or their teams, the queue, and those who only watch.

import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { MOON, rivalOf, SUN } from '../../../shared/engine/mode/teams.ts';
import type { MemberInfo, Rotation } from '../../../shared/engine/net/protocol.ts';
import { deviceName } from '../../input/joining.ts';
import { seatIdentity, teamIdentity } from '../../render/palette.ts';
import { isMuted } from '../../storage/muted.ts';
import { Icon, TextButton } from '../../ui/buttons.tsx';
import { Choices, Switch } from '../../ui/fields.tsx';
import { useShortList } from '../../ui/layout.tsx';
import { Portrait } from '../../ui/portrait.tsx';
import { Badge, PlayerName, teamName } from '../../ui/result.tsx';
import { isSeated, useRoom } from './context.ts';
import { CurrentJoining } from './local-players.tsx';
import { Turn } from './turn.tsx';

const STRENGTHS = [
  { strength: 1, label: 'Sleepy' },
  { strength: 2, label: 'Keen' },
  { strength: 3, label: 'Fierce' },
] as const;

const ROTATIONS = [
  { value: 'turns', label: 'Everyone in turn', hint: 'Those who have played longest make way.' },
  { value: 'winners', label: 'Winners stay', hint: 'Those who did not win make way.' },
];

const UNSEATED_SHOWN = 6;

/** The children go before the name. A member that something can be done about is a button, which opens their menu. */
function Member({ member, children }: { member: MemberInfo; children?: ComponentChildren }): JSX.Element {
  const { room, me, isHost, isOwn, open } = useRoom();
  const { id, name, bot, away, sitsOut } = member;
  const joining = useContext(CurrentJoining);
  const notes = [
    isOwn(id) && ((joining && deviceName(joining, member.local ?? 0)) ?? 'you'),
    id === room.host && 'host',
    bot > 0 && `${STRENGTHS[bot - 1].label.toLowerCase()} bot`,
    !!member.bigScreen && 'big screen',
    !!member.controller && 'controller',
    away && 'away',
    sitsOut && 'sitting out',
    isMuted(room.code, id) && 'muted',
  ];
  const content = (
    <>
      {children}
      {member.outfit && <Portrait outfit={member.outfit} />}
      <PlayerName name={name} notes={notes} />
    </>
  );
  if (member === me || (bot > 0 && !isHost))
    return <li class={member === me ? 'member own' : 'member'}>{content}</li>;
  return (
    <li>
      <button
        type="button"
        class={isOwn(id) ? 'member own' : 'member'}
        aria-haspopup="dialog"
        onClick={() => open({ member: id })}
      >
        {content}
        <Icon name="more" />
      </button>
    </li>
  );
}

function BotPlaces({ count }: { count: number }): JSX.Element {
  const { mode, isRunning } = useRoom();
  const length = mode?.hasBots && !isRunning ? count : 0;
  return (
    <>
      {Array.from({ length }, (_, index) => (
        <li key={index} class="member empty note">
          A bot will fill this place
        </li>
      ))}
    </>
  );
}

function Team({ team, seated }: { team: number; seated: readonly MemberInfo[] }): JSX.Element {
  const { room, me, send } = useRoom();
  const [own, rivals] = [team, rivalOf(team)].map((side) => seated.filter((each) => each.team === side));
  const join = (): unknown => send({ type: 'team', team });
  return (
    <section aria-label={teamName(team)}>
      <h3>
        <Badge of={teamIdentity(team)} />
        {teamIdentity(team).name}
        {isSeated(me) && me?.team !== team && (
          <TextButton class="small" label="Join" aria-label={`Join ${teamName(team)}`} onClick={join} />
        )}
      </h3>
      <ul class="members">
        {own.map((member) => (
          <Member key={member.id} member={member} />
        ))}
        <BotPlaces count={Math.min(rivals.length - own.length, room.seats.max - seated.length)} />
      </ul>
    </section>
  );
}

function AddBot(): JSX.Element {
  const { send } = useRoom();
  return (
    <div class="row">
      Add a bot
      <span class="keys">
        {STRENGTHS.map(({ strength, label }) => (
          <TextButton
            class="small"
            label={label}
            key={strength}
            aria-label={`Add a ${label.toLowerCase()} bot`}
            onClick={() => send({ type: 'addBot', strength })}
          />
        ))}
      </span>
    </div>
  );
}

function Players(): JSX.Element {
  const { room, mode, isHost, isRunning, send } = useRoom();
  const seated = room.members.filter(isSeated).sort((a, b) => a.seat - b.seat);
  const hasTeams = seated.some(({ team }) => team > 0);
  return (
    <>
      <div class="row">
        <h2>
          Players <small>{`${seated.length} of ${room.seats.max}`}</small>
        </h2>
        {hasTeams && isHost && seated.length > 2 && (
          <TextButton class="small" label="Shuffle teams" onClick={() => send({ type: 'shuffle' })} />
        )}
      </div>
      {hasTeams ? (
        <div class="teams">
          <Team team={SUN} seated={seated} />
          <Team team={MOON} seated={seated} />
        </div>
      ) : (
        <ul class="members columns" aria-label="Players">
          {seated.map((member) => (
            <Member key={member.id} member={member}>
              <Badge of={seatIdentity(member.seat)} />
            </Member>
          ))}
          <BotPlaces count={room.seats.min - seated.length} />
        </ul>
      )}
      {hasTeams && isRunning && <p class="note">A change of team counts from the next match.</p>}
      {isHost && mode?.hasBots && seated.length < room.seats.max && <AddBot />}
    </>
  );
}

/** Members who have no seat. Those in the queue are numbered. */
function Unseated({ title, members }: { title: string; members: readonly MemberInfo[] }): JSX.Element | null {
  const { room, isOwn } = useRoom();
  const [shown, toggle] = useShortList(members, UNSEATED_SHOWN, ({ id }) => isOwn(id));
  if (members.length === 0) return null;
  return (
    <>
      <div class="row">
        <h2>
          {title} <small>{members.length}</small>
        </h2>
        {toggle}
      </div>
      <ul class="members columns" aria-label={title}>
        {shown.map((member) => (
          <Member key={member.id} member={member}>
            {room.queue.includes(member.id) && <span class="note">{room.queue.indexOf(member.id) + 1}</span>}
          </Member>
        ))}
      </ul>
    </>
  );
}

function RotationChoice(): JSX.Element {
  const { room, isHost, send } = useRoom();
  const chosen = ROTATIONS.find(({ value }) => value === room.rotation);
  if (!isHost) return <p class="note">{`${chosen?.label}. ${chosen?.hint}`}</p>;
  const choose = (rotation: string): unknown => send({ type: 'configure', rotation: rotation as Rotation });
  return <Choices label="Seats" choices={ROTATIONS} chosen={room.rotation} onChoose={choose} />;
}

export function Members(): JSX.Element {
  const { room } = useRoom();
  const queue = room.queue.flatMap((id) => room.members.find((member) => member.id === id) ?? []);
  const watching = room.members.filter((member) => !isSeated(member) && !queue.includes(member));
  return (
    <>
      <Turn offersWatching />
      <Players />
      <Unseated title="Queue" members={queue} />
      {queue.length > 0 && <RotationChoice />}
      <Unseated title="Watching" members={watching} />
    </>
  );
}

export function LockSwitch(): JSX.Element | null {
  const { room, isHost, hasCompany, send } = useRoom();
  if (!isHost || !(hasCompany || room.locked)) return null;
  const lock = (locked: boolean): unknown => send({ type: 'configure', locked });
  return <Switch label="Lock the room to newcomers" isOn={room.locked} onChange={lock} />;
}
