// What the editor draws over the map: its edge, guides, the forecast, the selection and the problems.
import type { GameMap, MapProblem } from '../../shared/engine/maps/map.ts';
import { TAU } from '../../shared/engine/math/scalar.ts';
import { type Rect, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import type { MapForecast } from '../../shared/engine/mode/editor.ts';
import type { EditableMode } from '../../shared/engine/mode/mode.ts';
import { cellOf, centreOf, Tile } from '../../shared/physics/grid/tiles.ts';
import { visibleArea } from '../render/camera.ts';
import { drawLabel } from '../render/labels.ts';
import { COLOURS } from '../render/palette.ts';
import { FALLING_SPRITES } from '../render/physics/falling.ts';
import { drawSprite, type Sprite } from '../render/sprite.ts';
import type { Viewport } from '../render/viewport.ts';
import { drawFlags } from '../ui/map-preview.ts';
import type { Editor } from './editor.ts';
import { FLIPS, flipCell, flipPoint, type Mirror } from './model/mirror.ts';
import { cellsIn } from './model/paint.ts';
import { currentMap, currentMode, type EditorState } from './model/state.ts';
import { snap } from './model/things.ts';
import { heatPicture } from './playtest/heat.ts';
import type { Playtest } from './playtest/playtest.ts';

const GRID_FROM_PIXELS_PER_TILE = 9;
const OUTSIDE_COLOUR = 'rgba(18, 20, 46, 0.72)';
const BEHIND_HEAT_COLOUR = 'rgba(18, 20, 46, 0.35)';
const MAX_MARKED_PROBLEMS = 100;
const GHOSTS: Partial<Record<Tile, Sprite>> = {
  [Tile.Rock]: FALLING_SPRITES.rock,
  [Tile.Heart]: FALLING_SPRITES.heart,
  [Tile.Bomb]: FALLING_SPRITES.bomb,
  [Tile.Balloon]: FALLING_SPRITES.balloon,
};

/** Widths are in CSS pixels, so lines look the same at any zoom. */
interface LineStyle {
  readonly colour?: string;
  readonly width?: number;
  readonly alpha?: number;
  readonly dash?: readonly number[];
}

function strokePath({ ctx, camera }: Viewport, line: LineStyle, build: (path: Path2D) => void): void {
  const { colour = COLOURS.paper, width = 2, alpha = 1, dash = [] } = line;
  const path = new Path2D();
  build(path);
  ctx.save();
  ctx.lineWidth = width / camera.scale;
  Object.assign(ctx, { strokeStyle: colour, globalAlpha: alpha, lineCap: 'round' });
  ctx.setLineDash(dash.map((pixels) => pixels / camera.scale));
  ctx.stroke(path);
  ctx.restore();
}

function addLine(path: Path2D, [first, ...rest]: readonly Vec2[]): void {
  path.moveTo(first.x, first.y);
  for (const { x, y } of rest) path.lineTo(x, y);
}

function addRing(path: Path2D, { x, y }: Vec2, radius: number): void {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, TAU);
}

const addArea = (path: Path2D, { x, y, width, height }: Rect): void => path.rect(x, y, width, height);

/** The radius in tiles of the ring around a thing, which is large enough to see and to hit. */
export const handleRadius = ({ camera }: Viewport): number => Math.max(0.6, 12 / camera.scale);

function drawGuides(viewport: Viewport, { width, height, rows }: GameMap, mirror: Mirror): void {
  const { ctx, camera } = viewport;
  const outside = new Path2D();
  addArea(outside, visibleArea(viewport));
  outside.rect(0, 0, width, height);
  ctx.save();
  ctx.fillStyle = OUTSIDE_COLOUR;
  ctx.fill(outside, 'evenodd');
  ctx.restore();
  const pitch = camera.scale >= GRID_FROM_PIXELS_PER_TILE && rows.length > 0 ? 1 : 8;
  strokePath(viewport, { width: 1, alpha: 0.08 }, (path) => {
    for (let x = pitch; x < width; x += pitch) addLine(path, [vec(x, 0), vec(x, height)]);
    for (let y = pitch; y < height; y += pitch) addLine(path, [vec(0, y), vec(width, y)]);
  });
  strokePath(viewport, { alpha: 0.55 }, (path) => path.rect(0, 0, width, height));
  strokePath(viewport, { colour: COLOURS.water, dash: [10, 8] }, (path) => {
    if (FLIPS[mirror].some(({ x }) => x)) addLine(path, [vec(width / 2, 0), vec(width / 2, height)]);
    if (FLIPS[mirror].some(({ y }) => y)) addLine(path, [vec(0, height / 2), vec(width, height / 2)]);
  });
}

function drawForecast(viewport: Viewport, { paths = [], settled = [], hazards = [] }: MapForecast): void {
  strokePath(viewport, { colour: COLOURS.gold, width: 3, alpha: 0.6, dash: [0, 9] }, (path) => {
    for (const points of paths) addLine(path, points);
  });
  for (const { cell, tile } of settled) {
    const ghost = GHOSTS[tile as Tile];
    if (!ghost) continue;
    const at = centreOf(cell);
    drawSprite(viewport, ghost, at, { alpha: 0.45, scale: 0.8 });
    strokePath(viewport, { colour: COLOURS.gold, dash: [0, 5] }, (path) => addRing(path, at, 0.48));
  }
  for (const cell of hazards)
    drawSprite(viewport, FALLING_SPRITES.blast, centreOf(cell), { alpha: 0.65, scale: 0.7 });
}

function drawNumbers(viewport: Viewport, { editor }: EditableMode, { things }: GameMap): void {
  const counts = new Map<string, number>();
  for (const thing of things.filter(({ kind }) => editor.things?.[kind]?.isOrdered)) {
    counts.set(thing.kind, (counts.get(thing.kind) ?? 0) + 1);
    drawLabel(viewport, String(counts.get(thing.kind)), thing, { size: 13 });
  }
}

function drawSelection(viewport: Viewport, state: EditorState): void {
  const { selection, tool, item } = state;
  const { things } = currentMap(state);
  const picksAny = tool === 'select' || tool === 'eraser';
  strokePath(viewport, { width: 1.5, alpha: 0.5 }, (path) => {
    for (const thing of things)
      if (picksAny || thing.kind === item.name) addRing(path, thing, handleRadius(viewport));
  });
  if (!selection) return;
  const build = (path: Path2D): void =>
    'area' in selection
      ? addArea(path, selection.area)
      : addRing(path, things[selection.thing], handleRadius(viewport));
  strokePath(viewport, { colour: COLOURS.ink, width: 5 }, build);
  strokePath(viewport, { colour: COLOURS.gold, width: 2.5, dash: [6, 6] }, build);
}

/** A problem's place is a cell if it is whole numbers and no thing stands there. */
export function problemPosition({ things }: GameMap, at: Vec2): Vec2 {
  const isCell = Number.isInteger(at.x + at.y) && !things.some(({ x, y }) => x === at.x && y === at.y);
  return isCell ? centreOf(cellOf(at)) : at;
}

function drawProblems(
  viewport: Viewport,
  problems: readonly MapProblem[],
  placeOf: (at: Vec2) => Vec2,
): void {
  for (const { at } of problems.slice(0, MAX_MARKED_PROBLEMS)) {
    if (!at) continue;
    const [place, radius] = [placeOf(at), handleRadius(viewport) * 1.2];
    strokePath(viewport, { width: 6 }, (path) => addRing(path, place, radius));
    strokePath(viewport, { colour: COLOURS.berry, width: 3.5 }, (path) => addRing(path, place, radius));
    const lift = radius * viewport.camera.scale + 13;
    drawLabel(viewport, '!', place, { size: 20, lift, colour: '#ff8f9a' });
  }
}

function drawPlaytest(viewport: Viewport, { map, report }: Playtest): void {
  if (!report) return;
  const { ctx } = viewport;
  ctx.save();
  Object.assign(ctx, { fillStyle: BEHIND_HEAT_COLOUR, imageSmoothingEnabled: true });
  ctx.fillRect(0, 0, map.width, map.height);
  ctx.drawImage(heatPicture(report.heat, map), 0, 0);
  ctx.restore();
  strokePath(viewport, { width: 3 }, (path) => {
    for (const route of report.routes) addLine(path, route);
  });
  const marks = report.findings.flatMap(({ text, places = [] }) =>
    places.map((at) => ({ message: text, at })),
  );
  drawProblems(viewport, marks, (at) => at);
}

/** Outlines what a press would touch, and its reflections. */
function drawCursor(viewport: Viewport, state: EditorState, at: Vec2): void {
  const { tool, item, sizes, mirror } = state;
  const map = currentMap(state);
  const isSized = tool !== 'box' && tool !== 'fill';
  if (tool === 'select' || tool === 'pan') return;
  strokePath(viewport, { colour: tool === 'eraser' ? COLOURS.rose : COLOURS.paper, alpha: 0.85 }, (path) => {
    for (const flip of FLIPS[mirror]) {
      if (item.layer === 'tile') {
        for (const cell of cellsIn({ type: 'line', from: at, to: at, size: isSized ? sizes.tile : 1 }))
          addArea(path, { ...flipCell(map, cell, flip), width: 1, height: 1 });
      } else if (item.layer === 'thing') addRing(path, flipPoint(map, snap(map, at), flip), 0.5);
      else addRing(path, flipPoint(map, at, flip), isSized ? sizes.ground / 2 : 0.1);
    }
  });
}

export function drawOverlay(viewport: Viewport, editor: Editor): void {
  const { state, check, showsForecast, playtest, pointer } = editor;
  const [mode, map] = [currentMode(state), currentMap(state)];
  drawGuides(viewport, map, state.mirror);
  if (playtest?.map.width === map.width && playtest.map.height === map.height)
    drawPlaytest(viewport, playtest);
  if (showsForecast) drawForecast(viewport, check.forecast);
  drawFlags(viewport, mode, map);
  drawNumbers(viewport, mode, map);
  drawSelection(viewport, state);
  drawProblems(viewport, check.problems, (at) => problemPosition(check.map, at));
  if (pointer) drawCursor(viewport, state, pointer);
}
