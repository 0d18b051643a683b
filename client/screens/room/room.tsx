// The page of one room. It holds the connection, and shows the lobby, the match or the results.
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import { pollSession, setInput } from '../../../shared/engine/net/session.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import type { Rules } from '../../../shared/engine/world/rules.ts';
import { playUiSound, UI_SOUNDS } from '../../audio/sound.ts';
import { isDialogOpen } from '../../input/keyboard.ts';
import { viewIfLoaded } from '../../modes/index.ts';
import { type BrowserSession, openBrowserSession, reloadForUpgrade } from '../../net/session.ts';
import { rejoinTokenFor, saveRejoinToken } from '../../net/tokens.ts';
import { rememberMap } from '../../net/uploads.ts';
import { sessionFrame } from '../../render/frame.ts';
import { settings } from '../../storage/settings.ts';
import { IconButton, TextButton } from '../../ui/buttons.tsx';
import { KeyHelp, type KeyHelpRow, NameField } from '../../ui/fields.tsx';
import { useRedraw, useWindowEvent } from '../../ui/hooks.ts';
import { inspected } from '../../ui/inspect.ts';
import { Dialog } from '../../ui/layout.tsx';
import { SettingsForm } from '../../ui/settings-form.tsx';
import type { FrameSource, GameLoop } from '../play/game-loop.ts';
import { keyNames } from '../play/hints.tsx';
import { Play } from '../play/play.tsx';
import { PlayChat } from './chat.tsx';
import { CurrentRoom, roomContextOf, useRoom } from './context.ts';
import { InviteLink, invitationTo, QrCode } from './invite.tsx';
import { Lobby, Seats } from './lobby.tsx';
import { Results } from './results.tsx';
import { Blocked, Disconnected, NetworkStats, StatusToast } from './status.tsx';

function Menu({ loop, onClose }: { loop: GameLoop; onClose(): void }): JSX.Element {
  const { active } = loop.renderer;
  const { isHost, mode, room, send, leave } = useRoom();
  const keyHelp = active?.view
    .controls(active.frame.world)
    .map((control): KeyHelpRow => [control.hint ?? control.label, ...keyNames(control, loop.devices.kind)]);
  const sendAndClose = (type: 'start' | 'lobby'): void => {
    send({ type });
    onClose();
  };
  return (
    <Dialog title={active ? `${mode?.title ?? room.mode}: ${room.map.name}` : 'Settings'} onClose={onClose}>
      {keyHelp && (
        <>
          <div class="actions">
            <TextButton class="primary" label="Play on" onClick={onClose} />
            {isHost && <TextButton label="Restart" onClick={() => sendAndClose('start')} />}
            {isHost && <TextButton label="Lobby" onClick={() => sendAndClose('lobby')} />}
            <TextButton label="Leave" onClick={leave} />
          </div>
          <KeyHelp class="key-help" aria-label="Controls" rows={keyHelp} />
          <details>
            <summary>Players</summary>
            <NameField onDone={(name) => send({ type: 'rename', name })} />
            <Seats />
          </details>
          <hr />
        </>
      )}
      <SettingsForm />
    </Dialog>
  );
}

type Overlay = 'menu' | 'invite' | 'chat' | null;

interface RoomOverlaysProps {
  readonly loop: GameLoop;
  readonly overlay: Overlay;
  setOverlay(overlay: Overlay): void;
}

function RoomOverlays({ loop, overlay, setOverlay }: RoomOverlaysProps): JSX.Element {
  const { connection, room, mode, me, send } = useRoom();
  const isRunning = room.phase === 'countdown' || room.phase === 'play';
  const close = (): void => setOverlay(null);
  useEffect(() => {
    const isUploaded = mode?.maps.every(({ id }) => id !== room.map.id);
    if (isRunning && isUploaded) rememberMap({ ...room.map, mode: room.mode });
  }, [isRunning, room.map.id, mode]);
  useEffect(() => {
    if (overlay === 'chat' && !isRunning) close();
  });
  useWindowEvent('keydown', (event: KeyboardEvent) => {
    if (isDialogOpen() || event.repeat || event.isComposing) return;
    if (event.code === 'Escape') setOverlay(overlay ? null : 'menu');
    else if (event.key === 'Enter' && isRunning && event.target === document.body) setOverlay('chat');
    else return;
    event.preventDefault();
  });
  return (
    <>
      {room.phase === 'lobby' && !rejoinTokenFor(room.code).startsAtOnce && <Lobby open={setOverlay} />}
      {room.phase === 'results' && room.result && <Results result={room.result} renderer={loop.renderer} />}
      {isRunning && <PlayChat isOpen={overlay === 'chat'} onDone={close} />}
      {isRunning && settings().showsNetwork && <NetworkStats session={connection.session} />}
      {isRunning && me?.seat === NOBODY && (
        <div class="hints">
          <TextButton label="Take a seat" onClick={() => send({ type: 'sit' })} />
        </div>
      )}
      {overlay === 'menu' && <Menu loop={loop} onClose={close} />}
      {overlay === 'invite' && (
        <Dialog title="Invite a friend" onClose={close}>
          <QrCode text={invitationTo(room.code)} />
          <InviteLink link={invitationTo(room.code)} copiesAtOnce />
        </Dialog>
      )}
    </>
  );
}

function openRoom(code: string, redraw: () => void): BrowserSession {
  const rulesFor = (mode: string): Rules | undefined => viewIfLoaded(mode, reloadForUpgrade)?.rules;
  return openBrowserSession(code, rulesFor, (message) => {
    if (message?.type === 'chat') playUiSound(UI_SOUNDS.chat);
    redraw();
  });
}

const frameSourceOf = ({ session }: BrowserSession): FrameSource => ({
  setInput: (input) => setInput(session, input),
  advance() {
    if (session.status === 'ended') return null;
    pollSession(session);
    return sessionFrame(session);
  },
});

export function Room({ code, modes }: { code: string; modes: readonly ModeInfo[] }): JSX.Element {
  const redraw = useRedraw();
  const [connection, setConnection] = useState(() => openRoom(code, redraw));
  const [overlay, setOverlay] = useState<Overlay>(null);
  const source = useMemo(() => frameSourceOf(connection), [connection]);
  useEffect(() => {
    inspected.session = connection.session;
    return connection.close;
  }, [connection]);

  const { status, goodbye } = connection.session;
  const context = roomContextOf(connection, modes);
  const rejoin = (): void => {
    if (goodbye?.reason === 'unknown-token') saveRejoinToken(code, { token: undefined });
    setConnection(openRoom(code, redraw));
  };
  const tools = (
    <>
      <IconButton icon="invite" label="Invite a friend" onClick={() => setOverlay('invite')} />
      <IconButton icon="chat" label="Chat" onClick={() => setOverlay('chat')} />
      <IconButton icon="menu" label="Menu" onClick={() => setOverlay('menu')} />
    </>
  );
  const renderOverlays = (loop: GameLoop): JSX.Element | null => {
    if (status === 'ended') return goodbye && <Disconnected goodbye={goodbye} onRejoin={rejoin} />;
    if (status === 'blocked') return <Blocked />;
    return (
      <CurrentRoom.Provider value={context}>
        {context && <RoomOverlays loop={loop} overlay={overlay} setOverlay={setOverlay} />}
        <StatusToast connection={connection} />
      </CurrentRoom.Provider>
    );
  };
  return (
    <Play source={source} goal={context?.mode?.blurb} tools={tools}>
      {renderOverlays}
    </Play>
  );
}
