// What the page says when it is not simply in a room.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Goodbye } from '../../../shared/net/messages.ts';
import hat from '../../assets/icon.svg';
import type { BrowserSession } from '../../net/visit.ts';
import { Heading } from '../parts/fields.tsx';

const REFUSAL_MS = 5000;
/** After these, coming in again as a newcomer cannot work or is not welcome. */
const FINAL_REASONS = ['unknown-room', 'closed', 'fault', 'kicked'];

export function MessageScreen({
  title,
  text,
  children,
}: {
  title: string;
  text: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="screen centred">
      <section class="paper notice">
        <img src={hat} alt="" />
        <Heading text={title} />
        <p role="alert">{text}</p>
        <div class="actions">
          {children}
          <a class="button" href="./">
            Home
          </a>
        </div>
      </section>
    </div>
  );
}

export function Disconnected({ goodbye, onRejoin }: { goodbye: Goodbye; onRejoin(): void }): JSX.Element {
  const { reason, message } = goodbye;
  return (
    <MessageScreen title={reason === 'unknown-room' ? 'Nobody here' : 'Out of the room'} text={message}>
      {!FINAL_REASONS.includes(reason) && (
        <button type="button" class="primary" onClick={onRejoin}>
          {reason === 'replaced' ? 'Play here instead' : 'Join again'}
        </button>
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

function statusLine({ session: { status, goodbye, isOutdated } }: BrowserSession): string | undefined {
  if (status === 'connecting') return `${goodbye && !goodbye.url ? goodbye.message : ''} Connecting…`.trim();
  if (status === 'reconnecting') return `${goodbye?.message ?? 'The connection was lost.'} Reconnecting…`;
  return isOutdated
    ? 'The server has a newer version of the game. If this page does not reload by itself, reload it.'
    : undefined;
}

export function Toast({ connection }: { connection: BrowserSession }): JSX.Element {
  const { refusal } = connection;
  const [dismissed, setDismissed] = useState<BrowserSession['refusal']>(null);
  useEffect(() => {
    const timer = setTimeout(() => setDismissed(refusal), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);
  const text = statusLine(connection) ?? (refusal === dismissed ? undefined : refusal?.message);
  return <div role="status">{text && <p class={`toast ${connection.session.status}`}>{text}</p>}</div>;
}
