// A phone as a controller for the room's big screen. It loads no mode and is sent no world.
import './controller.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { cue } from '../../audio/music.ts';
import { chooseRole } from '../../net/phone-role.ts';
import { type BrowserSession, openBrowserSession } from '../../net/session.ts';
import { Emblem } from '../../render/hud.tsx';
import { COLOURS, seatIdentity, teamIdentity } from '../../render/palette.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { useRedraw, useTimeout } from '../../ui/hooks.ts';
import { QuestionDialog } from '../../ui/layout.tsx';
import { useWakeLock } from '../../ui/wake-lock.ts';
import { CurrentRoom, type Overlay, roomContextOf, useRoom } from '../room/context.ts';
import { Blocked, Disconnected, StatusToast, useConnection } from '../room/status.tsx';
import { Controls } from './controls.tsx';
import { ControllerMenu, OwnScreenButton, RoleQuestion, Waiting } from './panels.tsx';

const VIBRATION_MS = 90;
/** A big screen that is only being refreshed is back sooner than this. */
const SCREEN_GONE_AFTER_MS = 4000;

function ScreenGone(): JSX.Element | null {
  const [isDue, setDue] = useState(false);
  useTimeout(() => setDue(true), SCREEN_GONE_AFTER_MS);
  return isDue ? (
    <p class="screen-gone" role="status">
      The big screen has gone. <OwnScreenButton class="primary" />
    </p>
  ) : null;
}

function ControllerScreen({ isUndecided }: { isUndecided: boolean }): JSX.Element {
  const { connection, room, me, mode, open } = useRoom();
  const { playing, phase } = room;
  const bigScreen = room.members.find((member) => member.bigScreen);
  const team = playing?.team ?? me?.team;
  const identity = team ? teamIdentity(team) : seatIdentity(me?.seat ?? NOBODY);
  const aimed = playing?.controls.filter(({ aims }) => aims).map(({ label }) => label);
  const advice = aimed?.length ? `Drag ${aimed.join(' or ')} to aim` : undefined;
  useWakeLock();
  useEffect(() => {
    cue.isSilent = true;
    return () => {
      cue.isSilent = false;
    };
  }, []);
  // The link may be older than the big screen's last visit.
  useLayoutEffect(() => {
    if (isUndecided && !bigScreen) chooseRole(connection.session.options.code, 'screen');
  });
  return (
    <div class="screen controller" style={{ '--own': identity.colour }}>
      <header>
        <Emblem of={{ ...identity, colour: COLOURS.ink }} />
        <div>
          <bdi>{me?.name}</bdi>
          <small role="status">
            {phase === 'countdown' && playing ? 'Get ready!' : (advice ?? mode?.title)}
          </small>
        </div>
        <IconButton icon="menu" label="Menu" onClick={() => open('menu')} />
      </header>
      {(!bigScreen || bigScreen.away) && !isUndecided && <ScreenGone />}
      {!isUndecided && playing && <p>{mode?.blurb}</p>}
      {isUndecided && <RoleQuestion />}
      {!isUndecided && playing && <Controls key={JSON.stringify(playing)} controls={playing.controls} />}
      {!isUndecided && !playing && <Waiting key={phase} />}
    </div>
  );
}

function openController(code: string, redraw: () => void): BrowserSession {
  return openBrowserSession(code, null, (message) => {
    // An iPhone cannot vibrate, and other phones do so only once the page has been touched.
    if (message?.type === 'hit') navigator.vibrate?.(VIBRATION_MS);
    else redraw();
  });
}

interface ControllerProps {
  readonly code: string;
  readonly modes: readonly ModeInfo[];
  /** The player has yet to choose between this page and a screen of their own. */
  readonly isUndecided: boolean;
}

export function Controller({ code, modes, isUndecided }: ControllerProps): JSX.Element | null {
  const redraw = useRedraw();
  const [connection, setConnection] = useState(() => openController(code, redraw));
  const [overlay, setOverlay] = useState<Overlay>();
  const { status, goodbye, room } = connection.session;
  const close = (): void => setOverlay(undefined);
  const rejoin = (): void => setConnection(openController(code, redraw));
  const hasStaleToken = useConnection(connection, rejoin);
  // A menu must not stay over the controls of a player whose turn has come.
  useEffect(close, [!!room?.playing]);
  if (hasStaleToken) return null;
  if (status === 'ended') return goodbye && <Disconnected {...{ goodbye, modes }} onRejoin={rejoin} />;
  if (status === 'blocked') return <Blocked />;
  const context = roomContextOf(connection, modes, setOverlay);
  return (
    <CurrentRoom.Provider value={context}>
      {context && <ControllerScreen isUndecided={isUndecided} />}
      {context && overlay === 'menu' && <ControllerMenu close={close} />}
      {typeof overlay === 'object' && 'onYes' in overlay && (
        <QuestionDialog question={overlay} onNo={close} onAnswered={close} />
      )}
      <StatusToast connection={connection} />
    </CurrentRoom.Provider>
  );
}
