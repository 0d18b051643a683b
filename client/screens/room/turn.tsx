// Whether this player has a seat, waits for one or only watches, and the ways to change that.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { playUiSound, UI_SOUNDS } from '../../audio/sound.ts';
import { nameOf } from '../../render/frame.ts';
import { Banner } from '../../render/hud.tsx';
import { IconButton, TextButton } from '../../ui/buttons.tsx';
import { useTimeout } from '../../ui/hooks.ts';
import { ordinal, teamName } from '../../ui/result.tsx';
import type { GameLoop } from '../play/game-loop.ts';
import { isSeated, type RoomContext, useRoom } from './context.ts';

const BANNER_MS = 3500;
/** Someone who flicks through the players must not run into the server's limit on requests. */
const FOLLOW_DELAY_MS = 200;

const wantsSeat = ({ room, me }: RoomContext): boolean =>
  isSeated(me) || room.queue.includes(me?.id ?? NOBODY);

function describeTurn({ room, me, isRunning }: RoomContext): string {
  const place = room.queue.indexOf(me?.id ?? NOBODY) + 1;
  if (place > 0) return `You are ${ordinal(place)} in the queue`;
  if (me?.sitsOut) return `You sit ${isRunning ? 'this' : 'the next'} match out`;
  if (!isSeated(me)) return 'You are watching';
  if (isRunning) return 'You are playing';
  return me?.team ? `You play next, in ${teamName(me.team)}` : 'You play next';
}

function SitButton(): JSX.Element {
  const { room, send } = useRoom();
  const isFull = room.members.filter((member) => isSeated(member) && !member.bot).length >= room.seats.max;
  const label = isFull ? 'Join the queue' : 'Take a seat';
  return <TextButton class="small" label={label} onClick={() => send({ type: 'sit' })} />;
}

/** The children are further buttons. */
export function Turn(props: { offersWatching?: boolean; children?: ComponentChildren }): JSX.Element {
  const context = useRoom();
  const { hasCompany, send, giveUpSeat } = context;
  const isIn = wantsSeat(context);
  const spectate = (label: string, once: boolean): JSX.Element => (
    <TextButton
      class="small"
      label={label}
      onClick={() => giveUpSeat(label, () => send({ type: 'spectate', once }))}
    />
  );
  return (
    <div class="turn">
      <b role="status">{describeTurn(context)}</b>
      <span class="keys">
        {isIn && hasCompany && spectate('Sit one out', true)}
        {isIn && props.offersWatching && spectate('Just watch', false)}
        {!isIn && <SitButton />}
        {props.children}
      </span>
    </div>
  );
}

/** Tells the goal to someone who has missed the countdown: a newcomer, or a spectator who is given a seat. */
export function ArrivalBanner({ hasReturned }: { hasReturned: boolean }): JSX.Element | null {
  const { room, mode, me } = useRoom();
  const hasSeat = isSeated(me);
  const hadSeat = useRef(hasSeat);
  const [reason, setReason] = useState<'arrival' | 'turn' | null>(
    room.phase === 'play' && !hasReturned ? 'arrival' : null,
  );
  useLayoutEffect(() => {
    if (hasSeat && !hadSeat.current && room.phase === 'play') {
      setReason('turn');
      playUiSound(UI_SOUNDS.go);
    }
    hadSeat.current = hasSeat;
  }, [hasSeat]);
  useTimeout(() => setReason(null), BANNER_MS, reason);
  if (!reason || !mode || room.phase !== 'play') return null;
  return <Banner title={reason === 'turn' ? 'Your turn!' : mode.title} detail={mode.blurb} />;
}

export function SpectatorBar({ loop }: { loop: GameLoop }): JSX.Element {
  const context = useRoom();
  const frame = loop.renderer.active?.frame;
  const seat = frame?.followed ?? NOBODY;
  useTimeout(() => context.send({ type: 'follow', seat }), FOLLOW_DELAY_MS, seat);
  return (
    <div class="hints spectating">
      <p class="chip" role="status">
        {describeTurn(context)}
        {!wantsSeat(context) && <SitButton />}
      </p>
      <p class="chip following">
        <IconButton icon="back" label="Follow the previous player" onClick={() => loop.followNext(-1)} />
        <bdi role="status">{frame && seat !== NOBODY ? nameOf(frame, seat) : 'Follow a player'}</bdi>
        <IconButton icon="on" label="Follow the next player" onClick={() => loop.followNext(1)} />
      </p>
    </div>
  );
}
