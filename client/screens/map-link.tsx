// A published map's link, `#map/ID`. It opens a new room on that map.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { hostRoom } from '../net/tickets.ts';
import { MessageScreen } from './room/status.tsx';

export function MapLink({ id }: { id: string }): JSX.Element | null {
  const [error, setError] = useState<string>();
  const open = (): void => {
    setError(undefined);
    // Or the browser's Back button would lead to the link again, and so to yet another room.
    hostRoom({ map: id }, false, 'replace').catch(({ message }: Error) => setError(message));
  };
  useEffect(open, []);
  if (!error) return null;
  return (
    <MessageScreen title="Cannot open this map" text={error}>
      <button type="button" class="primary" onClick={open}>
        Try again
      </button>
    </MessageScreen>
  );
}
