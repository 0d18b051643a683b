// Turns the touches of a brush into lines, and paints those row by row within a budget for each tick.
import { positionOf } from '../../engine/math/fixed.ts';
import { distance, equals, normalize, sub, type Vec2, vec } from '../../engine/math/vec2.ts';
import {
  all,
  defineKind,
  type EntityOf,
  field,
  find,
  MAX_SEATS,
  only,
  remove,
  SEAT,
  type Seat,
  spawn,
} from '../../engine/world/entities.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { cellOf, indexAt, isSolidTile, tileAt } from '../../physics/grid/tiles.ts';
import { Brush, isValidTouch, type Painting, paintCell, radiusOf, type Touch, touchOf } from './brushes.ts';
import { COMBUSTION } from './fire.ts';
import { cellsAround, minBy } from './land.ts';
import { MINIMAP, MINIMAP_SIDE, tilesPerDot, updateMinimap } from './minimap.ts';
import { FIREFIGHTER, HERD, isSandbox, placeFirefighter, SEASON } from './state.ts';
import { PAINTED_WIND } from './wind.ts';

const TOUCH_FIELDS = {
  x: field.private(),
  y: field.private(),
  brush: field.private(),
  size: field.private(),
  /** The tick at which the stroke began. */
  salt: field.private(),
};

/** Where a seat's brush last was, for as long as it stays down. Its id is the seat. */
export const STROKE = defineKind('stroke', TOUCH_FIELDS);

/** A straight part of a stroke that has yet to be painted. It is a single touch if its two ends are the same. */
export const LINE = defineKind('line', {
  ...TOUCH_FIELDS,
  fromX: field.private(),
  fromY: field.private(),
  seat: field.private(),
  /** The rows above this one are done. */
  row: field.private(),
});

type Line = EntityOf<typeof LINE>;

/** With this many lines waiting, a seat's stroke waits too, and then goes straight to where the brush is. */
export const MAX_LINES_PER_SEAT = 64;
/** All seats share the work of a tick. Looking at a tile costs 1, and a row that has been begun is finished. */
const MAX_WORK_PER_TICK = 36_000;
const WORK_PER_CHANGE = 8;
/** A smaller world has a replay, which records every change, so it is painted no faster than it needs. */
const TILES_PER_WORK = 12;
const MIN_WORK_PER_TICK = 2000;
const WORK_PER_ROW = 16;
/** A wind takes its direction from a line, so that must be this fraction of the radius long. */
const MIN_WIND_LINE = 0.3;
const LANDING_RADIUS_TILES = 4;

function travel(world: World, seat: number, to: Vec2): void {
  const firefighter = find(world, FIREFIGHTER, seat);
  const free = cellsAround(to, LANDING_RADIUS_TILES).filter(
    (cell) => cell.y < only(world, SEASON).surfaceRows && !isSolidTile(tileAt(world, cell)),
  );
  const landing = minBy(free, (cell) => distance(cell, to));
  if (firefighter && landing) placeFirefighter(firefighter, landing);
}

function followBrush(world: World, seat: Seat): void {
  const touch = touchOf(world, seat);
  const last = find(world, STROKE, seat.id);
  const goesOn = last && last.brush === touch?.brush && last.size === touch.size;
  if (last && !goesOn) remove(world, STROKE, seat.id);
  if (!touch || (goesOn && (touch.brush === Brush.Travel || equals(last, touch)))) return;
  if (goesOn && touch.brush === Brush.Wind && distance(last, touch) < MIN_WIND_LINE * radiusOf(touch)) return;
  if (all(world, LINE).filter((line) => line.seat === seat.id).length >= MAX_LINES_PER_SEAT) return;
  const [from, salt] = goesOn ? [last, last.salt] : [touch, world.tick];
  if (touch.brush === Brush.Travel) travel(world, seat.id, touch);
  else spawn(world, LINE, { ...touch, salt, fromX: from.x, fromY: from.y, seat: seat.id });
  spawn(world, STROKE, { ...touch, salt, id: seat.id });
}

/** The first and the last column. It is empty if the first is the greater. */
type Span = readonly [first: number, last: number];

function discSpan({ x, y }: Vec2, radius: number, row: number): Span {
  const squared = radius * radius - (row - y) * (row - y);
  return squared < 0 ? [Infinity, -Infinity] : [x - Math.sqrt(squared), x + Math.sqrt(squared)];
}

/** The columns of a row that lie within `radius` of a line: its round ends, and the band between its two edges. */
function lineSpan(from: Vec2, to: Vec2, radius: number, row: number): Span {
  const [start, end] = [discSpan(from, radius, row), discSpan(to, radius, row)];
  let [first, last] = [Math.min(start[0], end[0]), Math.max(start[1], end[1])];
  const heading = normalize(sub(to, from));
  for (const side of from.y === to.y ? [] : [-radius, radius]) {
    const along = (row - from.y - side * heading.x) / (to.y - from.y);
    const column = from.x - side * heading.y + along * (to.x - from.x);
    if (along >= 0 && along <= 1) [first, last] = [Math.min(first, column), Math.max(last, column)];
  }
  return [first, last];
}

/** Paints a line's next row, and removes a line that is done. Returns the work that it took. */
function paintRow(painting: Painting, line: Line): number {
  const { world } = painting;
  const [from, radius] = [vec(line.fromX, line.fromY), radiusOf(line)];
  const isWind = line.brush === Brush.Wind;
  const stride = isWind ? PAINTED_WIND.tilesPerCell : 1;
  const middle = stride >> 1;
  const firstFrom = (tiles: number): number =>
    Math.ceil((Math.max(0, tiles) - middle) / stride) * stride + middle;
  const row = firstFrom(Math.max(line.row, Math.min(from.y, line.y) - radius));
  if (
    row > Math.min(only(world, SEASON).surfaceRows - 1, world.height - 1, Math.max(from.y, line.y) + radius)
  ) {
    remove(world, LINE, line.id);
    return WORK_PER_ROW;
  }
  line.row = row + 1;
  const [first, last] = lineSpan(from, line, radius, row);
  // The line before has painted the disc at this one's start, though a wind may blow another way now.
  const [doneFrom, doneTo] = discSpan(from, radius, row);
  const stroke = { brush: line.brush, size: line.size, salt: line.salt, heading: normalize(sub(line, from)) };
  const isWhole = isWind || equals(from, line) || doneFrom > doneTo;
  const spans: Span[] = isWhole
    ? [[first, last]]
    : [
        [first, Math.ceil(doneFrom) - 1],
        [Math.floor(doneTo) + 1, last],
      ];
  let work = WORK_PER_ROW;
  for (const [left, right] of spans) {
    const end = Math.min(world.width - 1, right);
    for (let x = firstFrom(left); x <= end; x += stride)
      work += paintCell(painting, stroke, x | 0, row | 0) ? WORK_PER_CHANGE : 1;
  }
  return work;
}

const oldestLineOf = (world: World, seat: number): Line | undefined =>
  all(world, LINE).find((line) => line.seat === seat);

/** Seats take turns by the row, so that a wide brush holds up nobody else's. */
function paintLines(world: World): void {
  const touched = all(world, FIREFIGHTER).flatMap((each) => cellsAround(cellOf(positionOf(each)), 1.5));
  const occupied = new Set(touched.map((cell) => indexAt(world, cell)));
  const painting = { world, fire: COMBUSTION.stateOf(world), occupied };
  const seats = [...new Set(all(world, LINE).map(({ seat }) => seat))];
  const lines = seats.map((seat) => oldestLineOf(world, seat) as Line);
  let work = Math.min(
    MAX_WORK_PER_TICK,
    Math.max(MIN_WORK_PER_TICK, (world.width * world.height) / TILES_PER_WORK),
  );
  for (let turn = world.tick; work > 0 && lines.length > 0; turn++) {
    const place = turn % lines.length;
    const line = lines[place];
    work -= paintRow(painting, line);
    if (find(world, LINE, line.id)) continue;
    const next = oldestLineOf(world, line.seat);
    if (next) lines[place] = next;
    else lines.splice(place, 1);
  }
}

/** The minimap follows only the fire. After painting, it is therefore redrawn, a row of dots in each tick. */
function redrawMinimap(world: World): void {
  const side = tilesPerDot(world);
  const top = (world.tick % Math.ceil(world.height / side)) * side;
  updateMinimap(world, { left: 0, top, right: world.width, bottom: top + 1 });
}

const NEEDS = [...COMBUSTION.law.needs, PAINTED_WIND, HERD, MINIMAP, SEASON, FIREFIGHTER, STROKE, LINE];

export const PAINTING_LAW = defineLaw('painting', 'shown', NEEDS, (world) => {
  if (!isSandbox(world)) return;
  for (const seat of all(world, SEAT)) followBrush(world, seat);
  const season = only(world, SEASON);
  if (all(world, LINE).length > 0) {
    paintLines(world);
    season.redrawsUntil = world.tick + MINIMAP_SIDE + 1;
  }
  if (world.tick < season.redrawsUntil) redrawMinimap(world);
});

/** Whether the law can safely paint what an uploaded world holds. */
export function areStrokesValid(world: World): boolean {
  const lines = all(world, LINE);
  const touches: Touch[] = [
    ...all(world, STROKE),
    ...lines.flatMap((line) => [line, { ...line, x: line.fromX, y: line.fromY }]),
  ];
  return (
    lines.length <= MAX_SEATS * MAX_LINES_PER_SEAT &&
    lines.every(({ seat }) => seat >= 0 && seat < MAX_SEATS) &&
    touches.every((touch) => isValidTouch(world, touch))
  );
}
