import type { JSX } from 'preact';
import { fetchModes } from '../net/api.ts';
import { prefersStillness, SETTINGS_CHANGED } from '../settings.ts';
import { Home } from './home/home.tsx';
import { useFetched, useRedraw, useWindowEvent } from './parts/hooks.ts';
import { Room } from './room/room.tsx';

const RETRY_MS = 3000;

/** An invitation is `#CODE`. Chat programs like to take the sentence's full stop along with a link. */
const codeInAddress = (): string => /^#([\w-]{1,32})/.exec(location.hash)?.[1] ?? '';

export function App(): JSX.Element {
  const redraw = useRedraw();
  useWindowEvent('hashchange', redraw);
  useWindowEvent(SETTINGS_CHANGED, redraw);
  const modes = useFetched(fetchModes, RETRY_MS, 'until-answered');
  const code = codeInAddress();
  return (
    <main class={prefersStillness() ? 'still' : undefined}>
      {code ? (
        <Room key={code} code={code} modes={modes.value ?? []} />
      ) : (
        <Home modes={modes.value ?? []} error={modes.error} />
      )}
    </main>
  );
}
