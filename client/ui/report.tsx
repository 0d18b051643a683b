// Telling the server's host of a listed map or a leaderboard's entry that should not be there.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_REASON_LENGTH } from '../../shared/engine/net/gallery.ts';
import { callAsGuest } from '../net/guest.ts';
import { useAction } from './action.ts';
import { IconButton, TextButton } from './buttons.tsx';
import { Dialog, Failure } from './layout.tsx';

interface ReportProps {
  readonly kind: 'map' | 'entry';
  readonly id: string;
  /** The map's name, or the player's. */
  readonly name: string;
}

export function ReportDialog({ kind, id, name, onClose }: ReportProps & { onClose(): void }): JSX.Element {
  const [reason, setReason] = useState('');
  const [isSent, setSent] = useState(false);
  const { isBusy, error, run } = useAction();
  const send = (event: Event): void => {
    event.preventDefault();
    run(() => callAsGuest('reports', 'POST', { kind, id, reason }).then(() => setSent(true)));
  };
  return (
    <Dialog title={`Report ${name}`} onClose={onClose}>
      <p role="status">
        {isSent
          ? 'Thank you. The host of this server has your report.'
          : 'Only the host of this server sees a report. It does not carry your name.'}
      </p>
      {!isSent && (
        <form class="row" onSubmit={send}>
          <input
            class="wide"
            aria-label="What is wrong?"
            placeholder="What is wrong?"
            maxLength={MAX_REASON_LENGTH}
            value={reason}
            onInput={({ currentTarget }) => setReason(currentTarget.value)}
          />
          <TextButton type="submit" label="Send" disabled={isBusy} />
        </form>
      )}
      <Failure text={error} />
    </Dialog>
  );
}

export function ReportButton(props: ReportProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="flag" label={`Report ${props.name}`} onClick={() => setOpen(true)} />
      {isOpen && <ReportDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
