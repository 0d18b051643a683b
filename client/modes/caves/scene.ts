import {
  addScaled,
  contains,
  inflate,
  type Rect,
  scale,
  type Vec2,
  vec,
} from '../../../shared/engine/math/vec2.ts';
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
import { getTile } from '../../../shared/physics/grid/board.ts';
import { centreOf, TILES, Tile } from '../../../shared/physics/grid/tiles.ts';
import { refreshOncePer } from '../../net/best-times.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { type ChunkCache, createChunkCache, drawChunks } from '../../render/chunk-cache.ts';
import { wobble } from '../../render/effects.ts';
import { type Frame, playerFrame, poseOf, screenPlayerAt, screenPlayers } from '../../render/frame.ts';
import { drawNameTag } from '../../render/labels.ts';
import { drawPlayerMarker } from '../../render/markers.ts';
import { outfitOf } from '../../render/outfits.ts';
import { COLOURS } from '../../render/palette.ts';
import type { BoardTiming } from '../../render/physics/falling.ts';
import { fillPolygon } from '../../render/shapes.ts';
import type { Scene } from '../../render/view.ts';
import { ambientSeconds, type Viewport } from '../../render/viewport.ts';
import { pointToGoals, updateCamera } from './camera.ts';
import { showEvent } from './effects.ts';
import { drawGhost } from './ghost.ts';
import { drawDigger, headingOf, watchedHero } from './hero.ts';
import { controls, HINT } from './input.ts';
import { type CavePreviews, drawRival, layOut } from './rivals.ts';
import { drawBehind, drawDoor, drawInFront, drawRim, paintGround, RIM_TILES } from './tiles.ts';

const RIM_COLOUR = '#56639f';
const LEAVING_SECONDS = 0.55;
const STEP_SECONDS = 0.12;

/** What the scene keeps between frames. */
interface SceneState {
  ground?: { readonly caveId: number; readonly cache: ChunkCache };
  readonly facingLeft: Set<number>;
  /** By the index of a cell: when something last landed or sprouted in it. */
  readonly bumps: Map<number, number>;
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

/** While the game is paused, an arrow shows the move that the next frame will play. */
function drawIntent({ ctx }: Viewport, at: Vec2, direction: Vec2): void {
  const corner = (side: number): Vec2 =>
    addScaled(scale(direction, 0.8), vec(direction.y, direction.x), side);
  fillPolygon(ctx, COLOURS.paper, [scale(direction, 1.2), corner(0.28), corner(-0.28)], at);
}

function drawHero(
  viewport: Viewport,
  state: SceneState,
  frame: Frame,
  hero: Hero,
  timing: BoardTiming,
): void {
  const board = caveBoard(frame.world, caveOf(frame.world, hero));
  const heading = headingOf(hero);
  if (heading.x < 0) state.facingLeft.add(hero.id);
  if (heading.x > 0) state.facingLeft.delete(hero.id);
  const isFacingLeft = state.facingLeft.has(hero.id);
  const since = (frame.tick - hero.statusTick) * TICK_SECONDS;

  if (hero.status === HeroStatus.Playing) {
    const at = poseOf(frame, HERO, hero.id) ?? centreOf(hero);
    const stretch = hero.statusTick > 0 ? wobble(viewport, since) : 1;
    drawDigger(viewport, board, hero, {
      timing,
      at,
      isFacingLeft,
      stretch,
      outfit: outfitOf(frame, hero.id),
    });
    const player = screenPlayerAt(frame, hero.id);
    if (player) drawPlayerMarker(viewport, playerFrame(frame, player), at, 0.6, hero.life);
    const intent = only(frame.world, MATCH).paused ? MOVES[nextTap(hero)].direction : undefined;
    if (intent) drawIntent(viewport, at, intent);
  } else if (hero.status === HeroStatus.Out) {
    if (getTile(board, hero) !== Tile.Door && !isShared(styleOf(frame.world)))
      drawDoor(viewport, hero, 1, timing);
    const at = addScaled(centreOf(hero), heading, Math.min(0, since / STEP_SECONDS - 1));
    const size = 1 - Math.max(0, since / LEAVING_SECONDS) ** 2;
    if (size > 0)
      drawDigger(viewport, board, hero, {
        timing,
        at,
        isFacingLeft,
        scale: size,
        outfit: outfitOf(frame, hero.id),
      });
  }
}

function drawCave(viewport: Viewport, state: SceneState, frame: Frame, cave: Cave): void {
  const { world } = frame;
  const board = caveBoard(world, cave);
  const timing: BoardTiming = {
    fraction: frameFraction(world, cave, frame.tick),
    seconds: ambientSeconds(viewport),
    stretchOf: (index) => wobble(viewport, viewport.seconds - (state.bumps.get(index) ?? -Infinity), 0.18),
  };
  const heroes = heroesIn(world, cave);
  drawGround(viewport, state, frame, cave, board.area);
  drawBehind(viewport, board, timing);
  drawGhost(viewport, frame, cave);
  for (const hero of heroes) drawHero(viewport, state, frame, hero, timing);
  drawInFront(viewport, board, timing);
  for (const hero of heroes) {
    const isNamed = heroes.length > 1 || hero.id !== frame.seat;
    const at = isNamed && hero.status === HeroStatus.Playing && poseOf(frame, HERO, hero.id);
    if (at) drawNameTag(viewport, frame, hero.id, at, 0.75);
  }
}

export function createScene(viewport: Viewport): Scene {
  const state: SceneState = { facingLeft: new Set(), bumps: new Map() };
  const previews: CavePreviews = new Map();
  let route: typeof import('./route.ts') | undefined;
  return {
    draw(frame) {
      const hero = watchedHero(frame);
      drawBackdrop(viewport);
      if (!hero) return;
      if (hero.id === frame.seat) refreshOncePer(frame.match);
      const cave = caveOf(frame.world, hero);
      const { area } = caveBoard(frame.world, cave);
      // A pane has no room for other caves.
      const rivals = viewport.pane ? [] : all(frame.confirmed, CAVE).filter(({ id }) => id !== cave.id);
      const layout = layOut(area, rivals.length, viewport.height > viewport.width);
      const isFollowing = updateCamera(
        viewport,
        frame,
        hero,
        viewport.pane ? inflate(area, 2 * RIM_TILES) : layout.whole,
      );

      for (const event of frame.events.filter((each) => contains(area, each))) {
        if (event.name === EVENTS.land.name || event.name === EVENTS.sprout.name)
          state.bumps.set(event.subject, viewport.seconds);
        showEvent(viewport, frame, event);
      }
      drawCave(viewport, state, frame, cave);
      const wantsHint = screenPlayers(frame).some(({ input }) => input.buttons & HINT.button);
      if (wantsHint && controls(frame.world).includes(HINT)) {
        if (route) route.drawRoute(viewport, frame.world, cave);
        else
          void import('./route.ts').then((loaded) => {
            route = loaded;
          });
      }
      for (const [index, rival] of rivals.entries())
        drawRival(viewport, frame, previews, rival, layout.rivals[index]);
      if (isFollowing) pointToGoals(viewport, frame, cave);
    },
  };
}
