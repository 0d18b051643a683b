// The fire itself. The server says only which cells burn; how each flame grows and dies is remembered here.
import { clamp, TAU } from '../../../shared/engine/math/scalar.ts';
import { contains, distance, type Rect, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { layerOf, type World } from '../../../shared/engine/world/world.ts';
import { FLOOR, Floor } from '../../../shared/modes/wildfire/land.ts';
import { FLAMES, Flame } from '../../../shared/physics/fire/state.ts';
import { cellAt, TILES, Tile } from '../../../shared/physics/grid/tiles.ts';
import type { Frame } from '../../render/frame.ts';
import type { DrawnFlame } from '../../render/physics/flames.ts';
import type { Viewport } from '../../render/viewport.ts';
import { eachTile, noiseAt } from './cells.ts';

const GROW_SECONDS = 0.7;
const DIE_SECONDS = 0.5;
/** The fraction of its height that a flame sinks to. */
const LOWEST = 0.3;
const SMOULDER_SECONDS = 9;
/** Thinning starts at a pane's share of this many flames. It affects those whose noise is below `MOST_THINNING`. */
const FLAMES_PER_SCREEN = 320;
const MOST_THINNING = 0.7;
const NEIGHBOUR_TILES = 1.7;

interface FlameStyle {
  /** In tiles. */
  readonly height: number;
  /** How far above its cell it stands. */
  readonly lift: number;
  /** How long it takes to sink to its lowest. */
  readonly seconds: number;
}

const GRASS_FIRE: FlameStyle = { height: 2.1, lift: 0, seconds: 5 };
const FLAME_STYLES: Readonly<Record<number, FlameStyle>> = {
  [Tile.Tree]: { height: 2.9, lift: 0.5, seconds: 22 },
  [Tile.House]: { height: 2.2, lift: 0.75, seconds: 60 },
  [Tile.Bush]: { height: 2.2, lift: 0, seconds: 9 },
};

export interface DrawnFire {
  /** When each cell caught fire and burnt out, by its index, on the viewport's clock. */
  readonly litAt: Map<number, number>;
  readonly spentAt: Map<number, number>;
  /** The flames on the screen, from the top down. */
  tongues: DrawnFlame[];
  /** Where water has just put a flame out. */
  quenched: Vec2[];
}

export const createDrawnFire = (): DrawnFire => ({
  litAt: new Map(),
  spentAt: new Map(),
  tongues: [],
  quenched: [],
});

function noteChanges({ seconds }: Viewport, fire: DrawnFire, { world, changed }: Frame, visible: Rect): void {
  const flames = layerOf(world, FLAMES).cells;
  fire.quenched = [];
  for (const [index, before] of changed[FLAMES.name] ?? []) {
    const cell = cellAt(world, index);
    fire.litAt.delete(index);
    if (!contains(visible, cell)) continue;
    if (flames[index] === Flame.Burning) fire.litAt.set(index, seconds);
    else if (before === Flame.Burning && flames[index] === Flame.Wet) fire.quenched.push(cell);
    else if (before === Flame.Burning) fire.spentAt.set(index, seconds);
  }
  for (const [index, at] of fire.spentAt) {
    if (seconds - at < SMOULDER_SECONDS) break;
    fire.spentAt.delete(index);
  }
}

export function updateDrawnFire(viewport: Viewport, fire: DrawnFire, frame: Frame, visible: Rect): void {
  noteChanges(viewport, fire, frame, visible);
  const [flames, tiles] = [FLAMES, TILES].map((layer) => layerOf(frame.world, layer).cells);
  fire.tongues = [];
  eachTile(frame.world, visible, (x, y, index) => {
    const isAlight = flames[index] === Flame.Burning;
    const sinceSpent = viewport.seconds - (fire.spentAt.get(index) ?? -Infinity);
    if (!isAlight && sinceSpent > DIE_SECONDS) return;
    const noise = noiseAt(x, y, 8);
    const style = FLAME_STYLES[tiles[index]] ?? GRASS_FIRE;
    // A flame that was burning before it came on the screen is taken to be fully grown.
    if (isAlight && !fire.litAt.has(index)) fire.litAt.set(index, viewport.seconds - 1 - 2 * noise);
    const age = viewport.seconds - (fire.litAt.get(index) ?? 0);
    const vigour = isAlight
      ? Math.min(age / GROW_SECONDS, clamp(1.25 - age / style.seconds, LOWEST, 1))
      : LOWEST * (1 - sinceSpent / DIE_SECONDS);
    fire.tongues.push({
      x: x + 0.15 + 0.7 * noiseAt(x, y, 9),
      y: y + 0.55 + 0.5 * noiseAt(x, y, 10) - style.lift,
      height: style.height * vigour * (0.65 + 0.55 * noise),
      noise,
    });
  });
}

/** A pane thins out a sheet of fire. It leaves out only low flames beside one that it draws, so no fire is hidden. */
export function flamesToDraw({ pane }: Viewport, { tongues }: DrawnFire): DrawnFlame[] {
  if (!pane) return tongues;
  const excess = tongues.length / (FLAMES_PER_SCREEN * pane.share) - 1;
  const kept: DrawnFlame[] = [];
  let wasKept = false;
  for (const flame of tongues) {
    const left: DrawnFlame | undefined = wasKept ? kept.at(-1) : undefined;
    wasKept =
      !left || flame.noise >= Math.min(MOST_THINNING, excess) || distance(left, flame) > NEIGHBOUR_TILES;
    if (wasKept) kept.push(flame);
  }
  return kept;
}

/** What lies on the ground: puddles, and the cinders that glow behind a front. */
export function drawDecals(viewport: Viewport, fire: DrawnFire, world: World, visible: Rect): void {
  const { ctx, seconds } = viewport;
  const [flames, floors] = [FLAMES, FLOOR].map((layer) => layerOf(world, layer).cells);
  const wet: Vec2[] = [];
  eachTile(world, visible, (x, y, index) => {
    if (flames[index] === Flame.Wet && floors[index] !== Floor.Water) wet.push({ x, y });
  });
  // The puddles are one path, so that they are no darker where they overlap.
  ctx.beginPath();
  for (const { x, y } of wet) {
    const radius = 0.66 + 0.12 * noiseAt(x, y);
    ctx.moveTo(x + 0.5 + radius, y + 0.5);
    ctx.arc(x + 0.5, y + 0.5, radius, 0, TAU);
  }
  ctx.fillStyle = 'rgba(64, 150, 225, 0.33)';
  ctx.fill();
  ctx.fillStyle = 'rgba(200, 236, 255, 0.6)';
  for (const { x, y } of wet) ctx.fillRect(x + 0.7 * noiseAt(x, y, 2), y + noiseAt(x, y, 3), 0.22, 0.05);

  for (const [index, at] of fire.spentAt) {
    const { x, y } = cellAt(world, index);
    const left = 1 - (seconds - at) / SMOULDER_SECONDS / (0.4 + 0.6 * noiseAt(x, y, 11));
    if (left <= 0 || flames[index] !== Flame.None) continue;
    const size =
      0.13 * left * (viewport.reducesMotion ? 1 : 0.85 + 0.15 * Math.sin(seconds * 6 + index)) + 0.03;
    ctx.fillStyle = left > 0.85 ? '#ffa040' : left > 0.45 ? '#f0602f' : '#a8322f';
    for (const salt of [12, 14])
      ctx.fillRect(x + noiseAt(x, y, salt), y + noiseAt(x, y, salt + 1), size, size * 0.7);
  }
}
