// The page of one room. It holds the connection, and shows the lobby, the match or the results.
import type { JSX } from 'preact';
import {
  type Dispatch,
  type StateUpdater,
  useEffect,
  useLayoutEffect,
  useMemo,
  useState,
} from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import { pollSession, seatOf, setInput } from '../../../shared/engine/net/session.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import type { Rules } from '../../../shared/engine/world/rules.ts';
import { playUiSound, UI_SOUNDS } from '../../audio/sound.ts';
import { createJoining, freePads, hearMessage, type Joining, keySetOf, padOf } from '../../input/joining.ts';
import { isDialogOpen } from '../../input/keyboard.ts';
import { latestPad } from '../../input/pads.ts';
import { viewIfLoaded } from '../../modes/index.ts';
import { type BrowserSession, openBrowserSession } from '../../net/session.ts';
import { rejoinTokenFor, rememberRoom } from '../../net/tokens.ts';
import { reloadForUpgrade } from '../../net/upgrade.ts';
import { rememberMap } from '../../net/uploads.ts';
import { sessionFrame } from '../../render/frame.ts';
import { OverPlay } from '../../render/hud.tsx';
import { isMuted } from '../../storage/muted.ts';
import { settings } from '../../storage/settings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { Fullscreen } from '../../ui/fullscreen.tsx';
import { useRedraw, useWindowEvent } from '../../ui/hooks.ts';
import type { FrameSource, GameLoop } from '../play/game-loop.ts';
import { Play } from '../play/play.tsx';
import { BigScreen, useRoleQuestion } from './big-screen.tsx';
import { PlayChat } from './chat.tsx';
import { CurrentRoom, isSeated, type Overlay, roomContextOf, useRoom } from './context.ts';
import { RoomDialog } from './dialogs.tsx';
import { RivalLoader } from './leaderboard.tsx';
import { Lobby } from './lobby.tsx';
import { CurrentJoining, JoinListener } from './local-players.tsx';
import { NamePrompt } from './name-prompt.tsx';
import { Results } from './results.tsx';
import { Blocked, Disconnected, NetworkStatus, StatusToast, useConnection } from './status.tsx';
import { ArrivalBanner, SpectatorBar } from './turn.tsx';

/** Adds the room to the home page's list, and an uploaded map to the lobby's thumbnails. */
function useRemembering(showsLobby: boolean): void {
  const { room, mode, modes, isHost, isRunning, hasCompany, hostName } = useRoom();
  const [saved] = room.savedWorlds;
  const savedMap = modes.find(({ name }) => name === saved?.mode)?.maps.find(({ id }) => id === saved.map);
  const world = saved && (savedMap?.name ?? 'world');
  // One-click games against bots would push a group's room off the list.
  const isWorthKeeping = showsLobby || hasCompany || !!world;
  useEffect(() => {
    if (isWorthKeeping)
      rememberRoom({ code: room.code, mode: room.mode, host: isHost ? undefined : hostName, world });
  }, [isWorthKeeping, room.mode, room.host, room.phase, world]);
  useEffect(() => {
    const isUploaded = mode?.maps.every(({ id }) => id !== room.map.id);
    if (isRunning && isUploaded) rememberMap({ ...room.map, mode: room.mode });
  }, [isRunning, room.map.id, mode]);
}

interface RoomScreenProps {
  readonly loop: GameLoop;
  readonly hasReturned: boolean;
  /** Only the last is shown. Closing it brings back the one before. */
  readonly overlays: readonly Overlay[];
  readonly setOverlays: Dispatch<StateUpdater<readonly Overlay[]>>;
}

function RoomScreen({ loop, hasReturned, overlays, setOverlays }: RoomScreenProps): JSX.Element {
  const { connection, room, me, locals, isRunning, open } = useRoom();
  const overlay = overlays.at(-1);
  const showsLobby = room.phase === 'lobby' && !rejoinTokenFor(room.code).startsAtOnce;
  const isPlaying = isRunning && locals.some(isSeated);
  const showsControllers = me?.bigScreen && room.members.some((each) => each.controller && isSeated(each));
  const close = (): void => setOverlays(overlays.slice(0, -1));
  // The box also loses the focus to a dialog that opens, which must stay.
  const closeChat = (): void => setOverlays((all) => all.filter((each) => each !== 'chat'));
  useRemembering(showsLobby);
  useRoleQuestion();
  useEffect(() => {
    if (overlay === 'chat' && !isRunning) close();
  });
  // A dialog holds the keys, so it must not stay open over a player whose turn has come.
  useLayoutEffect(() => {
    if (isPlaying && overlay && overlay !== 'chat') setOverlays([]);
  }, [isPlaying]);
  useWindowEvent('keydown', (event: KeyboardEvent) => {
    if (isDialogOpen() || event.repeat || event.isComposing) return;
    if (event.code === 'Escape') setOverlays(overlay ? [] : ['menu']);
    else if (event.key === 'Enter' && isRunning && event.target === document.body) open('chat');
    else return;
    event.preventDefault();
  });
  return (
    <>
      {showsLobby && <Lobby />}
      {room.phase === 'results' && room.result && <Results result={room.result} renderer={loop.renderer} />}
      {me?.bigScreen && <BigScreen />}
      {isRunning && (
        <>
          <PlayChat isOpen={overlay === 'chat'} onDone={closeChat} />
          <OverPlay>
            <NamePrompt />
          </OverPlay>
          {loop.renderer.active && <ArrivalBanner hasReturned={hasReturned} />}
          <NetworkStatus session={connection.session} showsFigures={settings().showsNetwork} />
          {!isPlaying && !showsControllers && <SpectatorBar loop={loop} />}
        </>
      )}
      <JoinListener loop={loop} />
      <RivalLoader />
      {overlay && (
        <RoomDialog key={overlays.length} {...{ overlay, loop, close }} closeAll={() => setOverlays([])} />
      )}
    </>
  );
}

interface OpenRoom {
  readonly connection: BrowserSession;
  readonly joining: Joining;
  /** This tab was in the room already, as before a refresh. */
  readonly hasReturned: boolean;
}

function openRoom(code: string, redraw: () => void): OpenRoom {
  const rulesFor = (mode: string): Rules | undefined => viewIfLoaded(mode, reloadForUpgrade)?.rules;
  const connection = openBrowserSession(code, rulesFor, (message) => {
    if (message?.type === 'chat' && !isMuted(connection.session.room?.code ?? code, message.member))
      playUiSound(UI_SOUNDS.chat);
    if (message) hearMessage(joining, message);
    redraw();
  });
  const joining = createJoining(connection.session, redraw);
  return { connection, joining, hasReturned: !!connection.session.token };
}

const frameSourceOf = ({ session }: BrowserSession, joining: Joining): FrameSource => ({
  devicesOf(local) {
    // A spectator chooses whom to follow with any pad.
    const isSpectator = local === 0 && seatOf(session) === NOBODY;
    const pad = padOf(joining, local) ?? (isSpectator ? latestPad(freePads(joining)) : undefined);
    return { keySet: keySetOf(joining, local), pad };
  },
  setInput: (input, local) => setInput(session, input, local),
  advance() {
    if (session.status === 'ended') return null;
    pollSession(session);
    return sessionFrame(session);
  },
});

export function Room({ code, modes }: { code: string; modes: readonly ModeInfo[] }): JSX.Element {
  const redraw = useRedraw();
  const [{ connection, joining, hasReturned }, setOpened] = useState(() => openRoom(code, redraw));
  const [overlays, setOverlays] = useState<readonly Overlay[]>([]);
  const source = useMemo(() => frameSourceOf(connection, joining), [connection]);
  const { status, goodbye } = connection.session;
  const rejoin = (): void => {
    setOverlays([]);
    setOpened(openRoom(code, redraw));
  };
  const hasStaleToken = useConnection(connection, rejoin);

  const open = (overlay: Overlay): void =>
    setOverlays((below) => [...below.filter((other) => other !== 'chat' && other !== overlay), overlay]);
  const context = roomContextOf(connection, modes, open);
  const tools = (
    <>
      <IconButton icon="invite" label="Invite a friend" onClick={() => open('invite')} />
      <IconButton icon="chat" label="Chat" onClick={() => open('chat')} />
      <Fullscreen as="button" />
      <IconButton icon="menu" label="Menu" onClick={() => open('menu')} />
    </>
  );
  const renderScreen = (loop: GameLoop): JSX.Element | null => {
    if (hasStaleToken) return null;
    if (status === 'ended') return goodbye && <Disconnected {...{ goodbye, modes }} onRejoin={rejoin} />;
    if (status === 'blocked') return <Blocked />;
    return (
      <CurrentRoom.Provider value={context}>
        <CurrentJoining.Provider value={joining}>
          {context && <RoomScreen {...{ loop, hasReturned, overlays, setOverlays }} />}
        </CurrentJoining.Provider>
        <StatusToast connection={connection} />
      </CurrentRoom.Provider>
    );
  };
  return (
    <Play
      source={source}
      goal={context?.mode?.blurb}
      label={context?.room.daily && 'Daily challenge'}
      tools={tools}
    >
      {renderScreen}
    </Play>
  );
}
