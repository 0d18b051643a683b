// What a press, a drag and a release do with each tool. One gesture is one step of the history.
import type { GameMap } from '../../../shared/maps/map.ts';
import { add, contains, equals, type Rect, sub, type Vec2 } from '../../../shared/math/vec2.ts';
import { cellOf } from '../../../shared/world/tiles.ts';
import { copyArea, moveArea } from './areas.ts';
import { type Desk, edit, type Item, mapOn, modeOn } from './desk.ts';
import { areaBetween, type Figure } from './figures.ts';
import { blankOf, isGround, paintGround, paintTiles } from './paint.ts';
import { changeThing, countOf, mostOf, placeThing, removeThing, snap, thingNear } from './things.ts';

export interface Press {
  /** In tiles. */
  readonly at: Vec2;
  /** How near a thing must be to be caught, which depends on the zoom. */
  readonly reach: number;
  /** The tool takes away instead of adding. */
  readonly erases?: boolean;
  /** A selection is copied instead of moved. */
  readonly copies?: boolean;
}

export interface Gesture {
  drag(to: Vec2): void;
  end(): void;
  cancel(): void;
  /** Why it does nothing, if that would be a surprise. */
  readonly refusal?: string;
}

type Drag = (to: Vec2) => void;

/** The eraser takes what it is pressed on, and leaves the other layers alone for the rest of its stroke. */
function layerUnder(desk: Desk, { at, reach }: Press): Item['layer'] {
  const [map, { x, y }] = [mapOn(desk), cellOf(at)];
  const char = map.rows[y]?.[x];
  if (thingNear(map, at, reach) >= 0) return 'thing';
  if (char !== undefined && char !== blankOf(modeOn(desk))) return 'tile';
  if (isGround(map, at)) return 'ground';
  return desk.item.layer !== 'thing' ? desk.item.layer : map.terrain ? 'ground' : 'tile';
}

function draw(desk: Desk, { at, erases }: Press, layer: 'ground' | 'tile'): Drag {
  const { tool, mirror, item, history } = desk;
  const [mode, size] = [modeOn(desk), desk.sizes[layer]];
  const paint = (map: GameMap, figure: Figure): void => {
    desk.pending =
      layer === 'ground'
        ? paintGround(map, figure, !erases, mirror)
        : paintTiles(mode, map, figure, erases ? blankOf(mode) : item.name, mirror);
  };
  let last = at;
  return (to) => {
    if (tool === 'line') paint(history.map, { type: 'line', from: at, to, size });
    else if (tool === 'box') paint(history.map, { type: 'box', from: at, to });
    else if (tool !== 'fill') paint(mapOn(desk), { type: 'line', from: last, to, size });
    else if (!desk.pending) paint(history.map, { type: 'flood', at });
    last = to;
  };
}

function eraseThings(desk: Desk, { reach }: Press): Drag {
  return (to) => {
    desk.pending = removeThing(modeOn(desk), mapOn(desk), thingNear(mapOn(desk), to, reach), desk.mirror);
  };
}

function carryThing(desk: Desk, { at }: Press, index: number): Drag {
  const { map } = desk.history;
  const grip = sub(map.things[index], at);
  desk.selection = { thing: index };
  return (to) => {
    // A mere click must not snap a thing that lies between two steps.
    if (desk.pending || !equals(to, at))
      desk.pending = changeThing(modeOn(desk), map, index, snap(map, add(to, grip)), desk.mirror);
  };
}

function place(desk: Desk): Drag {
  const { history, item, mirror } = desk;
  return (to) => {
    const map = placeThing(modeOn(desk), history.map, item.name, to, mirror);
    const thing = map.things.findIndex((each) => each.kind === item.name && equals(each, snap(map, to)));
    Object.assign(desk, { pending: map, selection: thing < 0 ? null : { thing } });
  };
}

function carryArea(desk: Desk, { at, copies }: Press, area: Rect): Drag {
  return (to) => {
    const by = sub(cellOf(to), cellOf(at));
    desk.pending = (copies ? copyArea : moveArea)(modeOn(desk), desk.history.map, area, by);
    desk.selection = { area: { ...area, ...add(area, by) } };
  };
}

function selectArea(desk: Desk, { at }: Press): Drag {
  return (to) => {
    desk.selection = equals(to, at) ? null : { area: areaBetween(at, to) };
  };
}

function refusalToPlace(desk: Desk): string | undefined {
  const { name, label } = desk.item;
  const most = mostOf(modeOn(desk), name);
  const isFull = most > 1 && countOf(mapOn(desk).things, name) >= most;
  return isFull ? `${label}: a map has at most ${most}. Move or remove one.` : undefined;
}

/** Placing catches a thing of another kind only by a hit, or from afar there would be no room between them. */
function thingCaught(desk: Desk, { at, reach }: Press): number {
  const map = mapOn(desk);
  const nearest = thingNear(map, at, reach);
  const isWanted = desk.tool === 'select' || map.things[nearest]?.kind === desk.item.name;
  return isWanted ? nearest : thingNear(map, snap(map, at), 0);
}

function chooseDrag(desk: Desk, press: Press): Pick<Gesture, 'drag' | 'refusal'> {
  const { tool, item, selection } = desk;
  const caught = thingCaught(desk, press);
  desk.selection = null;
  if (tool === 'eraser' || press.erases) {
    const layer = layerUnder(desk, press);
    return {
      drag: layer === 'thing' ? eraseThings(desk, press) : draw(desk, { ...press, erases: true }, layer),
    };
  }
  if (tool === 'select' && selection && 'area' in selection && contains(selection.area, press.at))
    return { drag: carryArea(desk, press, selection.area) };
  if (tool !== 'select' && item.layer !== 'thing') return { drag: draw(desk, press, item.layer) };
  if (caught >= 0) return { drag: carryThing(desk, press, caught) };
  return tool === 'select'
    ? { drag: selectArea(desk, press) }
    : { drag: place(desk), refusal: refusalToPlace(desk) };
}

export function beginGesture(desk: Desk, press: Press): Gesture {
  const { selection } = desk;
  const chosen = chooseDrag(desk, press);
  chosen.drag(press.at);
  return {
    ...chosen,
    end: () => edit(desk, mapOn(desk)),
    cancel: () => Object.assign(desk, { pending: null, selection }),
  };
}
