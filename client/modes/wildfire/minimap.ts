// The minimap.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { distance, type Rect, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all, only } from '../../../shared/engine/world/entities.ts';
import { layerOf, type World } from '../../../shared/engine/world/world.ts';
import { CALL } from '../../../shared/modes/wildfire/calls.ts';
import { minBy, PORTAL } from '../../../shared/modes/wildfire/land.ts';
import { STRIKE } from '../../../shared/modes/wildfire/lightning.ts';
import { MINIMAP, MINIMAP_SIDE, MinimapDot, tilesPerDot } from '../../../shared/modes/wildfire/minimap.ts';
import {
  FIREFIGHTER,
  HOUSE,
  isUnderground,
  rectCentre,
  SEASON,
  Threat,
  VILLAGE,
} from '../../../shared/modes/wildfire/state.ts';
import { cellAt } from '../../../shared/physics/grid/tiles.ts';
import { setWorldTransform } from '../../render/camera.ts';
import { type Frame, focusedSeat } from '../../render/frame.ts';
import { COLOURS, drawEmblem, seatIdentity } from '../../render/palette.ts';
import { type Canvas2D, fillBorder, fillRect, squareAround, strokeArc } from '../../render/shapes.ts';
import { withLast } from '../../render/sprite.ts';
import { createOffscreen, setScreenTransform, type Viewport } from '../../render/viewport.ts';
import { LIGHTNING } from './effects.ts';
import { LAND_COLOURS } from './ground.ts';

const DOT_COLOURS: Readonly<Record<number, string>> = {
  [MinimapDot.Rock]: COLOURS.ink,
  [MinimapDot.Meadow]: LAND_COLOURS.meadow,
  [MinimapDot.Forest]: LAND_COLOURS.forest,
  [MinimapDot.Water]: LAND_COLOURS.water,
  [MinimapDot.Bare]: LAND_COLOURS.road,
  [MinimapDot.Ash]: LAND_COLOURS.ash,
  [MinimapDot.Fire]: '#ff8a30',
};
const MARGIN_PIXELS = 12;
const PANE_MARGIN_PIXELS = 9;

interface MinimapImage {
  readonly offscreen: Canvas2D;
  world: World | null;
  /** The dots that are on fire. */
  readonly fires: Set<number>;
}

export function createMinimap(): MinimapImage {
  return { offscreen: createOffscreen(MINIMAP_SIDE, MINIMAP_SIDE), world: null, fires: new Set() };
}

function refresh(minimap: MinimapImage, { world, changed }: Frame): void {
  const dots = layerOf(world, MINIMAP).cells;
  for (const index of minimap.world === world ? (changed[MINIMAP.name]?.keys() ?? []) : dots.keys()) {
    minimap.offscreen.fillStyle = DOT_COLOURS[dots[index]];
    minimap.offscreen.fillRect(index % MINIMAP_SIDE, Math.floor(index / MINIMAP_SIDE), 1, 1);
    if (dots[index] === MinimapDot.Fire) minimap.fires.add(index);
    else minimap.fires.delete(index);
  }
  minimap.world = world;
}

/** Where the minimap lies on the screen. */
export function minimapArea(viewport: Viewport, world: World): Rect {
  const rows = only(world, SEASON).surfaceRows;
  const wanted = clamp(Math.min(viewport.width, viewport.height) * 0.27, viewport.pane ? 56 : 96, 220);
  // A small pane has no room for the margins, and may have none for the whole size.
  const margin = viewport.pane ? PANE_MARGIN_PIXELS : MARGIN_PIXELS;
  const top = Math.max(margin, Math.min(viewport.insets.top + margin, viewport.height - margin - wanted));
  const side = Math.max(1, Math.min(wanted, viewport.height - margin - top));
  const zoom = side / Math.max(world.width, rows);
  const width = world.width * zoom;
  return { x: viewport.width - margin - width, y: top, width, height: rows * zoom };
}

/** Whoever is in a cellar is shown at its hatch. */
export function aboveGround(world: World, at: Vec2): Vec2 {
  if (!isUnderground(world, at)) return at;
  const ladder = minBy(all(world, PORTAL), ({ id }) => distance(cellAt(world, id), at));
  return ladder ? cellAt(world, ladder.to) : at;
}

function drawMarks(viewport: Viewport, frame: Frame, box: Rect): void {
  const [world, seat] = [frame.world, focusedSeat(frame)];
  const { ctx } = viewport;
  const zoom = box.width / world.width;
  const place = ({ x, y }: Vec2): Vec2 => vec(box.x + x * zoom, box.y + y * zoom);

  const beat = viewport.reducesMotion ? 0.5 : (viewport.seconds * 1.4) % 1;
  const houseSide = clamp(4.5 * zoom, 1.5, 5);
  for (const house of all(world, HOUSE)) {
    const square = squareAround(place(rectCentre(house)), houseSide);
    fillRect(ctx, [COLOURS.paper, COLOURS.berry, COLOURS.ink][house.state], square);
  }
  const alarmRadius = Math.max(4, 22 * zoom) + 4 * beat;
  for (const village of all(world, VILLAGE)) {
    const colour = village.threat === Threat.Alight ? COLOURS.berry : COLOURS.gold;
    if (village.threat >= Threat.AtTheDoor) strokeArc(ctx, colour, 2, place(village), alarmRadius);
  }
  for (const strike of all(world, STRIKE)) strokeArc(ctx, LIGHTNING, 2, place(strike), 7 - 5 * beat);
  for (const call of all(world, CALL))
    strokeArc(ctx, seatIdentity(call.id).colour, 3, place(aboveGround(world, call)), 9 + 7 * beat);
  for (const gnome of withLast(all(world, FIREFIGHTER), seat)) {
    const at = place(aboveGround(world, positionOf(gnome)));
    const [identity, size] = [seatIdentity(gnome.id), gnome.id === seat ? 13 : 8];
    drawEmblem(viewport, identity, at, size + 5, gnome.id === seat ? COLOURS.paper : COLOURS.ink);
    drawEmblem(viewport, identity, at, size, identity.colour);
  }
}

export function drawMinimap(viewport: Viewport, minimap: MinimapImage, frame: Frame): void {
  const { ctx } = viewport;
  const { world } = frame;
  refresh(minimap, frame);
  const box = minimapArea(viewport, world);
  const side = tilesPerDot(world);
  const [columns, rows] = [world.width / side, only(world, SEASON).surfaceRows / side];
  setScreenTransform(viewport);
  fillBorder(ctx, COLOURS.paper, box, 4, 7);
  ctx.drawImage(minimap.offscreen.canvas, 0, 0, columns, rows, box.x, box.y, box.width, box.height);
  drawMarks(viewport, frame, box);
  setWorldTransform(viewport);
}

/** Returns the middle of each dot that is on fire, in tiles. */
export function firesOn({ fires }: MinimapImage, world: World): Vec2[] {
  const side = tilesPerDot(world);
  return [...fires].map((dot) =>
    vec(((dot % MINIMAP_SIDE) + 0.5) * side, (Math.floor(dot / MINIMAP_SIDE) + 0.5) * side),
  );
}
