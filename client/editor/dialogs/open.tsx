// Opening another map: a draft, a new one, a built-in or published one, or one from a file.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { describeMode, requireMode } from '../../../shared/engine/mode/mode.ts';
import { randomSeed } from '../../render/local-match.ts';
import { settings } from '../../storage/settings.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { ModePicker } from '../../ui/fields.tsx';
import { useFilePicker } from '../../ui/files.tsx';
import { Dialog } from '../../ui/layout.tsx';
import { MapStrip } from '../../ui/map-strip.tsx';
import { fetchMap } from '../../ui/thumbnail.tsx';
import type { Editor } from '../editor.ts';
import { EDITABLE_MODES, newDraft } from '../model/modes.ts';
import { currentMode } from '../model/state.ts';
import { Drafts } from './drafts.tsx';
import type { MapOpener } from './opener.ts';

function Levels({ opener: { levels, open } }: { opener: MapOpener }): JSX.Element {
  return (
    <ol aria-label="Levels in the file">
      {levels.map((map) => (
        <li key={map.name}>
          <button type="button" class="small" onClick={() => open(map.name, async () => [map])}>
            <b>{map.name}</b>
            <small>{map.author}</small>
          </button>
        </li>
      ))}
    </ol>
  );
}

export function OpenDialog(props: { editor: Editor; opener: MapOpener; onClose(): void }): JSX.Element {
  const { editor, opener, onClose } = props;
  const [mode, setMode] = useState(currentMode(editor.state));
  const [picker, pick] = useFilePicker(opener.openFiles, 'Map file');
  const [picturePicker, pickPicture] = useFilePicker((files) => opener.openFiles(files, mode), 'Picture');
  const choose = (name: string): void => setMode(requireMode(EDITABLE_MODES, name));
  const openNew = (): unknown =>
    opener.open(mode.title, async () => [newDraft(mode, settings().name.trim())]);
  const openListed = (id: string): Promise<void> =>
    opener.open(mode.title, async () => [await fetchMap(mode, id, randomSeed())]);
  return (
    <Dialog title="Make a map" onClose={onClose}>
      <Drafts editor={editor} onOpened={onClose} />
      <ModePicker modes={EDITABLE_MODES.map(describeMode)} chosen={mode.rules.name} onChoose={choose} />
      <div class="actions">
        <TextButton class="primary" label={`New ${mode.title} map`} onClick={openNew} />
        {mode.customMaps.palette.terrain && (
          <TextButton label="New from a picture" disabled={!!opener.busyWith} onClick={pickPicture} />
        )}
        <TextButton label="Open a file" disabled={!!opener.busyWith} onClick={pick} />
      </div>
      <div class="map-upload">
        {picker}
        {picturePicker}
        <p class="note" role="status">
          {opener.busyWith
            ? `Reading ${opener.busyWith}…`
            : 'A file can be a Tumbledown map, a picture or a LEVELS.HL. Whatever you open becomes a new draft.'}
        </p>
        {opener.error && <p role="alert">{opener.error}</p>}
        {opener.levels.length > 0 && <Levels opener={opener} />}
      </div>
      <hr />
      <b>Or start from one of these</b>
      <MapStrip mode={mode.rules.name} offered={mode.maps} onChoose={openListed} />
    </Dialog>
  );
}
