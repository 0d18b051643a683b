// The minimap, and the arrows at the screen's edge that point to trouble nearby.

import { positionOf } from '../../../shared/math/fixed.ts';
import { clamp } from '../../../shared/math/scalar.ts';
import { TAU } from '../../../shared/math/trig.ts';
import { angleOf, contains, distance, type Rect, sub, type Vec2, vec } from '../../../shared/math/vec2.ts';
import { GNOME } from '../../../shared/modes/wildfire/gnome.ts';
import { cellAt, cheapest } from '../../../shared/modes/wildfire/land.ts';
import { STRIKE } from '../../../shared/modes/wildfire/lightning.ts';
import { MINIMAP, MINIMAP_SIDE, Sight, tilesPerDot } from '../../../shared/modes/wildfire/minimap.ts';
import { PORTAL } from '../../../shared/modes/wildfire/portals.ts';
import { SEASON } from '../../../shared/modes/wildfire/season.ts';
import { HOUSE, HouseState, middleOf, Threat, VILLAGE } from '../../../shared/modes/wildfire/villages.ts';
import { all, only } from '../../../shared/world/entities.ts';
import { layerOf, type World } from '../../../shared/world/world.ts';
import { drawFlame } from '../flames.ts';
import type { Frame } from '../frame.ts';
import { inWorld, toScreen, toWorld, visibleArea } from '../kit/camera.ts';
import { drawEmblem, seatIdentity } from '../kit/identity.ts';
import { COLOURS } from '../kit/palette.ts';
import { createSheet, inScreen, type Stage, safeArea } from '../kit/stage.ts';
import { LAND_COLOURS } from './ground.ts';
import { isUnderground } from './places.ts';

const DOT_COLOURS: Readonly<Record<number, string>> = {
  [Sight.Rock]: COLOURS.ink,
  [Sight.Meadow]: LAND_COLOURS.meadow,
  [Sight.Forest]: LAND_COLOURS.forest,
  [Sight.Water]: LAND_COLOURS.water,
  [Sight.Bare]: LAND_COLOURS.road,
  [Sight.Ash]: LAND_COLOURS.ash,
  [Sight.Fire]: '#ff8a30',
};
const MARGIN_PIXELS = 12;
const POINTER_INSET_PIXELS = 34;
/** Keeps a pointer clear of the hints. */
const HINT_PIXELS = 60;
const POINT_WITHIN_TILES = 56;

export interface Chart {
  readonly sheet: CanvasRenderingContext2D;
  world: World | null;
  /** The dots that are on fire. */
  readonly fires: Set<number>;
}

export function createChart(): Chart {
  return { sheet: createSheet(MINIMAP_SIDE, MINIMAP_SIDE), world: null, fires: new Set() };
}

function refresh(chart: Chart, { world, changed }: Frame): void {
  const dots = layerOf(world, MINIMAP).cells;
  for (const index of chart.world === world ? (changed[MINIMAP.name]?.keys() ?? []) : dots.keys()) {
    chart.sheet.fillStyle = DOT_COLOURS[dots[index]];
    chart.sheet.fillRect(index % MINIMAP_SIDE, Math.floor(index / MINIMAP_SIDE), 1, 1);
    if (dots[index] === Sight.Fire) chart.fires.add(index);
    else chart.fires.delete(index);
  }
  chart.world = world;
}

/** Where the minimap lies on the screen. */
function frameOf(stage: Stage, world: World): Rect {
  const rows = only(world, SEASON).surfaceRows;
  const side = clamp(Math.min(stage.width, stage.height) * 0.27, 96, 220);
  const zoom = side / Math.max(world.width, rows);
  const width = world.width * zoom;
  return {
    x: stage.width - MARGIN_PIXELS - width,
    y: stage.insets.top + MARGIN_PIXELS,
    width,
    height: rows * zoom,
  };
}

/** Whoever is in a cellar is shown at its hatch. */
function aboveGround(world: World, at: Vec2): Vec2 {
  if (!isUnderground(world, at)) return at;
  const ladder = cheapest(all(world, PORTAL), ({ id }) => distance(cellAt(world, id), at));
  return ladder ? cellAt(world, ladder.to) : at;
}

function drawMarks(stage: Stage, { world, seat }: Frame, box: Rect): void {
  const { ctx } = stage;
  const zoom = box.width / world.width;
  const place = ({ x, y }: Vec2): Vec2 => vec(box.x + x * zoom, box.y + y * zoom);
  const circle = (at: Vec2, radius: number, colour: string): void => {
    ctx.strokeStyle = colour;
    ctx.beginPath();
    ctx.arc(at.x, at.y, radius, 0, TAU);
    ctx.stroke();
  };
  const beat = stage.isStill ? 0.5 : (stage.seconds * 1.4) % 1;
  const houseSide = clamp(4.5 * zoom, 1.5, 5);
  for (const house of all(world, HOUSE)) {
    const { x, y } = place(middleOf(house));
    ctx.fillStyle = [COLOURS.paper, COLOURS.berry, COLOURS.ink][house.state];
    ctx.fillRect(x - houseSide / 2, y - houseSide / 2, houseSide, houseSide);
  }
  ctx.lineWidth = 2;
  for (const village of all(world, VILLAGE)) {
    const colour = village.threat === Threat.Alight ? COLOURS.berry : COLOURS.gold;
    if (village.threat >= Threat.AtTheDoor) circle(place(village), Math.max(4, 22 * zoom) + 4 * beat, colour);
  }
  for (const strike of all(world, STRIKE)) circle(place(strike), 7 - 5 * beat, '#dff0ff');
  const gnomes = [...all(world, GNOME)].sort((a, b) => Number(a.id === seat) - Number(b.id === seat));
  for (const gnome of gnomes) {
    const [at, identity, size] = [
      place(aboveGround(world, positionOf(gnome))),
      seatIdentity(gnome.id),
      gnome.id === seat ? 13 : 8,
    ];
    drawEmblem(stage, identity, at, size + 5, gnome.id === seat ? COLOURS.paper : COLOURS.ink);
    drawEmblem(stage, identity, at, size, identity.colour);
  }
}

export function drawChart(stage: Stage, chart: Chart, frame: Frame): void {
  const { ctx } = stage;
  const { world } = frame;
  refresh(chart, frame);
  const box = frameOf(stage, world);
  const [columns, rows] = [world.width, only(world, SEASON).surfaceRows].map(
    (tiles) => tiles / tilesPerDot(world),
  );
  inScreen(stage);
  for (const [colour, drop] of [
    [COLOURS.shadow, 4],
    [COLOURS.paper, 0],
  ] as const) {
    ctx.fillStyle = colour;
    ctx.beginPath();
    ctx.roundRect(box.x - 4, box.y - 4 + drop, box.width + 8, box.height + 8, 7);
    ctx.fill();
  }
  ctx.drawImage(chart.sheet.canvas, 0, 0, columns, rows, box.x, box.y, box.width, box.height);
  drawMarks(stage, frame, box);
  inWorld(stage);
}

function drawPointer(stage: Stage, world: World, target: Vec2, colour: string): void {
  const { ctx, camera } = stage;
  const safe = safeArea(stage);
  const [middle, far] = [toScreen(stage, camera.centre), toScreen(stage, target)];
  const way = sub(far, middle);
  const room = (side: number, offset: number): number => (side / 2 - POINTER_INSET_PIXELS) / Math.abs(offset);
  const share = Math.min(
    room(safe.width, way.x),
    room(safe.height - (way.y > 0 ? 2 * HINT_PIXELS : 0), way.y),
  );
  const chart = frameOf(stage, world);
  const [x, y] = [middle.x + way.x * share, middle.y + way.y * share];
  const isUnderChart = x > chart.x - 24 && y < chart.y + chart.height + 24;
  const at = toWorld(stage, vec(isUnderChart ? chart.x - POINTER_INSET_PIXELS : x, y));
  const radius = 17 / camera.scale;
  const angle = angleOf(way);
  ctx.beginPath();
  ctx.arc(at.x, at.y, radius, angle + 0.8, angle - 0.8);
  ctx.lineTo(at.x + Math.cos(angle) * radius * 1.6, at.y + Math.sin(angle) * radius * 1.6);
  ctx.closePath();
  ctx.fillStyle = COLOURS.ink;
  ctx.fill();
  ctx.lineWidth = 2.5 / camera.scale;
  ctx.strokeStyle = colour;
  ctx.stroke();
  drawFlame(stage, at.x, at.y + radius * 0.65, radius * 1.45, 0, 0.5);
}

/** Points to each burning house close by, or else to the nearest fire, while it is off the screen. */
export function drawPointers(stage: Stage, chart: Chart, world: World): void {
  const { centre } = stage.camera;
  const side = tilesPerDot(world);
  const isNear = (at: Vec2): boolean => distance(at, centre) < POINT_WITHIN_TILES;
  const alight = all(world, HOUSE).filter(({ state }) => state === HouseState.Alight);
  const houses = alight.map(middleOf).filter(isNear);
  const fires = [...chart.fires].map((dot) =>
    vec(((dot % MINIMAP_SIDE) + 0.5) * side, (Math.floor(dot / MINIMAP_SIDE) + 0.5) * side),
  );
  const nearest = cheapest([...fires, ...all(world, STRIKE)].filter(isNear), (at) => distance(at, centre));
  for (const target of houses.length > 0 || !nearest ? houses : [nearest]) {
    if (contains(visibleArea(stage), target)) continue;
    drawPointer(stage, world, target, houses.length > 0 ? COLOURS.berry : COLOURS.gold);
  }
}
