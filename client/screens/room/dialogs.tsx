// A room's dialogs: the menu, the invitation, the players, and what can be done about one member.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { rivalOf } from '../../../shared/engine/mode/teams.ts';
import type { ClientRequest } from '../../../shared/engine/net/protocol.ts';
import { viewIfLoaded } from '../../modes/index.ts';
import { nameOf, screenPlayers } from '../../render/frame.ts';
import type { ActiveScene } from '../../render/renderer.ts';
import { isMuted, setMuted } from '../../storage/muted.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { KeyHelp, type KeyHelpRow, NameField } from '../../ui/fields.tsx';
import { Dialog, QuestionDialog } from '../../ui/layout.tsx';
import { teamName } from '../../ui/result.tsx';
import { SettingsForm } from '../../ui/settings-form.tsx';
import type { GameLoop } from '../play/game-loop.ts';
import { keyNames } from '../play/hints.tsx';
import { ScreenRole } from './big-screen.tsx';
import { isSeated, type Overlay, useRoom } from './context.ts';
import { useHostAction } from './host-actions.ts';
import { InviteLink, invitationTo, LOCKED_NOTE, QrCode, RoomCode } from './invite.tsx';
import { JoinOffer, LocalPlayerMenu } from './local-players.tsx';
import { LockSwitch, Members } from './members.tsx';
import { SavedWorlds } from './setup.tsx';

/** A lone player's lesson leads on to a new match. Anyone else keeps their place, and comes back to it. */
function LessonButton(): JSX.Element | null {
  const { room, hasCompany, send } = useRoom();
  const openLesson = (): void => {
    const comesBack = hasCompany || room.phase === 'lobby';
    if (!comesBack) send({ type: 'leave' });
    location.assign(`#lesson/${room.mode}${comesBack ? `/${room.code}` : ''}`);
  };
  return viewIfLoaded(room.mode)?.lesson ? <TextButton label="Lesson" onClick={openLesson} /> : null;
}

/** What each control does, for each player on this screen. A spectator sees the first player's. */
function ControlHelp({
  loop,
  active: { view, frame },
}: {
  loop: GameLoop;
  active: ActiveScene;
}): JSX.Element {
  const players = screenPlayers(frame).flatMap(({ seat, local }) =>
    local === undefined ? [] : { seat, local },
  );
  const list = (local: number): JSX.Element => {
    const rows = view
      .controls(frame.world)
      .map(
        (control): KeyHelpRow => [
          control.hint ?? control.label,
          ...keyNames(control, loop.localDevices[local]),
        ],
      );
    return <KeyHelp class="key-help" aria-label="Controls" rows={rows} />;
  };
  if (players.length < 2) return list(players[0]?.local ?? 0);
  return (
    <>
      {players.map(({ seat, local }) => (
        <details key={local}>
          <summary>
            Controls of <bdi>{nameOf(frame, seat)}</bdi>
          </summary>
          {list(local)}
        </details>
      ))}
    </>
  );
}

function Menu({ loop, close }: { loop: GameLoop; close(): void }): JSX.Element {
  const { active } = loop.renderer;
  const { isHost, mode, room, open, leave } = useRoom();
  const act = useHostAction(close);
  return (
    <Dialog title={active ? `${mode?.title ?? room.mode}: ${room.map.name}` : 'Settings'} onClose={close}>
      {active && (
        <>
          <div class="actions tight">
            <TextButton class="primary" label="Play on" onClick={close} />
            {isHost && <TextButton label="Restart" onClick={() => act('start')} />}
            {isHost && <TextButton label="Lobby" onClick={() => act('lobby')} />}
            <TextButton label="Players" onClick={() => open('players')} />
            <LessonButton />
            <TextButton label="Leave" onClick={leave} />
          </div>
          <SavedWorlds />
          <ScreenRole />
          <ControlHelp {...{ loop, active }} />
          {Object.entries(active.view.legend ?? {}).map(([name, meaning]) => (
            <p key={name} class="note">
              <b>{name}:</b> {meaning}
            </p>
          ))}
          <JoinOffer />
          <hr />
        </>
      )}
      {!active && <LessonButton />}
      <SettingsForm />
    </Dialog>
  );
}

function MemberMenu({ id, close }: { id: number; close(): void }): JSX.Element | null {
  const { room, isHost, isOwn, send } = useRoom();
  const member = room.members.find((each) => each.id === id);
  useEffect(() => {
    if (!member) close();
  }, [member]);
  if (!member) return null;
  if (isOwn(id)) return <LocalPlayerMenu {...{ member, close }} />;
  const { name, bot, away, team } = member;
  const isSilent = isMuted(room.code, id);
  const item = (label: string, note: string, run: () => unknown): JSX.Element => (
    <li class="row">
      <TextButton
        label={label}
        onClick={() => {
          run();
          close();
        }}
      />
      <span class="note">{note}</span>
    </li>
  );
  const hostItem = (label: string, note: string, request: ClientRequest): JSX.Element | false =>
    isHost && item(label, note, () => send(request));
  const toggleMute = (): void => setMuted(room.code, id, !isSilent);
  const move = { type: 'team', team: rivalOf(team), member: id } as const;
  return (
    <Dialog title={name} onClose={close}>
      <ul class="member-menu">
        {!bot && !isSilent && item('Mute', 'Hides their chat, for you only.', toggleMute)}
        {!bot && isSilent && item('Unmute', 'Shows their chat again.', toggleMute)}
        {team > 0 && isSeated(member) && hostItem('Change team', `To ${teamName(move.team)}.`, move)}
        {!bot &&
          !away &&
          !member.local &&
          hostItem('Make host', 'They take over from you.', { type: 'host', member: id })}
        {hostItem('Remove', bot ? 'Frees its seat.' : 'They can come back.', { type: 'kick', member: id })}
        {!bot &&
          hostItem('Remove and ban', 'They stay out for good.', { type: 'kick', member: id, ban: true })}
      </ul>
    </Dialog>
  );
}

interface RoomDialogProps {
  readonly overlay: Overlay;
  readonly loop: GameLoop;
  close(): void;
  closeAll(): void;
}

export function RoomDialog({ overlay, loop, close, closeAll }: RoomDialogProps): JSX.Element | null {
  const { room, send } = useRoom();
  if (overlay === 'chat') return null;
  if (overlay === 'menu') return <Menu loop={loop} close={close} />;
  if (overlay === 'invite') {
    return (
      <Dialog title="Invite a friend" onClose={close}>
        <QrCode text={invitationTo(room.code)} />
        <RoomCode code={room.code} />
        <InviteLink
          link={invitationTo(room.code)}
          copiesAtOnce
          note={room.locked ? LOCKED_NOTE : undefined}
        />
        <JoinOffer />
        <ScreenRole />
      </Dialog>
    );
  }
  if (overlay === 'players') {
    return (
      <Dialog title="In this room" onClose={close}>
        <Members />
        <JoinOffer />
        <hr />
        <NameField onDone={(name) => send({ type: 'rename', name })} />
        <LockSwitch />
      </Dialog>
    );
  }
  if ('member' in overlay) return <MemberMenu id={overlay.member} close={close} />;
  return <QuestionDialog question={overlay} onNo={close} onAnswered={closeAll} />;
}
