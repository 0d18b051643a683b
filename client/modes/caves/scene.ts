import { addScaled, contains, type Rect, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all, only } from '../../../shared/engine/world/entities.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import { nextTap } from '../../../shared/modes/caves/frames.ts';
import {
  CAVE,
  type Cave,
  caveBoard,
  caveOf,
  EVENTS,
  frameFraction,
  HERO,
  type Hero,
  HeroStatus,
  heroesIn,
  isShared,
  MATCH,
  MOVES,
  styleOf,
} from '../../../shared/modes/caves/state.ts';
import { type Board, getTile } from '../../../shared/physics/grid/board.ts';
import { centreOf, TILES, Tile } from '../../../shared/physics/grid/tiles.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { fitCamera } from '../../render/camera.ts';
import { type ChunkCache, createChunkCache, drawChunks } from '../../render/chunk-cache.ts';
import { wobble } from '../../render/effects.ts';
import { type Frame, nameOf, poseOf } from '../../render/frame.ts';
import { drawLabel, drawNameTag } from '../../render/labels.ts';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import type { BoardTiming } from '../../render/physics/falling.ts';
import type { Scene } from '../../render/view.ts';
import type { Viewport } from '../../render/viewport.ts';
import { showEvent } from './effects.ts';
import { drawDigger, headingOf, watchedHero } from './hero.ts';
import { type CavePreview, layOut, previewOf } from './rivals.ts';
import { drawBehind, drawDoor, drawInFront, drawRim, paintGround } from './tiles.ts';

const RIM_TILES = 0.25;
const RIM_COLOUR = '#56639f';
const LEAVING_SECONDS = 0.55;
const STEP_SECONDS = 0.12;

/** What the picture remembers. */
interface SceneState {
  ground?: { readonly caveId: number; readonly cache: ChunkCache };
  readonly facingLeft: Set<number>;
  /** By the index of a cell: when something last landed or sprouted in it. */
  readonly bumps: Map<number, number>;
  readonly previews: Map<number, CavePreview>;
}

function drawGround(viewport: Viewport, state: SceneState, frame: Frame, cave: Cave, area: Rect): void {
  if (state.ground?.caveId !== cave.id) {
    const cache = createChunkCache({
      layers: [TILES],
      chunkTiles: 4,
      paint: (surface, world, part) => paintGround(surface, caveBoard(world, cave), part),
    });
    state.ground = { caveId: cave.id, cache };
  }
  drawRim(viewport, area, RIM_COLOUR, RIM_TILES);
  const { ctx } = viewport;
  ctx.save();
  ctx.beginPath();
  ctx.rect(area.x, area.y, area.width, area.height);
  ctx.clip();
  drawChunks(viewport, state.ground.cache, frame);
  ctx.restore();
}

/** While paused, it shows the move that the next frame will play. */
function drawIntent({ ctx }: Viewport, at: Vec2, direction: Vec2): void {
  const tip = addScaled(at, direction, 1.2);
  const base = addScaled(at, direction, 0.8);
  const across = vec(direction.y, direction.x);
  ctx.fillStyle = COLOURS.paper;
  ctx.beginPath();
  for (const { x, y } of [tip, addScaled(base, across, 0.28), addScaled(base, across, -0.28)])
    ctx.lineTo(x, y);
  ctx.fill();
}

function drawHero(
  viewport: Viewport,
  state: SceneState,
  frame: Frame,
  board: Board,
  hero: Hero,
  timing: BoardTiming,
): void {
  const heading = headingOf(hero);
  if (heading.x < 0) state.facingLeft.add(hero.id);
  if (heading.x > 0) state.facingLeft.delete(hero.id);
  const isFacingLeft = state.facingLeft.has(hero.id);
  const since = (frame.tick - hero.statusTick) * TICK_SECONDS;

  if (hero.status === HeroStatus.Playing) {
    const at = poseOf(frame, HERO, hero.id) ?? centreOf(hero);
    drawDigger(
      viewport,
      board,
      hero,
      { at, isFacingLeft, stretch: hero.statusTick > 0 ? wobble(viewport, since) : 1 },
      timing,
    );
    const intent = only(frame.world, MATCH).paused ? MOVES[nextTap(hero)].direction : undefined;
    if (intent) drawIntent(viewport, at, intent);
  } else if (hero.status === HeroStatus.Out) {
    if (getTile(board, hero) !== Tile.Door && !isShared(styleOf(frame.world)))
      drawDoor(viewport, hero, 1, timing);
    const at = addScaled(centreOf(hero), heading, Math.min(0, since / STEP_SECONDS - 1));
    const scale = 1 - Math.max(0, since / LEAVING_SECONDS) ** 2;
    if (scale > 0) drawDigger(viewport, board, hero, { at, isFacingLeft, scale }, timing);
  }
}

function drawCave(viewport: Viewport, state: SceneState, frame: Frame, cave: Cave): void {
  const { world } = frame;
  const board = caveBoard(world, cave);
  const timing: BoardTiming = {
    fraction: frameFraction(world, cave, frame.tick),
    seconds: viewport.reducesMotion ? 0 : viewport.seconds,
    stretchOf: (index) => wobble(viewport, viewport.seconds - (state.bumps.get(index) ?? -Infinity), 0.18),
  };
  const heroes = heroesIn(world, cave);
  drawGround(viewport, state, frame, cave, board.area);
  drawBehind(viewport, board, timing);
  for (const hero of heroes) drawHero(viewport, state, frame, board, hero, timing);
  drawInFront(viewport, board, timing);
  for (const hero of heroes) {
    const isNamed = heroes.length > 1 || hero.id !== frame.seat;
    const at = isNamed && hero.status === HeroStatus.Playing && poseOf(frame, HERO, hero.id);
    if (at) drawNameTag(viewport, frame, hero.id, at, 0.75);
  }
}

/** Rivals' caves are the confirmed ones, since a guess at their moves would mostly be wrong. */
function drawRival(viewport: Viewport, state: SceneState, frame: Frame, cave: Cave, place: Rect): void {
  const { confirmed } = frame;
  const [hero] = heroesIn(confirmed, cave);
  const pixelsPerTile = Math.ceil((viewport.pixelsPerTile * place.width) / confirmed.width);
  const preview = previewOf(confirmed, cave, pixelsPerTile, state.previews.get(cave.id));
  state.previews.set(cave.id, preview);
  const { colour } = seatIdentity(hero.id);
  drawRim(viewport, place, colour, RIM_TILES / 3);
  viewport.ctx.drawImage(preview.offscreen.canvas, place.x, place.y, place.width, place.height);
  const standing =
    hero.status === HeroStatus.Out ? 'out!' : cave.heartsLeft > 0 ? `${cave.heartsLeft} left` : 'door open';
  const size = viewport.camera.scale > 30 ? 14 : 11;
  drawLabel(viewport, `${nameOf(frame, hero.id)} · ${standing}`, vec(place.x + place.width / 2, place.y), {
    colour,
    size,
    lift: size * 0.9,
  });
}

export function createScene(viewport: Viewport): Scene {
  const state: SceneState = { facingLeft: new Set(), bumps: new Map(), previews: new Map() };
  return {
    draw(frame) {
      const hero = watchedHero(frame);
      drawBackdrop(viewport);
      if (!hero) return;
      const cave = caveOf(frame.world, hero);
      const { area } = caveBoard(frame.world, cave);
      const rivals = all(frame.confirmed, CAVE).filter(({ id }) => id !== cave.id);
      const layout = layOut(area, rivals.length, viewport.height > viewport.width);
      fitCamera(viewport, layout.whole);

      for (const event of frame.events.filter((each) => contains(area, each))) {
        if (event.name === EVENTS.land.name || event.name === EVENTS.sprout.name)
          state.bumps.set(event.subject, viewport.seconds);
        showEvent(viewport, frame, event);
      }
      drawCave(viewport, state, frame, cave);
      for (const [index, rival] of rivals.entries())
        drawRival(viewport, state, frame, rival, layout.rivals[index]);
    },
  };
}
