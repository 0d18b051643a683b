// A room's dialogs: the menu, the invitation, the players, and what can be done about one member.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { rivalOf } from '../../../shared/engine/mode/teams.ts';
import type { ClientRequest } from '../../../shared/engine/net/protocol.ts';
import { viewIfLoaded } from '../../modes/index.ts';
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

function Menu({ loop, close }: { loop: GameLoop; close(): void }): JSX.Element {
  const { active } = loop.renderer;
  const { isHost, mode, room, open, leave } = useRoom();
  const act = useHostAction(close);
  const keyHelp = active?.view
    .controls(active.frame.world)
    .map((control): KeyHelpRow => [control.hint ?? control.label, ...keyNames(control, loop.devices.kind)]);
  return (
    <Dialog title={active ? `${mode?.title ?? room.mode}: ${room.map.name}` : 'Settings'} onClose={close}>
      {keyHelp && (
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
          <KeyHelp class="key-help" aria-label="Controls" rows={keyHelp} />
          <hr />
        </>
      )}
      {!keyHelp && <LessonButton />}
      <SettingsForm />
    </Dialog>
  );
}

function MemberMenu({ id, close }: { id: number; close(): void }): JSX.Element | null {
  const { room, isHost, send } = useRoom();
  const member = room.members.find((each) => each.id === id);
  useEffect(() => {
    if (!member) close();
  }, [member]);
  if (!member) return null;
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
        {!bot && !away && hostItem('Make host', 'They take over from you.', { type: 'host', member: id })}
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
      </Dialog>
    );
  }
  if (overlay === 'players') {
    return (
      <Dialog title="In this room" onClose={close}>
        <Members />
        <hr />
        <NameField onDone={(name) => send({ type: 'rename', name })} />
        <LockSwitch />
      </Dialog>
    );
  }
  if ('member' in overlay) return <MemberMenu id={overlay.member} close={close} />;
  return <QuestionDialog question={overlay} onNo={close} onAnswered={closeAll} />;
}
