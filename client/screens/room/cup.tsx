// The cup's controls: turning it on, its modes and length, and the countdown to its next match.
import type { JSX } from 'preact';
import { type Cup, MAX_CUP_MATCHES } from '../../../shared/engine/net/protocol.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { ModePicker, Switch } from '../../ui/fields.tsx';
import { useRedraw, useTimeout } from '../../ui/hooks.ts';
import { type RoomContext, useRoom } from './context.ts';

const COUNTDOWN_REDRAW_MS = 250;

export const countMatches = (count: number): string => (count === 1 ? '1 match' : `${count} matches`);

export const nextTitle = ({ modes }: RoomContext, { next }: Cup): string =>
  modes.find(({ name }) => name === next)?.title ?? next;

/** The cup's length with which everyone who wants a seat gets one, if they take turns. */
function matchesForEveryone({ room, modes }: RoomContext, cup: Cup): number {
  const seats = Math.min(
    ...modes.filter(({ name }) => cup.modes.includes(name)).map(({ seats }) => seats.max),
  );
  const hasPlayed = (id: number): boolean =>
    cup.table.some(({ member, played }) => member === id && played > 0);
  const lastToPlay = room.queue.map(hasPlayed).lastIndexOf(false) + 1;
  return Math.min(MAX_CUP_MATCHES, cup.played + 1 + Math.ceil(lastToPlay / seats));
}

export function CupSwitch(): JSX.Element | null {
  const { room, modes, isHost, send, askIf } = useRoom();
  const played = room.playlist?.played ?? 0;
  if (!isHost || !modes.some(({ hasCup }) => hasCup)) return null;
  const change = (isOn: boolean): void => {
    if (isOn) send({ type: 'configure', cup: {} });
    else {
      askIf(played > 0, {
        title: 'End the cup?',
        text: `Everyone's score from ${countMatches(played)} will be lost.`,
        action: 'End the cup',
        onYes: () => send({ type: 'configure', playlist: false }),
      });
    }
  };
  const note = 'Short matches in several modes, with a running score and a podium.';
  return <Switch label="Play a cup" note={note} isOn={!!room.playlist} onChange={change} />;
}

export function CupModes({ cup }: { cup: Cup }): JSX.Element {
  const { modes, isHost, send } = useRoom();
  const offered = modes.filter(({ hasCup }) => hasCup);
  const toggle = (toggled: string): void => {
    const names = offered.map(({ name }) => name);
    const chosen = names.filter((name) => cup.modes.includes(name) !== (name === toggled));
    if (chosen.length > 0) send({ type: 'configure', cup: { modes: chosen } });
  };
  return <ModePicker modes={offered} chosen={cup.modes} disabled={!isHost} onChoose={toggle} />;
}

export function CupLength({ cup }: { cup: Cup }): JSX.Element {
  const context = useRoom();
  const { room, isHost, send } = context;
  const { matches, played } = cup;
  const choose = (count: number): unknown => send({ type: 'configure', cup: { matches: count } });
  const lengths = Array.from(
    { length: Math.max(0, MAX_CUP_MATCHES - played) },
    (_, index) => played + 1 + index,
  );
  const needed = matchesForEveryone(context, cup);
  const isTooShort = matches > 0 && matches < needed;
  return (
    <>
      {isHost && (
        <p class="note">Press a mode above to leave it out or put it back. A cup needs at least one.</p>
      )}
      <label class="row">
        Length of the cup
        <select
          value={matches}
          disabled={!isHost}
          onChange={({ currentTarget }) => choose(+currentTarget.value)}
        >
          {lengths.map((count) => (
            <option key={count} value={count}>
              {countMatches(count)}
            </option>
          ))}
          <option value={0}>No end</option>
        </select>
      </label>
      {isHost && room.queue.length > 0 && room.rotation === 'turns' && (
        <div class="row">
          <p class="note">Everyone here gets a turn within {countMatches(needed)}.</p>
          {isTooShort && (
            <TextButton class="small" label={`Make it ${needed}`} onClick={() => choose(needed)} />
          )}
        </div>
      )}
    </>
  );
}

/** Says when the cup's next match begins. */
export function CupCountdown({ cup }: { cup: Cup }): JSX.Element {
  const context = useRoom();
  const { connection, room, isHost, hostName } = context;
  const nowMs = performance.now();
  useTimeout(useRedraw(), COUNTDOWN_REDRAW_MS, room.startsInMs === null ? null : nowMs);
  const match = `${nextTitle(context, cup)}, match ${cup.played + 1}${cup.matches ? ` of ${cup.matches}` : ''},`;
  const leftMs = (room.startsInMs ?? 0) - (nowMs - connection.roomAtMs);
  const wait = `waits for ${isHost ? 'you' : hostName}`;
  return (
    <p class="note" role="timer">
      {match}{' '}
      <b>{room.startsInMs === null ? wait : `starts in ${Math.max(0, Math.ceil(leftMs / 1000))} s`}</b>
    </p>
  );
}

export function HoldButton({ cup: { held } }: { cup: Cup }): JSX.Element {
  const { send } = useRoom();
  const toggle = (): unknown => send({ type: 'configure', cup: { held: !held } });
  return <TextButton class="small" label={held ? 'Resume' : 'Hold'} onClick={toggle} />;
}
