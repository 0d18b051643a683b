// The host's own maps: a file, picked or dropped anywhere on the lobby, and the levels in it.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { ClientRequest } from '../../../shared/engine/net/protocol.ts';
import { loadView } from '../../modes/index.ts';
import {
  hasMap,
  isPack,
  lastUpload,
  recentUploads,
  rememberUpload,
  type Upload,
  uploadMaps,
} from '../../net/uploads.ts';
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

// The words beside it say as much, so a lobby that cannot fetch it goes without it.
const MapThumbnail = lazyComponent<{ mode: string; id: string }>(async () =>
  import('../../ui/thumbnail.tsx').then(
    (loaded) => loaded.MapThumbnail,
    () => () => null,
  ),
);

/** The options that are for one player only, such as a campaign. */
function soloOptions(mode: ModeInfo | undefined): Record<string, string> {
  const chosen = mode?.options.flatMap(({ key, choices }) =>
    choices.filter(({ seats }) => seats?.max === 1).map(({ value }) => [key, value]),
  );
  return Object.fromEntries(chosen ?? []);
}

/** A pack goes on from the first level that has not been cleared. */
async function choiceIn(
  upload: Upload,
  modes: readonly ModeInfo[],
  isAlone: boolean,
): Promise<ClientRequest> {
  const [{ mode, id }] = upload.maps;
  if (!isPack(upload)) return { type: 'configure', mode, map: id };
  const view = await loadView(mode).catch(() => undefined);
  const map = view?.resumeMap?.(upload.maps.map((level) => level.id)) ?? id;
  return {
    type: 'configure',
    mode,
    map,
    options: isAlone ? soloOptions(modes.find(({ name }) => name === mode)) : {},
  };
}

/** One request gives the rows of all levels. If it fails, the pack is listed without thumbnails. */
async function withRows(pack: Upload, file: File): Promise<Upload> {
  try {
    const { maps } = await (await import('../../net/convert.ts')).convertFile(file);
    const rows = new Map(maps.map((map) => [map.name, [...map.rows]]));
    return { ...pack, maps: pack.maps.map((map) => ({ ...map, rows: rows.get(map.name) })) };
  } catch {
    return pack;
  }
}

function RecentFiles({ onChoose }: { onChoose(upload: Upload): void }): JSX.Element | null {
  const { room, modes } = useRoom();
  const uploads = recentUploads();
  const chosen = uploads.find((upload) => hasMap(upload, room.map.id));
  if (uploads.length === 0) return null;
  return (
    <ol aria-label="Your files">
      {uploads.map((upload) => {
        const { fileName, maps } = upload;
        const title = modes.find(({ name }) => name === maps[0].mode)?.title;
        return (
          <li key={`${fileName} ${maps[0].id}`}>
            <button
              type="button"
              class="small"
              aria-pressed={upload === chosen}
              onClick={() => onChoose(upload)}
            >
              <b>{fileName}</b>
              <small>{isPack(upload) ? `${title}, ${maps.length} levels` : title}</small>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

/** What became of a file. `modeBefore` is the mode that the room had until then. */
function ChosenFile({ upload, modeBefore }: { upload: Upload; modeBefore?: string }): JSX.Element {
  const { room, mode } = useRoom();
  const hasSwitched = modeBefore && modeBefore !== room.mode;
  return (
    <>
      <div class="chosen-file">
        <MapThumbnail key={room.map.id} mode={room.mode} id={room.map.id} />
        <p role="status">
          The map is from <bdi>{upload.fileName}</bdi>. {hasSwitched && <b>The mode is now {mode?.title}.</b>}
        </p>
      </div>
      <FileWarnings warnings={upload.warnings} />
    </>
  );
}

export function MapUpload(): JSX.Element {
  const { room, modes, isHost, send } = useRoom();
  const [busyWith, setBusyWith] = useState<string>();
  const [error, setError] = useState<string>();
  /** The last file, if it was a picture. It can be adjusted again. */
  const [picture, setPicture] = useState<Picture>();
  const [isAdjusting, setIsAdjusting] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const outcome = useRef<HTMLDivElement>(null);
  /** It is a new object whenever a file is chosen. */
  const [before, setBefore] = useState<{ mode: string }>();
  const upload = lastUpload.get();
  const isChosen = isHost && !!upload && hasMap(upload, room.map.id);

  async function whileBusy(file: File, work: () => Promise<unknown>): Promise<void> {
    setIsAdjusting(false);
    setError(undefined);
    setBusyWith(file.name);
    await work().catch((failure: Error) => setError(`${file.name}: ${failure.message}`));
    setBusyWith(undefined);
  }

  async function choose(upload: Upload): Promise<void> {
    rememberUpload(upload);
    setBefore({ mode: room.mode });
    const choice = await choiceIn(upload, modes, room.members.length === 1);
    // A match that has begun meanwhile would be ended by a new choice.
    if (root.current) send(choice);
  }

  async function play(file: File): Promise<void> {
    const uploaded = await uploadMaps(file);
    await choose(isPack(uploaded) ? await withRows(uploaded, file) : uploaded);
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
  // Once the host has chosen another map, the file is no longer news.
  useEffect(
    () => (isChosen ? () => setBefore((now) => (now === before ? undefined : now)) : undefined),
    [isChosen, before],
  );
  useEffect(() => {
    // A new mode's options move all that is below them, so this is done again when the room has taken the map.
    if (busyWith || error || (isChosen && before)) outcome.current?.scrollIntoView({ block: 'center' });
  }, [busyWith, error, isChosen, before]);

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
      <div ref={outcome}>
        {error && <p role="alert">{error}</p>}
        {isChosen && <ChosenFile upload={upload} modeBefore={before?.mode} />}
      </div>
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
      {isHost && <RecentFiles onChoose={choose} />}
      {isHost && isOver && <p class="drop-target">Drop it to play it</p>}
    </div>
  );
}
