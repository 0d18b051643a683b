// What a press, a drag and a release do with each tool. One gesture is one step of the history.
import type { GameMap } from '../../../shared/engine/maps/map.ts';
import { add, contains, equals, sub, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { cellOf } from '../../../shared/physics/grid/tiles.ts';
import { blankOf } from '../../ui/drafts.ts';
import { copyArea } from './areas.ts';
import { maxCountOf, type PaletteItem } from './modes.ts';
import { areaBetween, type BrushShape, isGround, paintGround, paintTiles } from './paint.ts';
import {
  type AreaSelection,
  brushLayer,
  currentMap,
  currentMode,
  type EditorState,
  edit,
  moveSelected,
} from './state.ts';
import { changeThing, countOf, placeThing, removeThing, snap, thingNear } from './things.ts';

interface PointerPress {
  /** In tiles. */
  readonly at: Vec2;
  /** How near a thing must be to be picked, which depends on the zoom. */
  readonly reach: number;
  /** If set, the tool takes away instead of adding. */
  readonly erases?: boolean;
  /** If set, a selection is copied instead of moved. */
  readonly copies?: boolean;
}

export interface Gesture {
  drag(to: Vec2): void;
  end(): void;
  cancel(): void;
  /** Says why the gesture does nothing, if that would be a surprise. */
  readonly refusal?: string;
}

type Drag = (to: Vec2) => void;

/** The eraser takes what it is pressed on, and leaves the other layers alone for the rest of its stroke. */
function layerUnder(state: EditorState, { at, reach }: PointerPress): PaletteItem['layer'] {
  const [map, { x, y }] = [currentMap(state), cellOf(at)];
  const char = map.rows[y]?.[x];
  if (thingNear(map, at, reach) >= 0) return 'thing';
  if (char !== undefined && char !== blankOf(currentMode(state))) return 'tile';
  if (isGround(map, at)) return 'ground';
  return brushLayer(state);
}

function draw(state: EditorState, { at, erases }: PointerPress, layer: 'ground' | 'tile'): Drag {
  const { tool, mirror, item, history } = state;
  const [mode, size] = [currentMode(state), state.sizes[layer]];
  const paint = (map: GameMap, brush: BrushShape): void => {
    state.pending =
      layer === 'ground'
        ? paintGround(map, brush, !erases, mirror)
        : paintTiles(map, brush, erases ? blankOf(mode) : item.name, mirror);
  };
  let last = at;
  return (to) => {
    if (tool === 'line') paint(history.map, { type: 'line', from: at, to, size });
    else if (tool === 'box') paint(history.map, { type: 'box', from: at, to });
    else if (tool !== 'fill') paint(currentMap(state), { type: 'line', from: last, to, size });
    else if (!state.pending) paint(history.map, { type: 'flood', at });
    last = to;
  };
}

function eraseThings(state: EditorState, { reach }: PointerPress): Drag {
  return (to) => {
    state.pending = removeThing(currentMap(state), thingNear(currentMap(state), to, reach), state.mirror);
  };
}

function dragThing(state: EditorState, { at }: PointerPress, index: number): Drag {
  const { map } = state.history;
  const offset = sub(map.things[index], at);
  state.selection = { thing: index };
  return (to) => {
    // A mere click must not snap a thing that lies between two steps.
    if (state.pending || !equals(to, at))
      state.pending = changeThing(map, index, snap(map, add(to, offset)), state.mirror);
  };
}

function place(state: EditorState): Drag {
  const { history, item, mirror } = state;
  return (to) => {
    const map = placeThing(history.map, item.name, to, mirror);
    const thing = map.things.findIndex((each) => each.kind === item.name && equals(each, snap(map, to)));
    Object.assign(state, { pending: map, selection: thing < 0 ? null : { thing } });
  };
}

function dragArea(state: EditorState, { at, copies }: PointerPress, selection: AreaSelection): Drag {
  const [{ map }, { area, pasted }] = [state.history, selection];
  return (to) => {
    const by = sub(cellOf(to), cellOf(at));
    state.pending = copies ? copyArea(map, area, by) : moveSelected(map, selection, by);
    state.selection = { area: { ...area, ...add(area, by) }, ...(pasted && !copies && { pasted }) };
  };
}

function selectArea(state: EditorState, { at }: PointerPress): Drag {
  return (to) => {
    state.selection = equals(to, at) ? null : { area: areaBetween(at, to) };
  };
}

function refusalToPlace(state: EditorState): string | undefined {
  const { name, label } = state.item;
  const most = maxCountOf(currentMap(state), name);
  const isFull = most > 1 && countOf(currentMap(state).things, name) >= most;
  return isFull ? `${label}: a map has at most ${most}. Move or remove one.` : undefined;
}

/** While placing, a thing of another kind is picked only by a direct hit, so that one can be placed close to it. */
function pickThing(state: EditorState, { at, reach }: PointerPress): number {
  const map = currentMap(state);
  const nearest = thingNear(map, at, reach);
  const isWanted = state.tool === 'select' || map.things[nearest]?.kind === state.item.name;
  return isWanted ? nearest : thingNear(map, snap(map, at), 0);
}

function chooseDrag(state: EditorState, press: PointerPress): Pick<Gesture, 'drag' | 'refusal'> {
  const { tool, item, selection } = state;
  const picked = pickThing(state, press);
  state.selection = null;
  if (tool === 'eraser' || press.erases) {
    const layer = layerUnder(state, press);
    if (layer === 'thing') return { drag: eraseThings(state, press) };
    return { drag: draw(state, { ...press, erases: true }, layer) };
  }
  if (tool === 'select' && selection && 'area' in selection && contains(selection.area, press.at))
    return { drag: dragArea(state, press, selection) };
  if (tool !== 'select' && item.layer !== 'thing') return { drag: draw(state, press, item.layer) };
  if (picked >= 0) return { drag: dragThing(state, press, picked) };
  if (tool === 'select') return { drag: selectArea(state, press) };
  return { drag: place(state), refusal: refusalToPlace(state) };
}

export function beginGesture(state: EditorState, press: PointerPress): Gesture {
  const { selection } = state;
  const chosen = chooseDrag(state, press);
  chosen.drag(press.at);
  return {
    ...chosen,
    end: () => edit(state, currentMap(state)),
    cancel: () => Object.assign(state, { pending: null, selection }),
  };
}
