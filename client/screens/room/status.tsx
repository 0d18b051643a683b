// What the page says when it is not simply in a room.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Goodbye } from '../../../shared/net/messages.ts';
import hat from '../../assets/icon.svg';
import type { Visit } from '../../net/visit.ts';
import { Heading } from '../parts/fields.tsx';

const REFUSAL_MS = 5000;
/** After these, coming in again as a newcomer cannot work or is not welcome. */
const FINAL_REASONS = ['unknown-room', 'closed', 'fault', 'kicked'];

export function Notice({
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

export function Farewell({ goodbye, onRejoin }: { goodbye: Goodbye; onRejoin(): void }): JSX.Element {
  const { reason, message } = goodbye;
  return (
    <Notice title={reason === 'unknown-room' ? 'Nobody here' : 'Out of the room'} text={message}>
      {!FINAL_REASONS.includes(reason) && (
        <button type="button" class="primary" onClick={onRejoin}>
          {reason === 'replaced' ? 'Play here instead' : 'Join again'}
        </button>
      )}
    </Notice>
  );
}

export function Blocked(): JSX.Element {
  return (
    <Notice
      title="Cannot connect"
      text="The page loaded, but its WebSocket does not open. Most likely a proxy or a firewall is blocking WebSockets: a reverse proxy must pass on the Upgrade and Host headers. Still trying…"
    />
  );
}

function statusLine({ session: { status, goodbye, isOutdated } }: Visit): string | undefined {
  if (status === 'connecting') return `${goodbye && !goodbye.url ? goodbye.message : ''} Connecting…`.trim();
  if (status === 'reconnecting') return `${goodbye?.message ?? 'The connection was lost.'} Reconnecting…`;
  return isOutdated
    ? 'The server has a newer version of the game. If this page does not reload by itself, reload it.'
    : undefined;
}

export function Toast({ visit }: { visit: Visit }): JSX.Element {
  const { refusal } = visit;
  const [dismissed, setDismissed] = useState<Visit['refusal']>(null);
  useEffect(() => {
    const timer = setTimeout(() => setDismissed(refusal), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);
  const text = statusLine(visit) ?? (refusal === dismissed ? undefined : refusal?.message);
  return <div role="status">{text && <p class={`toast ${visit.session.status}`}>{text}</p>}</div>;
}
