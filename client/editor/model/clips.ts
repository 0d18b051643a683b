// Copying a part of a map, and pasting it into a map of any mode. A clip is a small map.
import type { GameMap, LegendEntry, Thing } from '../../../shared/engine/maps/map.ts';
import { add, contains, type Rect, scale, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { cellOf, Tile } from '../../../shared/physics/grid/tiles.ts';
import { blankMap } from '../../ui/drafts.ts';
import { isOn, shifted, stamp, wholeOf } from './areas.ts';
import { maxCountOf, modeOf } from './modes.ts';
import { countOf, snap } from './things.ts';

/** The area must overlap the map, and is cut to it. */
export function clipOfArea(map: GameMap, area: Rect): GameMap {
  const [x, y] = [Math.max(0, area.x), Math.max(0, area.y)];
  const width = Math.max(1, Math.min(map.width, area.x + area.width) - x);
  const height = Math.max(1, Math.min(map.height, area.y + area.height) - y);
  const things = map.things
    .filter((thing) => contains(area, thing))
    .map((thing) => shifted(thing, vec(-x, -y)));
  return { ...stamp(map, area, blankMap(modeOf(map), { width, height }), vec(-x, -y)), things };
}

/** It has no tiles and no terrain, so pasting it leaves those alone. */
export function clipOfThing({ mode }: GameMap, thing: Thing): GameMap {
  const about = { mode, name: '', author: '', settings: {} };
  return { ...about, width: 1, height: 1, rows: [], things: [shifted(thing, scale(cellOf(thing), -1))] };
}

/** Modes spell tiles differently, so they are matched by what they are. Each legend starts with its bare tile. */
function counterpart(
  entry: LegendEntry,
  isBare: boolean,
  legend: readonly LegendEntry[],
): LegendEntry | undefined {
  return (
    legend.find(({ label }) => label === entry.label) ??
    (isBare ? legend[0] : legend.find(({ tile }) => tile === entry.tile && tile !== Tile.Empty))
  );
}

/** Returns the clip's rows in the map's own legend. Where the mode has no such tile, the map keeps its own. */
function translateRows(clip: GameMap, map: GameMap, at: Vec2, missing: Set<string>): string[] {
  const [from, to] = [clip, map].map((each) => modeOf(each).customMaps.palette.legend);
  const chars = new Map<string, string>();
  for (const [index, entry] of from.entries()) {
    const found = counterpart(entry, index === 0, to);
    if (found) chars.set(entry.char, found.char);
    else if (index > 0 && clip.rows.some((row) => row.includes(entry.char))) missing.add(entry.label);
  }
  return clip.rows.map((row, y) =>
    Array.from(row, (char, x) => chars.get(char) ?? map.rows[at.y + y]?.[at.x + x] ?? char).join(''),
  );
}

export interface Pasted {
  readonly map: GameMap;
  /** Says what was left out, if anything was. */
  readonly note?: string;
}

const listOf = (labels: Set<string>): string => [...labels].join(', ');

/** `at` is the tile that takes the clip's top left. Tiles and terrain are replaced, and things are added. */
export function pasteClip(map: GameMap, clip: GameMap, at: Vec2): Pasted {
  const [missing, surplus] = [new Set<string>(), new Set<string>()];
  const rows = translateRows(clip, map, at, missing);
  if (!map.terrain && clip.terrain?.some((bits) => bits !== 0)) missing.add('Ground');
  const things = [...map.things];
  for (const thing of clip.things.map((each) => shifted(each, at))) {
    const { kind } = thing;
    const label = modeOf(clip).customMaps.palette.things.find((entry) => entry.kind === kind)?.label ?? kind;
    const most = maxCountOf(map, kind);
    if (most === 0) missing.add(label);
    else if (countOf(things, kind) >= most) surplus.add(label);
    else if (isOn(map, thing)) things.push(clip.mode === map.mode ? thing : { kind, ...snap(map, thing) });
  }
  const isCutOff = !isOn(map, at) || !isOn(map, add(at, vec(clip.width, clip.height)));
  const notes = [
    missing.size > 0 && `Left out, because ${modeOf(map).title} has none: ${listOf(missing)}.`,
    surplus.size > 0 && `Left out, because the map has as many as it may: ${listOf(surplus)}.`,
    isCutOff && 'What lies beyond the map’s edge is left out.',
  ].filter(Boolean);
  return {
    map: { ...stamp({ ...clip, rows }, wholeOf(clip), map, at), things },
    note: notes.join(' ') || undefined,
  };
}
