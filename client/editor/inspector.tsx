// What can be set for the selection, or else for the tool in hand.
import type { JSX } from 'preact';
import { BRUSH_SIZES, brushLayer, MIRRORS } from './commands.ts';
import { currentMap, currentMode, deleteSelection, type EditorTool, edit, itemsOf } from './model/desk.ts';
import { changeThing, swapThings } from './model/things.ts';
import type { Editor } from './studio.ts';

const TIPS: Partial<Record<EditorTool, string>> = {
  box: 'Drag from corner to corner',
  fill: 'Fills all that is joined and alike',
  select: 'Pick a thing, or drag round some tiles',
  pan: 'Drag the map',
};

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
    state.pending = changeThing(mode, state.history.map, index, change, state.mirror);
  };
  const swapWith = (other: number): void => {
    edit(state, swapThings(map, index, other));
    state.selection = { thing: other };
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
      {isOrdered &&
        ['Earlier', 'Later'].map((label, side) => {
          const other = sameKind[sameKind.indexOf(index) + 2 * side - 1];
          return (
            <button
              type="button"
              class="small"
              key={label}
              disabled={other === undefined}
              onClick={() => editor.update(() => swapWith(other))}
            >
              {label}
            </button>
          );
        })}
    </>
  );
}

function AreaFields({ editor, size }: { editor: Editor; size: string }): JSX.Element {
  const toggle = (): void => {
    editor.copiesSelection = !editor.copiesSelection;
  };
  return (
    <>
      <strong>{size}</strong>
      <button
        type="button"
        class="small"
        aria-pressed={editor.copiesSelection}
        onClick={() => editor.update(toggle)}
      >
        Drag a copy
      </button>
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

export function Inspector({ editor }: { editor: Editor }): JSX.Element {
  const { state } = editor;
  const { selection, mirror } = state;
  return (
    <div class="inspector">
      {!selection ? (
        <ToolFields editor={editor} />
      ) : 'thing' in selection ? (
        <ThingFields editor={editor} index={selection.thing} />
      ) : (
        <AreaFields editor={editor} size={`${selection.area.width} × ${selection.area.height} tiles`} />
      )}
      {selection && (
        <button type="button" class="small" onClick={() => editor.update(() => deleteSelection(state))}>
          Delete
        </button>
      )}
      {mirror !== 'off' && <span class="mirrored">Mirror: {MIRRORS[mirror].toLowerCase()}</span>}
    </div>
  );
}
