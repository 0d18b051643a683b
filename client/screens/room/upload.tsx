// The host's own maps: a file, picked or dropped anywhere on the lobby, and the levels in it.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ClientRequest } from '../../../shared/engine/net/protocol.ts';
import { lastUpload, type Upload, type UploadedMap, uploadMaps } from '../../net/uploads.ts';
import { openWorldFile, WORLD_EXTENSION } from '../../net/worlds.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { FileWarnings, useFileDrop, useFilePicker } from '../../ui/files.tsx';
import { useRoom } from './context.ts';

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
  const root = useRef<HTMLDivElement>(null);
  const upload = lastUpload.get();

  async function sendFile([file, another]: File[]): Promise<void> {
    if (!file || busyWith) return;
    if (!isHost) return setError('Only the host can choose a map.');
    if (another) return setError('Drop one file at a time.');
    setError(undefined);
    setBusyWith(file.name);
    try {
      if (file.name.endsWith(WORLD_EXTENSION)) return await openWorldFile(file);
      const uploaded = await uploadMaps(file);
      lastUpload.set(uploaded);
      // A match that has begun meanwhile would be ended by a new choice.
      if (root.current) send(choiceOf(uploaded.maps[0]));
    } catch (failure) {
      setError(`${file.name}: ${(failure as Error).message}`);
    }
    setBusyWith(undefined);
  }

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
              : 'Or drop in a PNG, a LEVELS.HL or a Tumbledown map. The file sets the mode.'}
          </p>
          <TextButton class="small" label="Open a file" disabled={!!busyWith} onClick={pick} />
          {picker}
        </div>
      )}
      {error && <p role="alert">{error}</p>}
      {isHost && <FileWarnings warnings={upload?.warnings} />}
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
