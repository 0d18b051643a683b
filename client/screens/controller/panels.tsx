// What a controller shows when it has nothing to control: the first question, the wait, the result and the menu.

import type { JSX } from 'preact';
import { MOON, SUN } from '../../../shared/engine/mode/teams.ts';
import { isCupOver } from '../../../shared/engine/net/protocol.ts';
import { chooseRole } from '../../net/phone-role.ts';
import type { PhoneRole } from '../../net/tokens.ts';
import { teamIdentity } from '../../render/palette.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { NameField } from '../../ui/fields.tsx';
import { Fullscreen } from '../../ui/fullscreen.tsx';
import { useIsReady } from '../../ui/hooks.ts';
import { Dialog, Heading } from '../../ui/layout.tsx';
import { Badge, figureLabels, ordinal, teamName, VERDICTS_TO_PLAYER } from '../../ui/result.tsx';
import { isSeated, useRoom } from '../room/context.ts';
import { CupCountdown } from '../room/cup.tsx';
import { useHostAction } from '../room/host-actions.ts';
import { Turn } from '../room/turn.tsx';

function RoleButton(props: { to: PhoneRole; label: string; class?: string }): JSX.Element {
  const { code } = useRoom().connection.session.options;
  return <TextButton class={props.class} label={props.label} onClick={() => chooseRole(code, props.to)} />;
}

export function OwnScreenButton(props: { class?: string }): JSX.Element {
  return <RoleButton to="screen" label="Play on this screen" class={props.class} />;
}

function Name(): JSX.Element {
  const { send } = useRoom();
  return <NameField onDone={(name) => send({ type: 'rename', name })} />;
}

export function RoleQuestion(): JSX.Element {
  return (
    <section class="paper">
      <Heading text="How will you play?" />
      <p>This room has a big screen. If you can see it, your phone can be your controller.</p>
      <Name />
      <div class="actions">
        <RoleButton class="primary" to="controller" label="Use as a controller" />
        <OwnScreenButton />
      </div>
    </section>
  );
}

function TeamChoice(): JSX.Element | null {
  const { me, send } = useRoom();
  if (!me?.team || !isSeated(me)) return null;
  return (
    <div class="actions">
      {[SUN, MOON].map((team) => (
        <button
          type="button"
          class="small"
          key={team}
          aria-pressed={me.team === team}
          onClick={() => send({ type: 'team', team })}
        >
          <Badge of={teamIdentity(team)} />
          {teamName(team)}
        </button>
      ))}
    </div>
  );
}

/** The server sends a controller only its own rows. */
function Outcome(): JSX.Element {
  const { result, playlist: cup } = useRoom().room;
  const [row, standing] = [result?.ranking[0], cup?.table[0]];
  const place = standing?.played ? ordinal(standing.place) : undefined;
  const verdict = row && !row.left ? VERDICTS_TO_PLAYER[row.outcome] : 'The match is over';
  const isFinal = cup && isCupOver(cup) && place;
  return (
    <>
      <Heading text={isFinal ? `You came ${place} in the cup` : verdict} />
      {row && <p>{[...(isFinal ? [verdict] : []), ...figureLabels(row)].join(' · ')}</p>}
      {place && !isFinal && <p>You are {place} in the cup.</p>}
    </>
  );
}

function WhatNext(): JSX.Element {
  const { room, isHost, hostName } = useRoom();
  const act = useHostAction();
  const cup = room.phase === 'results' && room.playlist;
  const isCupOn = cup && !isCupOver(cup);
  return (
    <>
      {isCupOn && <CupCountdown cup={cup} />}
      {isHost && <TextButton class="primary large" icon="play" label="Start" onClick={() => act('start')} />}
      {!isHost && !isCupOn && <p class="note">Waiting for {hostName} to start</p>}
    </>
  );
}

/** Give it a new key for each phase. */
export function Waiting(): JSX.Element {
  const { room, mode, isRunning } = useRoom();
  const isReady = useIsReady() || room.phase !== 'results';
  return (
    <fieldset class="paper" aria-label="Between turns" disabled={!isReady}>
      {room.phase === 'results' ? <Outcome /> : <Heading text={mode?.title ?? 'Lobby'} />}
      {room.phase === 'lobby' && <Name />}
      <Turn />
      <TeamChoice />
      {!isRunning && <WhatNext />}
    </fieldset>
  );
}

export function ControllerMenu({ close }: { close(): void }): JSX.Element {
  const { isHost, isRunning, leave } = useRoom();
  const act = useHostAction(close);
  return (
    <Dialog title="Controller" onClose={close}>
      <Name />
      <Fullscreen as="switch" />
      <Turn offersWatching />
      <div class="actions">
        <OwnScreenButton />
        {isHost && isRunning && <TextButton label="End the match" onClick={() => act('lobby')} />}
        <TextButton label="Leave" onClick={leave} />
      </div>
    </Dialog>
  );
}
