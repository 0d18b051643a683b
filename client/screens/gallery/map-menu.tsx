// All else that can be done with a listed map.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Leaderboard } from '../../../shared/engine/mode/leaderboard.ts';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { GalleryMap } from '../../../shared/engine/net/gallery.ts';
import { TextButton, TextLink } from '../../ui/buttons.tsx';
import { Dialog, QuestionDialog } from '../../ui/layout.tsx';
import { ReportDialog } from '../../ui/report.tsx';
import { LeaderboardDialog } from '../leaderboard/lazy-dialog.ts';
import { InviteLink } from '../room/invite.tsx';
import { boardOfListing } from './board.ts';

interface MapMenuProps {
  readonly map: GalleryMap;
  readonly mode: ModeInfo | undefined;
  onUnlist(): void;
  onClose(): void;
}

export function MapMenu({ map, mode, onUnlist, onClose }: MapMenuProps): JSX.Element {
  const { id, name, author, mine } = map;
  const [step, setStep] = useState<'report' | 'unlist' | 'board'>();
  const [board, setBoard] = useState<Leaderboard>();
  // A map that cannot be fetched cannot be played either, and playing it says why.
  useEffect(() => void boardOfListing(map).then(setBoard, console.warn), [id]);
  if (step === 'board' && board) return <LeaderboardDialog {...{ board, mode, onClose }} mapName={name} />;
  if (step === 'report') return <ReportDialog kind="map" {...{ id, name, onClose }} />;
  if (step === 'unlist') {
    const text = 'It leaves the gallery, and loses its likes and plays. Its link goes on working.';
    const question = { title: `Unlist ${name}?`, text, action: 'Unlist', onYes: onUnlist };
    return <QuestionDialog question={question} onNo={onClose} onAnswered={onClose} />;
  }
  return (
    <Dialog title={name} onClose={onClose}>
      {author && (
        <p class="byline">
          By <bdi>{author}</bdi>
        </p>
      )}
      <div class="actions">
        <TextLink class="button primary" label="Play with friends" href={`#map/${id}`} />
        <TextLink label={mine ? 'Make a new version' : 'Open in the editor'} href={`#editor/${id}`} />
      </div>
      <InviteLink
        link={new URL(`#map/${id}`, location.href).href}
        label="Link to the map"
        note="Whoever opens the link gets a room of their own on this map."
      />
      <div class="actions">
        {board && <TextButton icon="records" label="Leaderboard" onClick={() => setStep('board')} />}
        <TextButton label={mine ? 'Unlist' : 'Report'} onClick={() => setStep(mine ? 'unlist' : 'report')} />
      </div>
    </Dialog>
  );
}
