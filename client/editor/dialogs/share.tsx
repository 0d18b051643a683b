// Sharing a map: as a file, or by a link.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { writeMap } from '../../../shared/engine/maps/format.ts';
import { rememberMap, uploadMaps } from '../../net/uploads.ts';
import { InviteLink, QrCode } from '../../screens/room/invite.tsx';
import { TextButton, TextLink } from '../../ui/buttons.tsx';
import { download } from '../../ui/files.tsx';
import { Dialog } from '../../ui/layout.tsx';
import type { Editor } from '../editor.ts';
import { type ExportFormat, exportsOf } from '../model/exports.ts';
import { currentMap } from '../model/state.ts';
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

export function PublishDialog({ editor, onClose }: { editor: Editor; onClose(): void }): JSX.Element {
  const [status, setStatus] = useState<{ isBusy?: boolean; error?: string; link?: string }>({});
  const { isBusy, error, link } = status;
  async function publish(): Promise<void> {
    setStatus({ isBusy: true });
    try {
      const { maps } = await uploadMaps(new File([writeMap(currentMap(editor.state))], 'map'));
      rememberMap(maps[0]);
      setStatus({ link: new URL(`#map/${maps[0].id}`, location.href).href });
    } catch (failure) {
      setStatus({ error: `${(failure as Error).message} Your draft is as it was.` });
    }
  }
  return (
    <Dialog title={link ? 'Published' : 'Publish'} onClose={onClose}>
      {link ? (
        <>
          <QrCode text={link} />
          <InviteLink link={link} note="Whoever opens the link gets a room of their own on this map." />
          <TextLink class="button primary" label="Open a room on it" href={link} />
        </>
      ) : (
        <>
          <Credits editor={editor} />
          <p class="note">
            A published map never changes. If you go on editing, publish again for a new link.
          </p>
          <div class="map-upload">{error && <p role="alert">{error}</p>}</div>
          <TextButton
            class="primary"
            label={isBusy ? 'Publishing…' : 'Publish and get a link'}
            disabled={isBusy}
            onClick={publish}
          />
        </>
      )}
    </Dialog>
  );
}
