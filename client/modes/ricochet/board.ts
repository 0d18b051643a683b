// The lawn, its frame, the tiles that stand on it, and its corners.
import { chance, createRandom, pick, randomBetween } from '../../../shared/engine/math/random.ts';
import { TAU } from '../../../shared/engine/math/scalar.ts';
import { add, equals, inflate, type Rect, rotate, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { cornerCentre } from '../../../shared/modes/ricochet/board.ts';
import {
  CORNER,
  cornerArea,
  isTogether,
  RELIGHT_TICKS,
  type RicochetCorner,
} from '../../../shared/modes/ricochet/state.ts';
import { cellsOf, centreOf, TILES, Tile, tileAt } from '../../../shared/physics/grid/tiles.ts';
import { type ChunkCache, createChunkCache, drawChunks, invalidateCell } from '../../render/chunk-cache.ts';
import { slidingCentre, wobble } from '../../render/effects.ts';
import type { Frame } from '../../render/frame.ts';
import { COLOURS } from '../../render/palette.ts';
import { drawCornerLamp, pulseOf } from '../../render/physics/ball.ts';
import { fillRounded, squareAround, strokeArc, strokeRounded } from '../../render/shapes.ts';
import { drawGlow, drawSprite, type Sprite } from '../../render/sprite.ts';
import type { Surface, Viewport } from '../../render/viewport.ts';
import { SPRITES } from './sprites.ts';

export const FRAME_TILES = 0.42;
const SETTLE_SECONDS = 0.4;
const LAWN = ['#21405c', '#254763'];
const PLANTS = [SPRITES.tuft, SPRITES.tuft, SPRITES.tuft, SPRITES.bells, SPRITES.toadstools];
const PLANT_CHANCE = 0.16;
const SHADOW_OFFSET = vec(0.07, 0.12);

const TILE_SPRITES: Partial<Record<Tile, Sprite>> = {
  [Tile.Crate]: SPRITES.crate,
  [Tile.Stone]: SPRITES.stone,
  [Tile.Metal]: SPRITES.hedge,
};

/** A tile that has just slid or jammed. It is drawn apart from the cached board until it has settled. */
interface TileAnimation {
  readonly cell: Vec2;
  readonly from: Vec2;
  readonly at: number;
}

export interface BoardGraphics {
  readonly cache: ChunkCache;
  readonly animations: TileAnimation[];
}

export function drawShadow({ ctx, upright }: Surface, centre: Vec2, side: number, radius: number): void {
  fillRounded(ctx, COLOURS.shadow, squareAround(add(centre, rotate(SHADOW_OFFSET, upright)), side), radius);
}

function paintLawn(surface: Surface, cell: Vec2): void {
  surface.ctx.fillStyle = LAWN[(cell.x + cell.y) % 2];
  surface.ctx.fillRect(cell.x, cell.y, 1, 1);
  const random = createRandom(cell.x, cell.y);
  if (!chance(random, PLANT_CHANCE)) return;
  const root = add(cell, vec(randomBetween(random, 0.3, 0.7), randomBetween(random, 0.3, 0.7)));
  drawSprite(surface, pick(random, PLANTS), root, { flip: chance(random, 0.5), alpha: 0.5 });
}

function drawTile(surface: Surface, tile: Tile, centre: Vec2, stretch = 1): void {
  const sprite = TILE_SPRITES[tile];
  if (!sprite) return;
  drawShadow(surface, centre, 0.94, 0.18);
  drawSprite(surface, sprite, centre, { stretch });
}

export function createBoard(): BoardGraphics {
  const animations: TileAnimation[] = [];
  const paint = (surface: Surface, world: World, area: Rect): void => {
    const cells = cellsOf(area);
    for (const cell of cells) paintLawn(surface, cell);
    for (const cell of cells) {
      if (!animations.some((animation) => equals(animation.cell, cell)))
        drawTile(surface, tileAt(world, cell), centreOf(cell));
    }
  };
  return { cache: createChunkCache({ layers: [TILES], paint }), animations };
}

export function animateTile(viewport: Viewport, board: BoardGraphics, cell: Vec2, from: Vec2): void {
  board.animations.push({ cell, from, at: viewport.seconds });
  invalidateCell(board.cache, cell);
}

function drawFrame(viewport: Viewport, { width, height }: World): void {
  const strokeRim = (offset: Vec2, lineWidth: number, colour: string): void => {
    const area = { ...rotate(offset, viewport.upright), width, height };
    strokeRounded(viewport.ctx, colour, lineWidth, inflate(area, FRAME_TILES / 2), 0.3);
  };
  strokeRim(vec(0.14, 0.26), FRAME_TILES, COLOURS.shadow);
  strokeRim(vec(0, 0.08), FRAME_TILES, COLOURS.bark);
  strokeRim(vec(0, 0), FRAME_TILES, COLOURS.wood);
  strokeRim(vec(0, -0.03), 0.1, '#e6b277');
  const [near, farX, farY] = [-FRAME_TILES / 2, width + FRAME_TILES / 2, height + FRAME_TILES / 2];
  const posts = [vec(near, near), vec(farX, near), vec(farX, farY), vec(near, farY)];
  for (const [quarter, post] of posts.entries()) {
    drawSprite(viewport, SPRITES.ivy, post, { angle: (quarter * Math.PI) / 2 - viewport.upright });
  }
}

export function drawBoard(viewport: Viewport, { cache, animations }: BoardGraphics, frame: Frame): void {
  while (animations.length > 0 && viewport.seconds - animations[0].at > SETTLE_SECONDS) {
    invalidateCell(cache, animations[0].cell);
    animations.shift();
  }
  drawChunks(viewport, cache, frame);
  drawFrame(viewport, frame.world);
  for (const { cell, from, at } of animations) {
    const age = viewport.seconds - at;
    const stretch = wobble(viewport, age, equals(from, cell) ? 0.35 : 0.12);
    drawTile(viewport, tileAt(frame.world, cell), slidingCentre(from, cell, age), stretch);
  }
}

function drawLitCorner(viewport: Viewport, corner: RicochetCorner): void {
  const pulse = pulseOf(viewport, corner.id);
  drawGlow(viewport, cornerCentre(corner), 3.4, COLOURS.gold, 0.5 + pulse * 0.1);
  fillRounded(viewport.ctx, COLOURS.ember, inflate(cornerArea(corner), -0.06), 0.36);
  fillRounded(viewport.ctx, COLOURS.gold, inflate(cornerArea(corner), -0.16), 0.28);
  drawCornerLamp(viewport, SPRITES.lamp, cornerCentre(corner), pulse);
}

/** In Versus, a ring fills until the corner lights again. */
function drawDarkCorner(viewport: Viewport, frame: Frame, corner: RicochetCorner): void {
  const { ctx, upright } = viewport;
  fillRounded(ctx, COLOURS.shadow, inflate(cornerArea(corner), -0.1), 0.34);
  drawSprite(viewport, SPRITES.lamp, cornerCentre(corner), { tint: COLOURS.stone, scale: 0.6, alpha: 0.5 });
  if (isTogether(frame.world)) return;
  const start = upright - TAU / 4;
  const end = start + (TAU * Math.max(0, frame.tick - corner.takenAt)) / RELIGHT_TICKS;
  ctx.lineCap = 'round';
  strokeArc(ctx, COLOURS.gold, 0.1, cornerCentre(corner), 0.7, [start, end]);
}

export function drawCorners(viewport: Viewport, frame: Frame): void {
  for (const corner of all(frame.confirmed, CORNER)) {
    if (corner.isLit) drawLitCorner(viewport, corner);
    else drawDarkCorner(viewport, frame, corner);
  }
}
