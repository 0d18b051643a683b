// Sharing a map: as a file, by a link, or in the gallery.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { writeMap } from '../../../shared/engine/maps/format.ts';
import { usePublicLists } from '../../net/public-lists.ts';
import { rememberMap, type UploadedMap, uploadMaps } from '../../net/uploads.ts';
import { InviteLink, QrCode } from '../../screens/room/invite.tsx';
import { useAction } from '../../ui/action.ts';
import { TextButton, TextLink } from '../../ui/buttons.tsx';
import { download, FileWarnings } from '../../ui/files.tsx';
import { Dialog, Failure } from '../../ui/layout.tsx';
import type { Editor } from '../editor.ts';
import { type ExportFormat, exportsOf } from '../model/exports.ts';
import { currentMap } from '../model/state.ts';
import { ListingOffer } from './listing.tsx';
import { Credits } from './map.tsx';

function save({ fileName, write }: ExportFormat): void {
  download(new Blob([write()], { type: 'application/octet-stream' }), fileName);
}

export function ExportDialog({ editor, onClose }: { editor: Editor; onClose(): void }): JSX.Element {
  return (
    <Dialog title="Export" onClose={onClose}>
      {exportsOf(currentMap(editor.state)).map((format) => (
        <div class="row" key={format.label}>
          <p class="note">{format.problem ?? format.note}</p>
          <TextButton label={format.label} disabled={!!format.problem} onClick={() => save(format)} />
        </div>
      ))}
    </Dialog>
  );
}

function Published({ editor, map }: { editor: Editor; map: UploadedMap }): JSX.Element {
  const link = new URL(`#map/${map.id}`, location.href).href;
  const hasLists = usePublicLists();
  return (
    <>
      {hasLists && (
        <>
          <ListingOffer editor={editor} map={map} />
          <hr />
        </>
      )}
      <QrCode text={link} />
      <InviteLink link={link} note="Whoever opens the link gets a room of their own on this map." />
      <TextLink class="button primary" label="Open a room on it" href={link} />
    </>
  );
}

export function PublishDialog({ editor, onClose }: { editor: Editor; onClose(): void }): JSX.Element {
  const [published, setPublished] = useState<UploadedMap>();
  const [warnings, setWarnings] = useState<readonly string[]>();
  const { isBusy, error, run } = useAction();
  const { origin } = editor.draft;
  async function publish(): Promise<void> {
    const { maps, warnings: given } = await uploadMaps(new File([writeMap(currentMap(editor.state))], 'map'));
    rememberMap(maps[0]);
    setPublished(maps[0]);
    setWarnings(given);
  }
  return (
    <Dialog title={published ? 'Published' : 'Publish'} onClose={onClose}>
      <FileWarnings warnings={warnings} />
      {published ? (
        <Published editor={editor} map={published} />
      ) : (
        <>
          <Credits editor={editor} />
          {origin && (
            <p class="note">
              You began with <bdi>{origin.name}</bdi> from the gallery. Please keep its credit.
            </p>
          )}
          <p class="note">
            A published map never changes. If you go on editing, publish again for a new link.
          </p>
          <Failure text={error && `${error} Your draft is as it was.`} />
          <TextButton
            class="primary"
            label={isBusy ? 'Publishing…' : 'Publish and get a link'}
            disabled={isBusy}
            onClick={() => run(publish)}
          />
        </>
      )}
    </Dialog>
  );
}
