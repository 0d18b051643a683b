// The map's name, author, settings and size.
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { MAX_DRAWN_SIDE_TILES, MAX_TEXT_LENGTH } from '../../../shared/engine/maps/map.ts';
import { sizeProblem } from '../../../shared/engine/maps/validate.ts';
import { equals, vec } from '../../../shared/engine/math/vec2.ts';
import type { SettingSpec } from '../../../shared/engine/mode/editor.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { Choices } from '../../ui/fields.tsx';
import { useFilePicker } from '../../ui/files.tsx';
import { Dialog } from '../../ui/layout.tsx';
import { type Editor, saveMap } from '../editor.ts';
import { keepsPicture, resize, withoutPicture } from '../model/areas.ts';
import { cleanText, UNNAMED } from '../model/modes.ts';
import { currentMap, currentMode, edit, replaceMap } from '../model/state.ts';
import type { MapOpener } from './opener.ts';

const ANCHORS = ['Top', 'Middle', 'Bottom'].flatMap((row, y) =>
  ['left', 'centre', 'right'].map((column, x) => ({ label: `${row} ${column}`, at: vec(x / 2, y / 2) })),
);

function TextField(props: { editor: Editor; field: 'name' | 'author'; label: string }): JSX.Element {
  const { editor, field, label } = props;
  const { state } = editor;
  const [typed, setTyped] = useState(currentMap(state)[field]);
  // Each letter is saved, but all of them together are one step of the history.
  const type = (value: string): void => {
    setTyped(value);
    state.pending = { ...currentMap(state), [field]: cleanText(value) || (field === 'name' ? UNNAMED : '') };
    saveMap(editor);
  };
  const keep = (): void => editor.update(() => state.pending && edit(state, state.pending));
  useLayoutEffect(() => keep, []);
  return (
    <label class="row credit">
      {label}
      <input
        value={typed}
        maxLength={MAX_TEXT_LENGTH}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onChange={keep}
      />
    </label>
  );
}

export function Credits({ editor }: { editor: Editor }): JSX.Element {
  return (
    <>
      <TextField editor={editor} field="name" label="Name" />
      <TextField editor={editor} field="author" label="Author" />
    </>
  );
}

function Setting({ editor, spec }: { editor: Editor; spec: SettingSpec }): JSX.Element {
  const { key, label, choices } = spec;
  const map = currentMap(editor.state);
  const chosen = map.settings[key] ?? choices[0].value;
  const choose = (value: string): void => {
    const { [key]: _, ...others } = map.settings;
    // The default is left out, as it is in the formats that have no settings.
    const settings = value === choices[0].value ? others : { ...others, [key]: value };
    edit(editor.state, { ...map, settings });
  };
  return <Choices {...{ label, choices, chosen }} onChoose={(value) => editor.update(() => choose(value))} />;
}

function Resizer({ editor, onDone }: { editor: Editor; onDone(): void }): JSX.Element {
  const { state } = editor;
  const map = currentMap(state);
  const [size, setSize] = useState({ width: map.width, height: map.height });
  const [anchor, setAnchor] = useState(ANCHORS[0].at);
  const problem = sizeProblem(size, true);
  const losesPicture = map.picture && !keepsPicture(map, size, anchor);
  const isSameSize = size.width === map.width && size.height === map.height;
  const submit = (event: Event): void => {
    event.preventDefault();
    editor.update(() => replaceMap(state, resize(map, size, anchor)));
    onDone();
  };
  return (
    <form class="resizer" onSubmit={submit}>
      <div class="row">
        {(['width', 'height'] as const).map((side) => (
          <label key={side}>
            {side === 'width' ? 'Width' : 'Height'}
            <input
              type="number"
              min={1}
              max={MAX_DRAWN_SIDE_TILES}
              defaultValue={map[side]}
              onInput={({ currentTarget }) => setSize({ ...size, [side]: Number(currentTarget.value) })}
            />
          </label>
        ))}
        <fieldset class="anchors" aria-label="What stays put">
          {ANCHORS.map(({ label, at }) => (
            <button
              type="button"
              class="small"
              key={label}
              aria-label={label}
              title={`${label} stays put`}
              aria-pressed={equals(at, anchor)}
              onClick={() => setAnchor(at)}
            />
          ))}
        </fieldset>
        <TextButton type="submit" label="Resize" disabled={!!problem || isSameSize} />
      </div>
      <p class="note" role="status">
        {problem ??
          (losesPicture
            ? 'The ground keeps its shape, but loses its picture.'
            : 'In tiles. The dark square stays put.')}
      </p>
    </form>
  );
}

export function MapDialog(props: { editor: Editor; opener: MapOpener; onClose(): void }): JSX.Element {
  const { editor, opener, onClose } = props;
  const [picker, pick] = useFilePicker(opener.importGround, 'Picture');
  const { state } = editor;
  const dropPicture = (): void => editor.update(() => edit(state, withoutPicture(currentMap(state))));
  return (
    <Dialog title="This map" onClose={onClose}>
      <Credits editor={editor} />
      {currentMode(state).editor.settings?.map((spec) => (
        <Setting key={spec.key} editor={editor} spec={spec} />
      ))}
      {currentMap(state).terrain && (
        <div class="row">
          Replace the ground
          <TextButton class="small" label="Import a picture" disabled={!!opener.busyWith} onClick={pick} />
          {picker}
        </div>
      )}
      {opener.error && (
        <div class="map-upload">
          <p role="alert">{opener.error}</p>
        </div>
      )}
      {currentMap(state).picture && (
        <div class="row">
          The ground wears a picture
          <TextButton class="small" label="Use turf and soil" onClick={dropPicture} />
        </div>
      )}
      <hr />
      <Resizer editor={editor} onDone={onClose} />
    </Dialog>
  );
}
