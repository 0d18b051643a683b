// The host's own maps: a file, picked or dropped anywhere on the lobby, and the levels in it.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { lastUpload, type Upload, type UploadedMap, uploadMaps } from '../../net/uploads.ts';
import { useFileDrop } from '../../ui/files.tsx';
import type { RoomContext } from './context.ts';

function choose({ send }: RoomContext, { mode, id }: UploadedMap): void {
  send({ type: 'configure', mode, map: id });
}

function Levels({
  context,
  upload: { fileName, maps },
}: {
  context: RoomContext;
  upload: Upload;
}): JSX.Element {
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
            aria-pressed={map.id === context.room.map.id}
            onClick={() => choose(context, map)}
          >
            <b>{maps.length > 1 ? map.name : fileName}</b>
            <small>{map.author || context.modes.find(({ name }) => name === map.mode)?.title}</small>
          </button>
        </li>
      ))}
    </ol>
  );
}

export function MapUpload({ context }: { context: RoomContext }): JSX.Element {
  const [busyWith, setBusyWith] = useState<string>();
  const [error, setError] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const root = useRef<HTMLDivElement>(null);
  const upload = lastUpload.get();

  async function take([file, another]: File[]): Promise<void> {
    if (!file || busyWith) return;
    if (!context.isHost) return setError('Only the host can choose a map.');
    if (another) return setError('Drop one file at a time.');
    setError(undefined);
    setBusyWith(file.name);
    try {
      const uploaded = await uploadMaps(file);
      lastUpload.set(uploaded);
      // A match that has begun meanwhile would be ended by a new choice.
      if (root.current) choose(context, uploaded.maps[0]);
    } catch (failure) {
      setError(`${file.name}: ${(failure as Error).message}`);
    }
    setBusyWith(undefined);
  }

  const isOver = useFileDrop(take);
  useEffect(() => {
    if (busyWith || error) root.current?.scrollIntoView({ block: 'center' });
  }, [busyWith, error]);

  return (
    <div ref={root} class="map-upload">
      {context.isHost && (
        <div class="row">
          <p class="note" role="status">
            {busyWith
              ? `Reading ${busyWith}…`
              : 'Or drop in your own: a PNG, a LEVELS.HL or a Tumbledown map.'}
          </p>
          <button type="button" class="small" disabled={!!busyWith} onClick={() => picker.current?.click()}>
            Open a file
          </button>
          <input
            ref={picker}
            type="file"
            aria-label="Map file"
            hidden
            onChange={({ currentTarget }) => {
              take([...(currentTarget.files ?? [])]);
              // So that the same file can be picked again once it is mended.
              currentTarget.value = '';
            }}
          />
        </div>
      )}
      {error && <p role="alert">{error}</p>}
      {context.isHost && upload && <Levels context={context} upload={upload} />}
      {context.isHost && isOver && <p class="drop-target">Drop it to play it</p>}
    </div>
  );
}

/** After a match on one level of a file, the host's way on to the next. */
export function NextUploaded({ context }: { context: RoomContext }): JSX.Element | null {
  const maps = lastUpload.get()?.maps ?? [];
  const next = maps.find((_, index) => maps[index - 1]?.id === context.room.map.id);
  if (!next) return null;
  const play = (): void => {
    choose(context, next);
    context.send({ type: 'start' });
  };
  return (
    <button type="button" onClick={play}>
      Next: {next.name}
    </button>
  );
}
