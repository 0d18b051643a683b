// A "beat my time" link, `#race/REPLAY/SEAT`. It needs no leaderboard, so it works for a run that is not listed too.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { createRoom, type RunInReplay } from '../../net/tokens.ts';
import { settings } from '../../storage/settings.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/layout.tsx';
import { InviteLink } from '../room/invite.tsx';

export const raceAddress = ({ replay, seat, name }: RunInReplay): string =>
  `#race/${replay}/${seat}${name ? `?${new URLSearchParams({ name })}` : ''}`;

/** Opens a room whose match starts at once, and returns its address. The same seed keeps a daily challenge one. */
export async function openRace(run: RunInReplay): Promise<string> {
  const { setup } = await (await import('./rival.ts')).loadRival(run);
  return createRoom({ ...setup, bots: 0 }, true, { rival: run });
}

export function BeatMyTime({ run }: { run: RunInReplay }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <TextButton class="small" label="Beat my time" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Beat my time" onClose={() => setOpen(false)}>
          <InviteLink
            link={new URL(raceAddress({ ...run, name: settings().name }), location.href).href}
            label="Link to the race"
            note="Whoever opens the link races your ghost at once, and can watch your replay."
            copiesAtOnce
          />
        </Dialog>
      )}
    </>
  );
}
