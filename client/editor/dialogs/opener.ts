// Turns files and pictures into drafts, and keeps the state that the dialogs show meanwhile.
import { useState } from 'preact/hooks';
import type { GameMap } from '../../../shared/engine/maps/map.ts';
import type { EditableMode } from '../../../shared/engine/mode/mode.ts';
import { convertFile } from '../../net/convert.ts';
import { settings } from '../../storage/settings.ts';
import { readPicture } from '../../ui/picture.ts';
import type { ImportedPicture } from '../../ui/picture-dialog.tsx';
import { openAsDraft } from '../drafts/actions.ts';
import type { Editor } from '../editor.ts';
import { withGround } from '../model/areas.ts';
import { EDITABLE_MODES, newDraft } from '../model/modes.ts';
import { currentMap, replaceMap } from '../model/state.ts';
import type { PictureImport } from './picture.tsx';

export interface MapOpener {
  readonly busyWith?: string;
  readonly error?: string;
  /** The maps of a file that holds several. */
  readonly levels: readonly GameMap[];
  /** What the server left out of the last file, or doubts about it, until its owner has read that. */
  readonly warnings: readonly string[];
  /** A picture whose owner has yet to say what is ground. */
  readonly importing?: PictureImport;
  /** Whatever goes wrong, the open draft stays as it was. */
  open(what: string, fetchMaps: () => Promise<readonly GameMap[]>): Promise<void>;
  /** A picture becomes a map of `mode` if that has terrain, and else of the mode that takes a bare PNG. */
  openFiles(files: readonly File[], mode?: EditableMode): void;
  /** Replaces the open draft's terrain with a picture, as one step of its history. */
  importGround(files: readonly File[]): void;
  endImport(): void;
  forgetWarnings(): void;
  forgetError(): void;
}

export function useMapOpener(editor: Editor, onOpened: () => void): MapOpener {
  const [status, setStatus] = useState<Pick<MapOpener, 'busyWith' | 'error'>>({});
  const [levels, setLevels] = useState<readonly GameMap[]>([]);
  const [importing, setImporting] = useState<PictureImport>();
  const [warnings, setWarnings] = useState<readonly string[]>([]);

  async function readFile(file: File): Promise<GameMap[]> {
    const answer = await convertFile(file);
    setWarnings(answer.warnings ?? []);
    return [...answer.maps];
  }

  async function attempt(what: string, work: () => Promise<void>): Promise<void> {
    if (status.busyWith) return;
    setStatus({ busyWith: what });
    try {
      await work();
      setStatus({});
    } catch (failure) {
      setStatus({ error: `${what}: ${(failure as Error).message}` });
    }
  }

  function attemptFile([file, another]: readonly File[], work: (file: File) => Promise<void>): void {
    if (another) setStatus({ error: 'Drop one file at a time.' });
    else if (file) attempt(file.name, () => work(file));
  }

  async function take(maps: readonly GameMap[]): Promise<void> {
    if (maps.length > 1) return setLevels(maps);
    await openAsDraft(editor, maps[0]);
    onOpened();
  }

  const open: MapOpener['open'] = (what, fetchMaps) => attempt(what, async () => take(await fetchMaps()));

  /** The server places the starts on a picture of the mode that takes a bare PNG. Other modes keep their starter's. */
  async function openFile(file: File, wanted?: EditableMode): Promise<void> {
    const mode = wanted?.customMaps.palette.terrain
      ? wanted
      : EDITABLE_MODES.find((each) => each.customMaps.takesPng);
    const picture = await readPicture(file);
    const takesPng = mode?.customMaps.takesPng;
    if (!mode || !picture || (takesPng && picture.isReady && !picture.sizeNote))
      return take(await readFile(file));
    const map = newDraft(mode, settings().name.trim());
    const toMaps = async (ground: ImportedPicture): Promise<GameMap[]> =>
      takesPng ? readFile(new File([ground.picture], file.name)) : [withGround(map, ground)];
    setImporting({ picture, map, onDone: (ground) => open(file.name, () => toMaps(ground)) });
  }

  async function importGround(file: File): Promise<void> {
    const [picture, map] = [await readPicture(file), currentMap(editor.state)];
    if (!picture)
      throw new Error('It is damaged, too large or not a picture. Use a PNG, JPEG, WebP, GIF or BMP.');
    const onDone = (ground: ImportedPicture): void => {
      editor.update(() => replaceMap(editor.state, withGround(currentMap(editor.state), ground)));
      onOpened();
    };
    setImporting({ picture, map, onDone });
  }

  return {
    ...status,
    levels,
    warnings,
    importing,
    open,
    openFiles: (files, mode) => attemptFile(files, (file) => openFile(file, mode)),
    importGround: (files) => attemptFile(files, importGround),
    endImport: () => setImporting(undefined),
    forgetWarnings: () => setWarnings([]),
    forgetError: () => setStatus(({ busyWith }) => ({ busyWith })),
  };
}
