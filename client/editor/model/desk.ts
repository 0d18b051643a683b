// All that an editor holds, and what its commands do. Nothing in this folder touches the page.

import type { GameMap } from '../../../shared/maps/map.ts';
import { add, type Rect, scale, type Vec2 } from '../../../shared/math/vec2.ts';
import type { EditableMode } from '../../../shared/modes/mode.ts';
import { requireMode } from '../../../shared/modes/mode.ts';
import { clearArea, moveArea } from './areas.ts';
import { beginHistory, commit, type History } from './history.ts';
import type { Mirror } from './mirror.ts';
import { EDITABLE_MODES } from './modes.ts';
import { changeThing, removeThing, snap } from './things.ts';

export type Tool = 'brush' | 'line' | 'box' | 'fill' | 'eraser' | 'select' | 'pan';

/** An entry of the palette. `name` is a tile's character or a thing's kind. */
export interface Item {
  readonly layer: 'ground' | 'tile' | 'thing';
  readonly name: string;
  readonly label: string;
}

/** Some tiles, or a thing by its index. */
export type Selection = { readonly area: Rect } | { readonly thing: number };

export interface Desk {
  history: History;
  /** The map as an edit under way has it. It becomes a step of the history when the edit ends. */
  pending: GameMap | null;
  tool: Tool;
  item: Item;
  /** The brush's width in tiles, kept apart for the two layers. */
  sizes: { ground: number; tile: number };
  mirror: Mirror;
  selection: Selection | null;
}

export const mapOn = ({ pending, history }: Desk): GameMap => pending ?? history.map;
export const modeOn = ({ history }: Desk): EditableMode => requireMode(EDITABLE_MODES, history.map.mode);

export function itemsOf({ customMaps: { palette } }: EditableMode): Item[] {
  return [
    ...(palette.terrain ? [{ layer: 'ground', name: '', label: 'Ground' } as const] : []),
    ...palette.legend.map(({ char, label }): Item => ({ layer: 'tile', name: char, label })),
    ...palette.things.map(({ kind, label }): Item => ({ layer: 'thing', name: kind, label })),
  ];
}

/** Not the bare tile, with which a first stroke would seem to do nothing. */
function firstItem(map: GameMap): Item {
  const items = itemsOf(requireMode(EDITABLE_MODES, map.mode));
  return items[map.terrain ? 0 : 2];
}

export function createDesk(map: GameMap): Desk {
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

function setHistory(desk: Desk, history: History): void {
  if (history.map.mode !== desk.history.map.mode)
    Object.assign(desk, { item: firstItem(history.map), tool: 'brush', mirror: 'off' });
  Object.assign(desk, { history, pending: null });
}

export function edit(desk: Desk, map: GameMap): void {
  setHistory(desk, commit(desk.history, map));
}

/** For an edit after which the selection would mean something else, such as opening a map. */
export function replaceMap(desk: Desk, map: GameMap): void {
  desk.selection = null;
  edit(desk, map);
}

/** Undoes or redoes. */
export function moveInHistory(desk: Desk, move: (history: History) => History): void {
  desk.selection = null;
  setHistory(desk, move(desk.history));
}

export function chooseTool(desk: Desk, tool: Tool): void {
  Object.assign(desk, { tool, selection: null });
}

export function chooseItem(desk: Desk, item: Item): void {
  const isDrawing = ['line', 'box', 'fill'].includes(desk.tool) && item.layer !== 'thing';
  desk.item = item;
  chooseTool(desk, isDrawing ? desk.tool : 'brush');
}

export function deleteSelection(desk: Desk): void {
  const { selection, history, mirror } = desk;
  if (!selection) return;
  const mode = modeOn(desk);
  replaceMap(
    desk,
    'area' in selection
      ? clearArea(mode, history.map, selection.area)
      : removeThing(mode, history.map, selection.thing, mirror),
  );
}

/** By a tile, or a free thing by a quarter of one. */
export function nudgeSelection(desk: Desk, direction: Vec2): void {
  const { selection, mirror } = desk;
  const [mode, { map }] = [modeOn(desk), desk.history];
  if (selection && 'area' in selection) {
    edit(desk, moveArea(mode, map, selection.area, direction));
    desk.selection = { area: { ...selection.area, ...add(selection.area, direction) } };
  } else if (selection) {
    const to = add(map.things[selection.thing], scale(direction, map.rows.length > 0 ? 1 : 0.25));
    edit(desk, changeThing(mode, map, selection.thing, snap(map, to), mirror));
  }
}
