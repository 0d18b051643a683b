// What the buttons and the keys do. The list of shortcuts is made from this too.
import { clamp } from '../../shared/math/scalar.ts';
import { addScaled, type Vec2, vec } from '../../shared/math/vec2.ts';
import type { GlyphName } from './glyph.tsx';
import { wholeOf } from './model/areas.ts';
import {
  chooseItem,
  chooseTool,
  type Desk,
  deleteSelection,
  itemsOf,
  mapOn,
  modeOn,
  moveInHistory,
  nudgeSelection,
  type Tool,
} from './model/desk.ts';
import { redo, undo } from './model/history.ts';
import type { Mirror } from './model/mirror.ts';
import { lookAt, type Studio, zoom } from './studio.ts';

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 80;

export const BRUSH_SIZES = { ground: { min: 0.25, max: 12, step: 0.25 }, tile: { min: 1, max: 9, step: 1 } };
export const MIRRORS: Readonly<Record<Mirror, string>> = {
  off: 'Off',
  sideways: 'Left and right',
  upright: 'Top and bottom',
  both: 'Four ways',
};

export interface Command {
  readonly label: string;
  /** As `keyOf` names them. The first is the one that is shown. */
  readonly keys: readonly string[];
  run(studio: Studio, key?: string): void;
}

export interface Button extends Command {
  readonly glyph: GlyphName;
  isOn?(studio: Studio): boolean;
  isIdle?(studio: Studio): boolean;
}

const after = <T>(items: readonly T[], index: number, by = 1): T =>
  items[(index + by + items.length) % items.length];

export const brushLayer = (desk: Desk): 'ground' | 'tile' =>
  desk.item.layer === 'thing' ? (mapOn(desk).terrain ? 'ground' : 'tile') : desk.item.layer;

function tool(name: Tool, label: string, key: string): Button {
  const isOn = ({ desk }: Studio): boolean => desk.tool === name;
  return { glyph: name, label, keys: [key], isOn, run: ({ desk }) => chooseTool(desk, name) };
}

export const TOOLS: readonly Button[] = [
  tool('brush', 'Brush', 'B'),
  tool('line', 'Line', 'L'),
  tool('box', 'Rectangle', 'R'),
  tool('fill', 'Fill', 'F'),
  tool('eraser', 'Eraser', 'E'),
  tool('select', 'Select and move', 'V'),
  tool('pan', 'Pan', 'H'),
  {
    glyph: 'mirror',
    label: 'Mirror',
    keys: ['M'],
    isOn: ({ desk }) => desk.mirror !== 'off',
    run({ desk }) {
      const mirrors = Object.keys(MIRRORS) as Mirror[];
      desk.mirror = after(mirrors, mirrors.indexOf(desk.mirror));
    },
  },
];

export const HISTORY: readonly Button[] = [
  {
    glyph: 'undo',
    label: 'Undo',
    keys: ['Ctrl+Z'],
    isIdle: ({ desk }) => desk.history.past.length === 0,
    run: ({ desk }) => moveInHistory(desk, undo),
  },
  {
    glyph: 'redo',
    label: 'Redo',
    keys: ['Ctrl+Y', 'Ctrl+Shift+Z'],
    isIdle: ({ desk }) => desk.history.future.length === 0,
    run: ({ desk }) => moveInHistory(desk, redo),
  },
];

export const VIEWING: readonly Button[] = [
  {
    glyph: 'forecast',
    label: 'Forecast',
    keys: ['G'],
    isOn: ({ showsForecast }) => showsForecast,
    isIdle: ({ desk }) => !modeOn(desk).editor.forecast,
    run: (studio) => Object.assign(studio, { showsForecast: !studio.showsForecast }),
  },
  { glyph: 'zoomOut', label: 'Zoom out', keys: ['-'], run: (studio) => zoom(studio, 1 / ZOOM_STEP) },
  { glyph: 'zoomIn', label: 'Zoom in', keys: ['+', '='], run: (studio) => zoom(studio, ZOOM_STEP) },
  { glyph: 'fit', label: 'Whole map', keys: ['0'], run: (studio) => Object.assign(studio, { shot: null }) },
];

const ARROWS: Readonly<Record<string, Vec2>> = {
  ArrowLeft: vec(-1, 0),
  ArrowRight: vec(1, 0),
  ArrowUp: vec(0, -1),
  ArrowDown: vec(0, 1),
};

/** Each has a key for each way. */
export const PAIRS: readonly Command[] = [
  {
    label: 'Smaller or larger brush',
    keys: ['[', ']'],
    run({ desk }, key) {
      const layer = brushLayer(desk);
      const { min, max, step } = BRUSH_SIZES[layer];
      desk.sizes[layer] = clamp(desk.sizes[layer] + (key === '[' ? -step : step), min, max);
    },
  },
  {
    label: 'Previous or next in the palette',
    keys: ['Q', 'W'],
    run({ desk }, key) {
      const items = itemsOf(modeOn(desk));
      const index = items.findIndex(({ name }) => name === desk.item.name);
      chooseItem(desk, after(items, index, key === 'Q' ? -1 : 1));
    },
  },
  {
    label: 'Move the selection, or pan',
    keys: Object.keys(ARROWS),
    run(studio, key = '') {
      if (studio.desk.selection) nudgeSelection(studio.desk, ARROWS[key]);
      else lookAt(studio, addScaled(studio.shown.centre, ARROWS[key], PAN_PIXELS / studio.shown.scale));
    },
  },
];

export const SELECTING: readonly Command[] = [
  {
    label: 'Select all',
    keys: ['Ctrl+A'],
    run: ({ desk }) => Object.assign(desk, { tool: 'select', selection: { area: wholeOf(mapOn(desk)) } }),
  },
  { label: 'Select nothing', keys: ['Escape'], run: ({ desk }) => chooseTool(desk, desk.tool) },
  { label: 'Delete the selection', keys: ['Delete', 'Backspace'], run: ({ desk }) => deleteSelection(desk) },
];

export const COMMANDS: readonly Command[] = [...TOOLS, ...HISTORY, ...VIEWING, ...SELECTING, ...PAIRS];

/** Command counts as Control. AltGr, which some keyboards need for brackets, counts as nothing. */
export function keyOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return (ctrlKey && !altKey) || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}
