// What can be set for the selection, or else for the tool in hand.
import type { JSX } from 'preact';
import { BRUSH_SIZES, brushLayer, MIRRORS } from './commands.ts';
import { deleteSelection, edit, itemsOf, mapOn, modeOn, type Tool } from './model/desk.ts';
import { changeThing, swapThings } from './model/things.ts';
import type { Studio } from './studio.ts';

const TIPS: Partial<Record<Tool, string>> = {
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

function ThingFields({ studio, index }: { studio: Studio; index: number }): JSX.Element {
  const { desk } = studio;
  const [mode, map] = [modeOn(desk), mapOn(desk)];
  const thing = map.things[index];
  const { values = [], isOrdered } = mode.editor.things?.[thing.kind] ?? {};
  const fellows = map.things.flatMap(({ kind }, each) => (kind === thing.kind ? [each] : []));
  const setValue = (key: string, value: number): void => {
    const change = { values: { ...thing.values, [key]: value } };
    desk.pending = changeThing(mode, desk.history.map, index, change, desk.mirror);
  };
  const swapWith = (other: number): void => {
    edit(desk, swapThings(map, index, other));
    desk.selection = { thing: other };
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
          onInput={(value) => studio.update(() => setValue(spec.key, value))}
          onDone={() => studio.update(() => edit(desk, mapOn(desk)))}
        />
      ))}
      {isOrdered &&
        ['Earlier', 'Later'].map((label, side) => {
          const other = fellows[fellows.indexOf(index) + 2 * side - 1];
          return (
            <button
              type="button"
              class="small"
              key={label}
              disabled={other === undefined}
              onClick={() => studio.update(() => swapWith(other))}
            >
              {label}
            </button>
          );
        })}
    </>
  );
}

function AreaFields({ studio, size }: { studio: Studio; size: string }): JSX.Element {
  const toggle = (): void => {
    studio.copiesSelection = !studio.copiesSelection;
  };
  return (
    <>
      <strong>{size}</strong>
      <button
        type="button"
        class="small"
        aria-pressed={studio.copiesSelection}
        onClick={() => studio.update(toggle)}
      >
        Drag a copy
      </button>
    </>
  );
}

function ToolFields({ studio }: { studio: Studio }): JSX.Element {
  const { desk } = studio;
  const layer = brushLayer(desk);
  const isPlacing = desk.item.layer === 'thing' && !['eraser', 'select', 'pan'].includes(desk.tool);
  const tip = isPlacing ? 'Press to place one, and drag one to move it' : TIPS[desk.tool];
  if (tip) return <span>{tip}</span>;
  return (
    <Slider
      label="Size"
      range={BRUSH_SIZES[layer]}
      value={desk.sizes[layer]}
      onInput={(size) => studio.update(() => Object.assign(desk.sizes, { [layer]: size }))}
    />
  );
}

export function Inspector({ studio }: { studio: Studio }): JSX.Element {
  const { desk } = studio;
  const { selection, mirror } = desk;
  return (
    <div class="inspector">
      {!selection ? (
        <ToolFields studio={studio} />
      ) : 'thing' in selection ? (
        <ThingFields studio={studio} index={selection.thing} />
      ) : (
        <AreaFields studio={studio} size={`${selection.area.width} × ${selection.area.height} tiles`} />
      )}
      {selection && (
        <button type="button" class="small" onClick={() => studio.update(() => deleteSelection(desk))}>
          Delete
        </button>
      )}
      {mirror !== 'off' && <span class="mirrored">Mirror: {MIRRORS[mirror].toLowerCase()}</span>}
    </div>
  );
}
