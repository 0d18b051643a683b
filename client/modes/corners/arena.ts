// The arena: its dimmed backdrop, walls and ledges, the terrain, and the stone and wood on them.
import { hashStep } from '../../../shared/engine/math/hash.ts';
import { add, inflate, mix, type Rect, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { MOON, SUN } from '../../../shared/engine/mode/teams.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { arenaBoard, boundsOf } from '../../../shared/modes/corners/arena.ts';
import { startsInWest } from '../../../shared/modes/corners/players.ts';
import { SiteRole, sitesOf } from '../../../shared/modes/corners/state.ts';
import { cellsWith } from '../../../shared/physics/grid/board.ts';
import { cellsOf, centreOf, indexAt, TILES, Tile, tileAt } from '../../../shared/physics/grid/tiles.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { type ChunkCache, createChunkCache, drawChunks } from '../../render/chunk-cache.ts';
import { slidingCentre, wobble } from '../../render/effects.ts';
import type { Frame } from '../../render/frame.ts';
import { COLOURS, drawEmblem, teamIdentity } from '../../render/palette.ts';
import { createTerrain, ISLES, MEADOW, SANDSTONE, type TerrainTheme } from '../../render/physics/terrain.ts';
import { type Canvas2D, fillPolygon, fillRect } from '../../render/shapes.ts';
import { drawSprite } from '../../render/sprite.ts';
import {
  coverWith,
  createOffscreen,
  deviceArea,
  type Surface,
  type Viewport,
} from '../../render/viewport.ts';
import { SPRITES } from './sprites.ts';

const ROUNDING_TILES = 0.28;
const SHADOW_OFFSET = vec(0.12, 0.2);
const FIXTURES: readonly Tile[] = [Tile.Metal, Tile.Stone, Tile.Timber];
const WALL = { face: '#454e8c', shade: '#353c72', lip: '#8d97d8', stud: '#5c66a8' };
const BANNER = [vec(-0.7, 0), vec(0.7, 0), vec(0.7, 2.1), vec(0, 1.65), vec(-0.7, 2.1)];
const DIMMING = 'rgba(16, 18, 48, 0.62)';
/** The dimming ends behind the wall, so that a shake never shows its edge. */
const DIMMING_INSET_TILES = 0.5;

/** By built-in arena. */
const THEMES: Readonly<Record<string, TerrainTheme>> = {
  mill: { ...MEADOW, turf: '#c9c45f' },
  quarry: SANDSTONE,
  isles: ISLES,
};

export interface ArenaGraphics {
  readonly terrain: ChunkCache;
  readonly tiles: ChunkCache;
  /** By cell index: where the crate there has just come from, and when. */
  readonly slides: Map<number, { readonly from: Vec2; readonly at: number }>;
}

/** Only outer corners are rounded, so that a run of cells reads as one slab. */
function fillSlabs(ctx: Canvas2D, world: World, cells: readonly Vec2[], colour: string, offset: Vec2): void {
  ctx.beginPath();
  for (const cell of cells) {
    const isFree = (x: number, y: number): boolean => tileAt(world, add(cell, vec(x, y))) !== Tile.Metal;
    const radius = (x: number, y: number): number => (isFree(x, 0) && isFree(0, y) ? ROUNDING_TILES : 0);
    const radii = [radius(-1, -1), radius(1, -1), radius(1, 1), radius(-1, 1)];
    ctx.roundRect(cell.x + offset.x, cell.y + offset.y, 1, 1, radii);
  }
  ctx.fillStyle = colour;
  ctx.fill();
}

function paintMetal({ ctx }: Surface, world: World, area: Rect): void {
  const cells = cellsOf(area).filter((cell) => tileAt(world, cell) === Tile.Metal);
  fillSlabs(ctx, world, cells, COLOURS.shadow, SHADOW_OFFSET);
  fillSlabs(ctx, world, cells, WALL.face, ZERO);
  ctx.save();
  ctx.clip();
  for (const { x, y } of cells) {
    ctx.fillStyle = WALL.shade;
    ctx.fillRect(x, y + 0.47, 1, 0.06);
    ctx.fillRect(x + 0.2, y, 0.06, 0.5);
    ctx.fillRect(x + 0.7, y + 0.5, 0.06, 0.5);
    ctx.fillRect(x, y + 0.94, 1, 0.06);
    ctx.fillStyle = WALL.stud;
    if ((hashStep(x, y) >>> 8) % 4 === 0) ctx.fillRect(x + 0.26, y + 0.04, 0.6, 0.41);
    ctx.fillStyle = WALL.lip;
    if (tileAt(world, vec(x, y - 1)) !== Tile.Metal) ctx.fillRect(x, y, 1, 0.2);
  }
  ctx.restore();
}

const isBlank = (world: World, area: Rect): boolean =>
  !cellsOf(area).some((cell) => FIXTURES.includes(tileAt(world, cell)));

function paintTiles(surface: Surface, world: World, area: Rect): void {
  paintMetal(surface, world, area);
  for (const cell of cellsOf(area)) {
    if (tileAt(world, cell) === Tile.Stone) drawSprite(surface, SPRITES.stone, centreOf(cell));
    if (tileAt(world, cell) === Tile.Timber)
      drawSprite(surface, SPRITES.timber, centreOf(cell), { flip: cell.x % 2 === 1 });
  }
}

export const themeOf = ({ setup }: World): TerrainTheme =>
  Object.hasOwn(THEMES, setup.map) ? THEMES[setup.map] : MEADOW;

export function createArena(world: World): ArenaGraphics {
  return {
    terrain: createTerrain(themeOf(world)),
    tiles: createChunkCache({ layers: [TILES], chunkTiles: 4, isBlank, paint: paintTiles }),
    slides: new Map(),
  };
}

/** A team's banner hangs from the ledge on which it starts. A team that starts on the floor has none. */
function drawBanners(viewport: Viewport, world: World): void {
  const { ctx } = viewport;
  for (const team of [SUN, MOON]) {
    const starts = sitesOf(world, startsInWest(world, team) ? SiteRole.WestStart : SiteRole.EastStart);
    const top = add(mix(starts[0], starts[starts.length - 1], 0.5), vec(0.5, 2));
    if (top.y >= world.height) continue;
    const identity = teamIdentity(team);
    ctx.globalAlpha = 0.4;
    fillPolygon(ctx, identity.colour, BANNER, top);
    drawEmblem(viewport, identity, add(top, vec(0, 0.85)), 0.9, COLOURS.paper);
    ctx.globalAlpha = 1;
  }
}

export function drawArena(viewport: Viewport, { terrain, tiles, slides }: ArenaGraphics, frame: Frame): void {
  const { world } = frame;
  drawBanners(viewport, world);
  drawChunks(viewport, terrain, frame);
  drawChunks(viewport, tiles, frame);
  for (const cell of cellsWith(arenaBoard(world), Tile.Crate)) {
    const { from = cell, at = -Infinity } = slides.get(indexAt(world, cell)) ?? {};
    const age = viewport.seconds - at;
    const stretch = wobble(viewport, age, 0.12);
    drawSprite(viewport, SPRITES.crate, slidingCentre(from, cell, age), { stretch });
  }
}

/** The dimmed backdrop, and the size and camera for which it was painted. */
export interface DimmedBackdrop {
  readonly key: string;
  readonly copy?: HTMLCanvasElement;
}

/** While the camera stands still, it is painted once and then only copied. Returns `last` for the next frame. */
export function drawDimmedBackdrop(viewport: Viewport, world: World, last?: DimmedBackdrop): DimmedBackdrop {
  const { ctx, camera, insets } = viewport;
  const { x, y, width, height } = deviceArea(viewport);
  const key = [
    width,
    height,
    camera.centre.x,
    camera.centre.y,
    camera.scale,
    insets.top,
    insets.bottom,
  ].join();
  const isSteady = key === last?.key;
  if (isSteady && last.copy) {
    coverWith(viewport, last.copy);
    return last;
  }
  drawBackdrop(viewport);
  fillRect(ctx, DIMMING, inflate(boundsOf(world), -DIMMING_INSET_TILES));
  const offscreen = isSteady ? createOffscreen(width, height) : undefined;
  offscreen?.drawImage(ctx.canvas, -x, -y);
  return { key, copy: offscreen?.canvas };
}
