// The panels around the map: the palette, the inspector and the list of problems.
import type { JSX } from 'preact';
import { type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import type { EditableMode } from '../../shared/engine/mode/mode.ts';
import { registerPicture } from '../render/physics/terrain.ts';
import { TextButton } from '../ui/buttons.tsx';
import { blankMap } from '../ui/drafts.ts';
import { Thumbnail, type ThumbnailSpec } from '../ui/thumbnail.tsx';
import { copySelection, pasteSelection } from './clipboard.ts';
import { BRUSH_SIZES, MIRRORS, TIPS } from './commands.ts';
import { storageProblem } from './drafts/store.ts';
import { type Editor, lookAt } from './editor.ts';
import { itemsOf, maxCountOf, type PaletteItem } from './model/modes.ts';
import { paintGround, paintTiles } from './model/paint.ts';
import { brushLayer, chooseItem, currentMap, currentMode, deleteSelection, edit } from './model/state.ts';
import { changeThing, countOf, swapThings } from './model/things.ts';
import { problemPosition } from './overlay.ts';

const SAMPLE_ID = 'sample';
const SAMPLE_SIZE = { width: 25, height: 31 };
const MIDDLE = vec(12.5, 11.5);
const MAX_LISTED = 3;
const CLOSE_PIXELS_PER_TILE = 24;

/** A bare map with the item in its middle. */
function sampleOf(mode: EditableMode, { layer, name }: PaletteItem): ThumbnailSpec {
  const blank = blankMap(mode, SAMPLE_SIZE);
  const spec = (map: ThumbnailSpec['map'], tiles: number, centre = MIDDLE): ThumbnailSpec => ({
    mode,
    map,
    id: SAMPLE_ID,
    closeUp: { tiles, centre },
  });
  registerPicture(SAMPLE_ID, undefined);
  if (layer === 'tile')
    return spec(paintTiles(blank, { type: 'box', from: MIDDLE, to: MIDDLE }, name, 'off'), 1.3);
  if (layer === 'ground') {
    const mound = vec(MIDDLE.x, MIDDLE.y + 3);
    return spec(paintGround(blank, { type: 'line', from: mound, to: mound, size: 7 }, true, 'off'), 4);
  }
  const { reach = 1, flag, isOrdered } = mode.editor.things?.[name] ?? {};
  const centre = flag === undefined ? MIDDLE : vec(MIDDLE.x + 0.5, MIDDLE.y - 0.4);
  // An ordered thing may not be drawn without a second one, as with a pair of portals.
  const things = [MIDDLE, ...(isOrdered ? [vec(0.5, 0.5)] : [])].map((at) => ({ kind: name, ...at }));
  return spec({ ...blank, things }, 2.3 * reach, centre);
}

/** What can be painted and placed, each shown as the mode's view draws it. */
export function Palette({ editor }: { editor: Editor }): JSX.Element {
  const { state } = editor;
  const [mode, map] = [currentMode(state), currentMap(state)];
  return (
    <fieldset class="palette" aria-label="Palette">
      {itemsOf(mode).map((item) => (
        <button
          type="button"
          key={`${mode.title} ${item.name}`}
          title={item.label}
          aria-label={item.label}
          aria-pressed={item.name === state.item.name}
          onClick={() => editor.update(() => chooseItem(state, item))}
        >
          <Thumbnail of={() => sampleOf(mode, item)} />
          <span>{item.label}</span>
          {item.layer === 'thing' && (
            <small>
              {countOf(map.things, item.name)}/{maxCountOf(map, item.name)}
            </small>
          )}
        </button>
      ))}
    </fieldset>
  );
}

interface SliderProps {
  readonly label: string;
  readonly range: { readonly min: number; readonly max: number; readonly step: number };
  readonly value: number;
  onInput(value: number): void;
  onDone?(): void;
}

function Slider({ label, range: { min, max, step }, value, onInput, onDone }: SliderProps): JSX.Element {
  return (
    <label>
      {label}
      <input
        type="range"
        {...{ min, max, step, value }}
        onInput={({ currentTarget }) => onInput(currentTarget.valueAsNumber)}
        onChange={onDone}
      />
      <b aria-hidden="true">{value}</b>
    </label>
  );
}

function ThingFields({ editor, index }: { editor: Editor; index: number }): JSX.Element {
  const { state } = editor;
  const [mode, map] = [currentMode(state), currentMap(state)];
  const thing = map.things[index];
  const { values = [], isOrdered } = mode.editor.things?.[thing.kind] ?? {};
  const sameKind = map.things.flatMap(({ kind }, each) => (kind === thing.kind ? [each] : []));
  const setValue = (key: string, value: number): void => {
    const change = { values: { ...thing.values, [key]: value } };
    state.pending = changeThing(state.history.map, index, change, state.mirror);
  };
  const swapButton = (label: string, by: number): JSX.Element => {
    const other = sameKind[sameKind.indexOf(index) + by];
    const swap = (): void => {
      edit(state, swapThings(map, index, other));
      state.selection = { thing: other };
      editor.update();
    };
    return <TextButton class="small" label={label} disabled={other === undefined} onClick={swap} />;
  };
  return (
    <>
      <strong>{itemsOf(mode).find(({ name }) => name === thing.kind)?.label}</strong>
      {values.map((spec) => (
        <Slider
          key={spec.key}
          label={spec.label}
          range={spec}
          value={thing.values?.[spec.key] ?? spec.usual}
          onInput={(value) => editor.update(() => setValue(spec.key, value))}
          onDone={() => editor.update(() => edit(state, currentMap(state)))}
        />
      ))}
      {isOrdered && swapButton('Earlier', -1)}
      {isOrdered && swapButton('Later', 1)}
    </>
  );
}

function AreaFields({ editor, size }: { editor: Editor; size: string }): JSX.Element {
  const { copiesSelection } = editor;
  const toggle = (): void =>
    editor.update(() => Object.assign(editor, { copiesSelection: !copiesSelection }));
  return (
    <>
      <strong>{size}</strong>
      <TextButton class="small" label="Drag a copy" aria-pressed={copiesSelection} onClick={toggle} />
    </>
  );
}

function ToolFields({ editor }: { editor: Editor }): JSX.Element {
  const { state } = editor;
  const layer = brushLayer(state);
  const isPlacing = state.item.layer === 'thing' && !['eraser', 'select', 'pan'].includes(state.tool);
  const tip = isPlacing ? 'Press to place one, and drag one to move it' : TIPS[state.tool];
  if (tip) return <span>{tip}</span>;
  return (
    <Slider
      label="Size"
      range={BRUSH_SIZES[layer]}
      value={state.sizes[layer]}
      onInput={(size) => editor.update(() => Object.assign(state.sizes, { [layer]: size }))}
    />
  );
}

/** What can be set for the selection, or else for the current tool. */
export function Inspector({ editor }: { editor: Editor }): JSX.Element {
  const { state } = editor;
  const { selection, mirror } = state;
  const remove = (): void => editor.update(() => deleteSelection(state));
  return (
    <div class="inspector">
      {!selection && state.tool === 'select' && (
        <TextButton
          class="small"
          label="Paste"
          title="Paste (Ctrl+V)"
          onClick={() => pasteSelection(editor)}
        />
      )}
      {!selection ? (
        <ToolFields editor={editor} />
      ) : 'thing' in selection ? (
        <ThingFields editor={editor} index={selection.thing} />
      ) : (
        <AreaFields editor={editor} size={`${selection.area.width} × ${selection.area.height} tiles`} />
      )}
      {selection && (
        <TextButton
          class="small"
          label="Copy"
          title="Copy, to paste in any draft (Ctrl+C)"
          onClick={() => copySelection(editor)}
        />
      )}
      {selection && <TextButton class="small" label="Delete" onClick={remove} />}
      {mirror !== 'off' && <span class="mirrored">Mirror: {MIRRORS[mirror].toLowerCase()}</span>}
    </div>
  );
}

/** Lists each message once. A problem that has a place gets a button that takes the camera there. */
export function Problems({ editor }: { editor: Editor }): JSX.Element {
  const { map, problems } = editor.check;
  const distinct = [...new Map(problems.map((problem) => [problem.message, problem])).values()];
  const show = (at: Vec2): void =>
    lookAt(editor, problemPosition(map, at), Math.max(editor.camera.scale, CLOSE_PIXELS_PER_TILE));
  return (
    <div class="problems" role="status" aria-label="Problems">
      {storageProblem() && <p>{storageProblem()}</p>}
      {distinct.length === 0 && <p class="no-problems">Ready to play</p>}
      {distinct.slice(0, MAX_LISTED).map(({ message, at }) => (
        <p key={message}>
          {message}
          {at && <TextButton class="small" label="Show" onClick={() => show(at)} />}
        </p>
      ))}
      {distinct.length > MAX_LISTED && <p>And {distinct.length - MAX_LISTED} more</p>}
    </div>
  );
}
