// What the page says about its connection: why it ended, that it is being retried, and that it is weak.

import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { Goodbye } from '../../../shared/engine/net/protocol.ts';
import type { Session } from '../../../shared/engine/net/session.ts';
import type { BrowserSession } from '../../net/session.ts';
import { createRoom } from '../../net/tokens.ts';
import { WeakLink } from '../../render/hud.tsx';
import { TextButton } from '../../ui/buttons.tsx';
import { useTimeout } from '../../ui/hooks.ts';
import { inspected } from '../../ui/inspect.ts';
import { MessageScreen } from '../../ui/layout.tsx';

const REFUSAL_MS = 5000;

/** `action` labels a button that tries again. It is absent where that cannot work, or is not welcome. */
const ENDINGS: Readonly<Record<string, { title: string; advice?: string; action?: string }>> = {
  'unknown-room': { title: 'Expired or mistyped link' },
  closed: { title: 'Out of the room' },
  fault: { title: 'Out of the room' },
  kicked: { title: 'Out of the room' },
  banned: { title: 'You cannot join' },
  locked: { title: 'The room is locked', advice: 'Ask its host to unlock it.', action: 'Try again' },
  full: { title: 'No place left', advice: 'You can join when someone leaves.', action: 'Try again' },
  replaced: { title: 'Out of the room', action: 'Play here instead' },
};

/** Closes the connection when its page goes. Returns true while a stale token is being replaced by way of `rejoin`. */
export function useConnection(connection: BrowserSession, rejoin: () => void): boolean {
  const hasStaleToken = connection.session.goodbye?.reason === 'unknown-token';
  useLayoutEffect(() => {
    inspected.session = connection.session;
    return connection.close;
  }, [connection]);
  // The session has dropped the token, so the next hello goes by the guest's secret alone.
  useEffect(() => {
    if (hasStaleToken) rejoin();
  }, [hasStaleToken]);
  return hasStaleToken;
}

interface DisconnectedProps {
  readonly goodbye: Goodbye;
  readonly modes: readonly ModeInfo[];
  onRejoin(): void;
}

export function Disconnected({ goodbye, modes: [mode], onRejoin }: DisconnectedProps): JSX.Element {
  const { reason, message } = goodbye;
  const {
    title,
    advice = '',
    action,
  } = ENDINGS[reason] ?? { title: 'Out of the room', action: 'Join again' };
  const [failure, setFailure] = useState<string>();
  const openNewRoom = (): unknown =>
    createRoom({ mode: mode.name }, false).then(
      (address) => location.replace(address),
      (error: Error) => setFailure(error.message),
    );
  return (
    <MessageScreen title={title} text={failure ?? `${message} ${advice}`.trim()}>
      {action && <TextButton class="primary" label={action} onClick={onRejoin} />}
      {reason === 'unknown-room' && (
        <TextButton class="primary" label="Open a new room" disabled={!mode} onClick={openNewRoom} />
      )}
    </MessageScreen>
  );
}

export function Blocked(): JSX.Element {
  return (
    <MessageScreen
      title="Cannot connect"
      text="The page loaded, but its WebSocket does not open. Most likely a proxy or a firewall is blocking WebSockets: a reverse proxy must pass on the Upgrade and Host headers. Still trying…"
    />
  );
}

function statusLine({ session: { status, goodbye, isOutdated, room } }: BrowserSession): string | undefined {
  if (status === 'connecting') return `${goodbye && !goodbye.url ? goodbye.message : ''} Connecting…`.trim();
  if (status === 'reconnecting') return `${goodbye?.message ?? 'The connection was lost.'} Reconnecting…`;
  if (room?.unsaved && room.phase !== 'lobby') return 'The server cannot save this world just now.';
  return isOutdated
    ? 'The server has a newer version of the game. If this page does not reload by itself, reload it.'
    : undefined;
}

const percent = (speed: number): string => `${Math.round(100 * speed)}%`;

/** A match can stay slow for minutes, so this is said only at first, and `NetworkStatus` keeps a short sign of it. */
function useSlowLine(speed: number | undefined): string | undefined {
  const [isTold, setTold] = useState(false);
  useTimeout(() => setTold(!!speed), REFUSAL_MS, !!speed);
  if (!speed || isTold) return undefined;
  return `The server cannot keep up with this match, so it runs at ${percent(speed)} speed for now.`;
}

export function StatusToast({ connection }: { connection: BrowserSession }): JSX.Element {
  const { refusal } = connection;
  const [dismissed, setDismissed] = useState<BrowserSession['refusal']>(null);
  useTimeout(() => setDismissed(refusal), REFUSAL_MS, refusal);
  const slowLine = useSlowLine(connection.session.room?.speed);
  const text = statusLine(connection) ?? (refusal === dismissed ? undefined : refusal?.message) ?? slowLine;
  return <div role="status">{text && <p class={`toast ${connection.session.status}`}>{text}</p>}</div>;
}

/** Shows the network's figures if the player has asked for them, and otherwise only a sign of a slow match or a weak link. */
export function NetworkStatus({
  session,
  showsFigures,
}: {
  session: Session;
  showsFigures: boolean;
}): JSX.Element | null {
  const [overlay, setOverlay] = useState<typeof import('./network-stats.tsx')>();
  useEffect(() => {
    if (showsFigures) import('./network-stats.tsx').then(setOverlay);
  }, [showsFigures]);
  if (showsFigures && overlay) return <overlay.NetworkStats session={session} />;
  if (session.room?.speed) return <p class="network">Busy server: {percent(session.room.speed)} speed</p>;
  const isWeak = session.room?.members.some(({ id, weakLink }) => id === session.member && weakLink);
  return isWeak ? (
    <p class="network">
      <WeakLink /> {Math.round(session.roundTripMs)} ms
    </p>
  ) : null;
}
