// Divides the canvas into a pane for each of the screen's players. A pane has its own viewport and scene.
import { inflate, type Rect, vec } from '../../shared/engine/math/vec2.ts';
import { type Frame, playerFrame, screenPlayers } from './frame.ts';
import { COLOURS, identityOf } from './palette.ts';
import { type Canvas2D, fillRect } from './shapes.ts';
import { playMixedSounds } from './spatial-audio.ts';
import type { Scene, View } from './view.ts';
import { createViewport, type PaneGroup, safeArea, setScreenTransform, type Viewport } from './viewport.ts';

/** Both are in CSS pixels. The header holds the player's name and their part of the HUD. */
const PANE_HEADER_HEIGHT = 38;
const BORDER_WIDTH = 4;

/** Where one player is shown, and where their devices point and aim. */
export interface Pane {
  readonly viewport: Viewport;
  readonly scene: Scene;
  /** The last frame, as that player alone would see it. */
  readonly frame: Frame;
}

export interface SplitScreen {
  readonly group: PaneGroup;
  /** In the order of the screen's players. */
  panes: readonly Pane[];
}

export const createSplitScreen = (): SplitScreen => ({
  group: { frameNumber: 0, caches: new Map(), sounds: new Map() },
  panes: [],
});

/**
 * Two panes lie side by side, four in quarters, and more in two rows. On a tall screen, rows and columns swap. All
 * have one size in whole device pixels, so that they can share what is cached at their scale. Only the last of three
 * differs: it takes the whole bottom row, and stretches what is cached if its scale is another.
 */
export function layOutPanes(area: Rect, count: number, pixelRatio: number): Rect[] {
  const lines = count <= 2 ? 1 : Math.max(2, Math.floor(Math.sqrt(count)));
  const perLine = Math.ceil(count / lines);
  const [columns, rows] = area.height > area.width ? [lines, perLine] : [perLine, lines];
  const whole = (cssPixels: number): number => Math.floor(cssPixels * pixelRatio) / pixelRatio;
  const [width, height] = [area.width / columns, area.height / rows].map((side) => Math.max(1, whole(side)));
  return Array.from({ length: count }, (_, index) => ({
    x: whole(area.x) + (index % columns) * width,
    y: whole(area.y) + Math.floor(index / columns) * height,
    width: count === 3 && index === 2 ? 2 * width : width,
    height,
  }));
}

/** Gives a pane's viewport its place, and the canvas's clock and settings. */
function placePane(
  viewport: Viewport,
  canvas: Viewport,
  group: PaneGroup,
  area: Rect,
  isWide: boolean,
): void {
  const { pixelRatio, seconds, deltaSeconds, reducesMotion, isSilent } = canvas;
  const { x, y, width, height } = area;
  Object.assign(viewport, { width, height, pixelRatio, seconds, deltaSeconds, reducesMotion, isSilent });
  viewport.insets = { top: PANE_HEADER_HEIGHT, bottom: 0 };
  viewport.pane = {
    group,
    isWide,
    origin: vec(x, y),
    share: (width * height) / (canvas.width * canvas.height),
  };
}

/** Paints only what no pane covers, since every pixel costs time where there is no GPU. */
function fillGaps({ ctx, width, height }: Viewport, areas: readonly Rect[]): void {
  const [first, last] = [areas[0], areas[areas.length - 1]];
  const right = Math.max(...areas.map((area) => area.x + area.width));
  for (const gap of [
    { x: 0, y: 0, width, height: first.y },
    { x: 0, y: last.y + last.height, width, height },
    { x: right, y: 0, width, height },
    { x: last.x + last.width, y: last.y, width, height },
  ])
    fillRect(ctx, COLOURS.night, gap);
}

function strokeInside(ctx: Canvas2D, colour: string, lineWidth: number, area: Rect): void {
  const { x, y, width, height } = inflate(area, -lineWidth / 2);
  Object.assign(ctx, { strokeStyle: colour, lineWidth });
  ctx.strokeRect(x, y, width, height);
}

/** A player keeps their pane's scene while others come and go. `draw` is confined to the pane that it is given. */
export function drawSplitScreen(
  split: SplitScreen,
  canvas: Viewport,
  view: View,
  frame: Frame,
  draw: (pane: Pane) => void,
): void {
  const { ctx } = canvas;
  const players = screenPlayers(frame);
  const areas = layOutPanes(safeArea(canvas), players.length, canvas.pixelRatio);
  split.group.frameNumber++;
  split.panes = players.map((player, index) => {
    const kept = split.panes.find((pane) => pane.frame.seat === player.seat);
    const viewport = kept?.viewport ?? createViewport(ctx.canvas);
    placePane(viewport, canvas, split.group, areas[index], areas[index].width > areas[0].width);
    return { viewport, scene: kept?.scene ?? view.createScene(viewport), frame: playerFrame(frame, player) };
  });
  setScreenTransform(canvas);
  fillGaps(canvas, areas);
  for (const [index, pane] of split.panes.entries()) {
    const area = areas[index];
    ctx.save();
    ctx.beginPath();
    ctx.rect(area.x, area.y, area.width, area.height);
    ctx.clip();
    draw(pane);
    ctx.restore();
    const { colour } = identityOf(frame.confirmed, pane.frame.seat);
    strokeInside(ctx, colour, BORDER_WIDTH, area);
    strokeInside(ctx, COLOURS.night, 1, area);
  }
  playMixedSounds(split.group);
}
