// What the buttons and the keys do. The list of shortcuts is made from this too.
import { clamp } from '../../shared/engine/math/scalar.ts';
import { addScaled, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { keyLabel } from '../input/bindings.ts';
import type { KeyHelpRow } from '../ui/fields.tsx';
import { copySelection, cutSelection, pasteSelection } from './clipboard.ts';
import { type Editor, fitMap, lookAt, zoom } from './editor.ts';
import { wholeOf } from './model/areas.ts';
import { redo, undo } from './model/history.ts';
import type { Mirror } from './model/mirror.ts';
import { itemsOf } from './model/modes.ts';
import * as edits from './model/state.ts';
import type { ToolIconName } from './tool-button.tsx';

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 80;

export const BRUSH_SIZES = { ground: { min: 0.25, max: 12, step: 0.25 }, tile: { min: 1, max: 9, step: 1 } };
export const MIRRORS: Readonly<Record<Mirror, string>> = {
  off: 'Off',
  sideways: 'Left and right',
  upright: 'Top and bottom',
  both: 'Four ways',
};

export const TIPS: Partial<Record<edits.EditorTool, string>> = {
  box: 'Drag from corner to corner',
  fill: 'Fills all that is joined and alike',
  select: 'Pick a thing, or drag round some tiles',
  pan: 'Drag the map',
};

interface Command {
  readonly label: string;
  /** The keys as `keyOf` names them. The first is the one that is shown. */
  readonly keys: readonly string[];
  run(editor: Editor, key?: string): void;
}

export interface ToolbarCommand extends Command {
  readonly icon: ToolIconName;
  isOn?(editor: Editor): boolean;
  isDisabled?(editor: Editor): boolean;
}

const cycle = <T>(items: readonly T[], index: number, by = 1): T =>
  items[(index + by + items.length) % items.length];

function tool(name: edits.EditorTool, label: string, key: string): ToolbarCommand {
  const isOn = ({ state }: Editor): boolean => state.tool === name;
  return { icon: name, label, keys: [key], isOn, run: ({ state }) => edits.chooseTool(state, name) };
}

export const TOOLS: readonly ToolbarCommand[] = [
  tool('brush', 'Brush', 'B'),
  tool('line', 'Line', 'L'),
  tool('box', 'Rectangle', 'R'),
  tool('fill', 'Fill', 'F'),
  tool('eraser', 'Eraser', 'E'),
  tool('select', 'Select and move', 'V'),
  tool('pan', 'Pan', 'H'),
  {
    icon: 'mirror',
    label: 'Mirror',
    keys: ['M'],
    isOn: ({ state }) => state.mirror !== 'off',
    run({ state }) {
      const mirrors = Object.keys(MIRRORS) as Mirror[];
      state.mirror = cycle(mirrors, mirrors.indexOf(state.mirror));
    },
  },
];

export const HISTORY: readonly ToolbarCommand[] = [
  {
    icon: 'undo',
    label: 'Undo',
    keys: ['Ctrl+Z'],
    isDisabled: ({ state }) => state.history.past.length === 0,
    run: ({ state }) => edits.moveInHistory(state, undo),
  },
  {
    icon: 'redo',
    label: 'Redo',
    keys: ['Ctrl+Y', 'Ctrl+Shift+Z'],
    isDisabled: ({ state }) => state.history.future.length === 0,
    run: ({ state }) => edits.moveInHistory(state, redo),
  },
];

export const VIEWING: readonly ToolbarCommand[] = [
  {
    icon: 'forecast',
    label: 'Forecast',
    keys: ['G'],
    isOn: ({ showsForecast }) => showsForecast,
    isDisabled: ({ state }) => !edits.currentMode(state).editor.forecast,
    run: (editor) => Object.assign(editor, { showsForecast: !editor.showsForecast }),
  },
  { icon: 'zoomOut', label: 'Zoom out', keys: ['-'], run: (editor) => zoom(editor, 1 / ZOOM_STEP) },
  { icon: 'zoomIn', label: 'Zoom in', keys: ['+', '='], run: (editor) => zoom(editor, ZOOM_STEP) },
  { icon: 'fit', label: 'Whole map', keys: ['0'], run: fitMap },
];

const ARROWS: Readonly<Record<string, Vec2>> = {
  ArrowLeft: vec(-1, 0),
  ArrowRight: vec(1, 0),
  ArrowUp: vec(0, -1),
  ArrowDown: vec(0, 1),
};

/** Each of these has a key for each direction. */
const DIRECTED: readonly Command[] = [
  {
    label: 'Smaller or larger brush',
    keys: ['[', ']'],
    run({ state }, key) {
      const layer = edits.brushLayer(state);
      const { min, max, step } = BRUSH_SIZES[layer];
      state.sizes[layer] = clamp(state.sizes[layer] + (key === '[' ? -step : step), min, max);
    },
  },
  {
    label: 'Previous or next in the palette',
    keys: ['Q', 'W'],
    run({ state }, key) {
      const items = itemsOf(edits.currentMode(state));
      const index = items.findIndex(({ name }) => name === state.item.name);
      edits.chooseItem(state, cycle(items, index, key === 'Q' ? -1 : 1));
    },
  },
  {
    label: 'Move the selection, or pan',
    keys: Object.keys(ARROWS),
    run(editor, key = '') {
      if (editor.state.selection) edits.nudgeSelection(editor.state, ARROWS[key]);
      else lookAt(editor, addScaled(editor.camera.centre, ARROWS[key], PAN_PIXELS / editor.camera.scale));
    },
  },
];

const SELECTING: readonly Command[] = [
  {
    label: 'Select all',
    keys: ['Ctrl+A'],
    run: ({ state }) =>
      Object.assign(state, { tool: 'select', selection: { area: wholeOf(edits.currentMap(state)) } }),
  },
  { label: 'Copy', keys: ['Ctrl+C'], run: copySelection },
  { label: 'Cut', keys: ['Ctrl+X'], run: cutSelection },
  { label: 'Paste, in any draft', keys: ['Ctrl+V'], run: pasteSelection },
  { label: 'Select nothing', keys: ['Escape'], run: ({ state }) => edits.chooseTool(state, state.tool) },
  {
    label: 'Delete the selection',
    keys: ['Delete', 'Backspace'],
    run: ({ state }) => edits.deleteSelection(state),
  },
];

export const COMMANDS: readonly Command[] = [...TOOLS, ...HISTORY, ...VIEWING, ...SELECTING, ...DIRECTED];

export const SHORTCUTS: readonly KeyHelpRow[] = [
  ['Test the map', 'T'],
  ['Is it any good?', 'P'],
  ['Erase with any tool', 'Right button'],
  ['Pan with any tool', 'Space', 'Two fingers'],
  ['Zoom', 'Wheel', 'Pinch'],
  ['Drag a copy', 'Alt'],
  ...COMMANDS.map((command): KeyHelpRow => {
    const keys = DIRECTED.includes(command) ? command.keys : [command.keys[0]];
    return [command.label, ...keys.map((key) => (key.startsWith('Arrow') ? keyLabel(key) : key))];
  }),
];

/** Command counts as Control. AltGr, which some keyboards need for brackets, counts as nothing. */
export function keyOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return (ctrlKey && !altKey) || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}
