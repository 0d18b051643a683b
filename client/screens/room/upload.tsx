// The host's own maps: a file, picked or dropped anywhere on the lobby, and the levels in it.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ClientRequest } from '../../../shared/engine/net/protocol.ts';
import { lastUpload, type Upload, type UploadedMap, uploadMaps } from '../../net/uploads.ts';
import { openWorldFile, WORLD_EXTENSION } from '../../net/worlds.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { FileWarnings, useFileDrop, useFilePicker } from '../../ui/files.tsx';
import { lazyComponent } from '../../ui/layout.tsx';
import type { Picture } from '../../ui/picture.ts';
import type { PictureDialogProps } from '../../ui/picture-dialog.tsx';
import { useRoom } from './context.ts';

const PictureDialog = lazyComponent<PictureDialogProps>(
  async () => (await import('../../ui/picture-dialog.tsx')).PictureDialog,
);

const choiceOf = ({ mode, id }: UploadedMap): ClientRequest => ({ type: 'configure', mode, map: id });

function Levels({ upload: { fileName, maps } }: { upload: Upload }): JSX.Element {
  const { room, modes, send } = useRoom();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const chosen = list.current?.querySelector<HTMLElement>('[aria-pressed="true"]');
    if (chosen) list.current?.scrollTo(0, chosen.offsetTop - chosen.offsetHeight / 2);
  }, [maps]);
  return (
    <ol ref={list} aria-label={`Maps in ${fileName}`}>
      {maps.map((map) => (
        <li key={map.id}>
          <button
            type="button"
            class="small"
            aria-pressed={map.id === room.map.id}
            onClick={() => send(choiceOf(map))}
          >
            <b>{maps.length > 1 ? map.name : fileName}</b>
            <small>{map.author || modes.find(({ name }) => name === map.mode)?.title}</small>
          </button>
        </li>
      ))}
    </ol>
  );
}

export function MapUpload(): JSX.Element {
  const { isHost, send } = useRoom();
  const [busyWith, setBusyWith] = useState<string>();
  const [error, setError] = useState<string>();
  /** The last file, if it was a picture. It can be adjusted again. */
  const [picture, setPicture] = useState<Picture>();
  const [isAdjusting, setIsAdjusting] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const upload = lastUpload.get();

  async function whileBusy(file: File, work: () => Promise<unknown>): Promise<void> {
    setIsAdjusting(false);
    setError(undefined);
    setBusyWith(file.name);
    await work().catch((failure: Error) => setError(`${file.name}: ${failure.message}`));
    setBusyWith(undefined);
  }

  async function play(file: File): Promise<void> {
    const uploaded = await uploadMaps(file);
    lastUpload.set(uploaded);
    // A match that has begun meanwhile would be ended by a new choice.
    if (root.current) send(choiceOf(uploaded.maps[0]));
  }

  async function open(file: File): Promise<void> {
    if (file.name.endsWith(WORLD_EXTENSION)) return openWorldFile(file);
    setPicture(undefined);
    const read = await (await import('../../ui/picture.ts')).readPicture(file);
    setPicture(read);
    if (read && !read.isReady) setIsAdjusting(true);
    else await play(file);
  }

  function sendFile([file, another]: File[]): void {
    if (!file || busyWith) return;
    if (!isHost) setError('Only the host can choose a map.');
    else if (another) setError('Drop one file at a time.');
    else void whileBusy(file, () => open(file));
  }

  const sendAdjusted = (file: File): Promise<void> => whileBusy(file, () => play(file));

  const isOver = useFileDrop(sendFile);
  const [picker, pick] = useFilePicker(sendFile, 'Map file');
  useEffect(() => {
    if (busyWith || error) root.current?.scrollIntoView({ block: 'center' });
  }, [busyWith, error]);

  return (
    <div ref={root} class="map-upload">
      {isHost && (
        <div class="row">
          <p class="note" role="status">
            {busyWith
              ? `Reading ${busyWith}…`
              : 'Or drop in a picture, a LEVELS.HL or a Tumbledown map. The file sets the mode.'}
          </p>
          <TextButton class="small" label="Open a file" disabled={!!busyWith} onClick={pick} />
          {picker}
        </div>
      )}
      {error && <p role="alert">{error}</p>}
      {isHost && <FileWarnings warnings={upload?.warnings} />}
      {isHost && picture && (
        <div class="row">
          <p class="note">{picture.isReady && picture.sizeNote}</p>
          <TextButton
            class="small"
            label="Adjust the picture"
            disabled={!!busyWith}
            onClick={() => setIsAdjusting(true)}
          />
        </div>
      )}
      {isHost && picture && isAdjusting && (
        <PictureDialog
          picture={picture}
          onDone={(imported) => sendAdjusted(new File([imported.picture], picture.fileName))}
          onClose={() => setIsAdjusting(false)}
        />
      )}
      {isHost && upload && <Levels upload={upload} />}
      {isHost && isOver && <p class="drop-target">Drop it to play it</p>}
    </div>
  );
}

/** After a match on one level of an uploaded file, this button starts the next level. */
export function NextUploaded(): JSX.Element | null {
  const { room, send } = useRoom();
  const maps = lastUpload.get()?.maps ?? [];
  const next = maps.find((_, index) => maps[index - 1]?.id === room.map.id);
  if (!next) return null;
  const play = (): void => {
    send(choiceOf(next));
    send({ type: 'start' });
  };
  return <TextButton label={`Next: ${next.name}`} onClick={play} />;
}
