// All else that can be done with a listed map.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { GalleryMap } from '../../../shared/engine/net/gallery.ts';
import { TextButton, TextLink } from '../../ui/buttons.tsx';
import { Dialog, QuestionDialog } from '../../ui/layout.tsx';
import { ReportDialog } from '../../ui/report.tsx';
import { InviteLink } from '../room/invite.tsx';

export function MapMenu(props: { map: GalleryMap; onUnlist(): void; onClose(): void }): JSX.Element {
  const { map, onUnlist, onClose } = props;
  const { id, name, author, mine } = map;
  const [step, setStep] = useState<'report' | 'unlist'>();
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
        <TextButton label={mine ? 'Unlist' : 'Report'} onClick={() => setStep(mine ? 'unlist' : 'report')} />
      </div>
    </Dialog>
  );
}
