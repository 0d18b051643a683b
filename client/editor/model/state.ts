// The draft, the tool and the selection, and what commands do to them. Nothing in this folder touches the page.
import type { GameMap } from '../../../shared/engine/maps/map.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { add, type Rect, scale, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import type { EditableMode } from '../../../shared/engine/mode/mode.ts';
import { clearArea, moveArea } from './areas.ts';
import { pasteClip } from './clips.ts';
import { beginHistory, commit, type UndoHistory } from './history.ts';
import type { Mirror } from './mirror.ts';
import { itemsOf, modeOf, type PaletteItem } from './modes.ts';
import { changeThing, removeThing, snap } from './things.ts';

export type EditorTool = 'brush' | 'line' | 'box' | 'fill' | 'eraser' | 'select' | 'pan';

export interface AreaSelection {
  readonly area: Rect;
  /** What has just been pasted there, and the map as it was. Moving the area uncovers that again. */
  readonly pasted?: { readonly clip: GameMap; readonly under: GameMap };
}

/** An area of tiles, or a thing by its index. */
export type EditorSelection = AreaSelection | { readonly thing: number };

export interface EditorState {
  history: UndoHistory;
  /** The map during an edit. It becomes a step of the history when the edit ends. */
  pending: GameMap | null;
  tool: EditorTool;
  item: PaletteItem;
  /** The brush's width in tiles, kept apart for the two layers. */
  sizes: { ground: number; tile: number };
  mirror: Mirror;
  selection: EditorSelection | null;
}

export const currentMap = ({ pending, history }: EditorState): GameMap => pending ?? history.map;
export const currentMode = ({ history }: EditorState): EditableMode => modeOf(history.map);

/** It is never the bare tile, with which a first stroke would seem to do nothing. */
const firstItem = (map: GameMap): PaletteItem => itemsOf(modeOf(map))[map.terrain ? 0 : 2];

export function createEditorState(map: GameMap): EditorState {
  return {
    history: beginHistory(map),
    pending: null,
    tool: 'brush',
    item: firstItem(map),
    sizes: { ground: 2, tile: 1 },
    mirror: 'off',
    selection: null,
  };
}

function setHistory(state: EditorState, history: UndoHistory): void {
  Object.assign(state, { history, pending: null });
}

/** The layer that the brush and the eraser work on, also while a thing is chosen in the palette. */
export const brushLayer = (state: EditorState): 'ground' | 'tile' =>
  state.item.layer === 'thing' ? (currentMap(state).terrain ? 'ground' : 'tile') : state.item.layer;

export function edit(state: EditorState, map: GameMap): void {
  setHistory(state, commit(state.history, map));
}

/** For an edit after which the selection would mean something else, such as resizing the map. */
export function replaceMap(state: EditorState, map: GameMap): void {
  state.selection = null;
  edit(state, map);
}

/** Undoes or redoes. */
export function moveInHistory(state: EditorState, move: (history: UndoHistory) => UndoHistory): void {
  state.selection = null;
  setHistory(state, move(state.history));
}

export function chooseTool(state: EditorState, tool: EditorTool): void {
  Object.assign(state, { tool, selection: null });
}

export function chooseItem(state: EditorState, item: PaletteItem): void {
  const isDrawing = ['line', 'box', 'fill'].includes(state.tool) && item.layer !== 'thing';
  state.item = item;
  chooseTool(state, isDrawing ? state.tool : 'brush');
}

/** The map may have been renamed since, so only what a paste changes is put back. */
const uncovered = (map: GameMap, { rows, things, terrain }: GameMap): GameMap => ({
  ...map,
  rows,
  things,
  ...(terrain && { terrain }),
});

export function moveSelected(map: GameMap, { area, pasted }: AreaSelection, by: Vec2): GameMap {
  if (!pasted) return moveArea(map, area, by);
  return pasteClip(uncovered(map, pasted.under), pasted.clip, add(area, by)).map;
}

/** Puts the clip around `centre`, within the map if it fits, and selects it. Returns a note of what was left out. */
export function paste(state: EditorState, clip: GameMap, centre: Vec2): string | undefined {
  const under = state.history.map;
  const corner = (middle: number, side: 'width' | 'height'): number =>
    clamp(Math.round(middle - clip[side] / 2), 0, Math.max(0, under[side] - clip[side]));
  const at = vec(corner(centre.x, 'width'), corner(centre.y, 'height'));
  const { map, note } = pasteClip(under, clip, at);
  edit(state, map);
  state.tool = 'select';
  state.selection = { area: { ...at, width: clip.width, height: clip.height }, pasted: { clip, under } };
  return note;
}

export function deleteSelection(state: EditorState): void {
  const { selection, history, mirror } = state;
  if (!selection) return;
  if ('thing' in selection) replaceMap(state, removeThing(history.map, selection.thing, mirror));
  else if (selection.pasted) replaceMap(state, uncovered(history.map, selection.pasted.under));
  else replaceMap(state, clearArea(history.map, selection.area));
}

/** Moves it by a tile. On a map without tiles, a thing moves by a quarter of one. */
export function nudgeSelection(state: EditorState, direction: Vec2): void {
  const { selection, mirror } = state;
  const { map } = state.history;
  if (selection && 'area' in selection) {
    edit(state, moveSelected(map, selection, direction));
    state.selection = { ...selection, area: { ...selection.area, ...add(selection.area, direction) } };
  } else if (selection) {
    const to = add(map.things[selection.thing], scale(direction, map.rows.length > 0 ? 1 : 0.25));
    edit(state, changeThing(map, selection.thing, snap(map, to), mirror));
  }
}
