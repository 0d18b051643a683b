import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { add, scale, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { STUCK_TICKS } from '../../../shared/modes/archery/arrows.ts';
import { type ArcheryInputState, createInputState, readInput } from '../../../shared/modes/archery/input.ts';
import { isLit, START } from '../../../shared/modes/archery/state.ts';
import { windOf } from '../../../shared/modes/archery/wind.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import { anchorOf } from '../../../shared/physics/bodies/bungee.ts';
import { LANTERN } from '../../../shared/physics/bodies/lantern.ts';
import { ARROW, archerOf, isAirborne } from '../../../shared/physics/gnomes/arrow.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { followCamera } from '../../render/camera.ts';
import { type ChunkCache, drawChunks } from '../../render/chunk-cache.ts';
import { easeOut } from '../../render/effects.ts';
import { type Frame, focusedSeat, poseOf } from '../../render/frame.ts';
import { drawOffscreenMarker } from '../../render/labels.ts';
import { COLOURS, drawEmblem, identityOf, seatIdentity } from '../../render/palette.ts';
import { drawFlyingArrows, drawStuckArrows } from '../../render/physics/arrows.ts';
import { drawBody } from '../../render/physics/bodies.ts';
import { drawLantern } from '../../render/physics/lanterns.ts';
import { createTerrain, loadPicture } from '../../render/physics/terrain.ts';
import { withLast } from '../../render/sprite.ts';
import type { Scene } from '../../render/view.ts';
import { safeArea, type Viewport } from '../../render/viewport.ts';
import { drawArcher } from './archers.ts';
import { showEvent } from './effects.ts';
import { drawLastShot, type Shot, trackShots } from './last-shot.ts';
import { type Notices, showNotices } from './notices.ts';
import {
  DEFAULT_THEME,
  dimBackdrop,
  drawBorder,
  drawFlags,
  drawLeaves,
  drawWalls,
  THEMES,
} from './scenery.ts';

const STAR = seatIdentity(4);

/** Both camps and the arcs between them fit in this, which is the whole width of a built-in map. */
const VIEW_TILES = vec(64, 31.5);
/** A small map is shown closer, but no closer than this. */
const SMALLEST_VIEW = 0.66;
/** At this size, a built-in map fits across an upright phone. */
const FEWEST_PIXELS_PER_TILE = 5.5;
/** The ground below the camps takes this much of the screen to clear the hints, and enough to clear thumbs. */
const GROUND_FRACTION = 0.2;
const THUMB_PIXELS = 108;
/** The camera leaves the camps to follow a player who comes this close to the screen's edge. */
const MARGIN_TILES = 5;

function updateCamera(viewport: Viewport, world: World, player: Vec2 | undefined): void {
  const starts = all(world, START).map(positionOf);
  const middle = scale(starts.reduce(add, ZERO), 1 / starts.length);
  const lowest = Math.max(...starts.map(({ y }) => y));
  const { width, height } = safeArea(viewport);
  const view = scale(VIEW_TILES, clamp(world.width / VIEW_TILES.x, SMALLEST_VIEW, 1));
  const thumbs = viewport.insets.hasThumbsInCorners ? THUMB_PIXELS : 0;
  const tallest = Math.min(viewport.height, (viewport.height - thumbs) / (1 - GROUND_FRACTION));
  const fitted = Math.max(FEWEST_PIXELS_PER_TILE, Math.min(width / view.x, tallest / view.y));
  // Rounded up to whole device pixels, so that no strip is left at the sides.
  const zoom = (Math.ceil(fitted * viewport.pixelRatio) + 1e-6) / viewport.pixelRatio;
  const half = vec(width / zoom / 2, height / zoom / 2);
  const ground = Math.max(2 * half.y * GROUND_FRACTION, thumbs / zoom);
  const rest = vec(middle.x, lowest + ground - half.y);
  const near = (at: number, to: number, reach: number): number => clamp(at, to - reach, to + reach);
  const target = player
    ? vec(near(rest.x, player.x, half.x - MARGIN_TILES), near(rest.y, player.y, half.y - 2))
    : rest;
  const sky = 2 * half.y;
  const bounds = { x: 0, y: -sky, width: world.width, height: Math.max(world.height, lowest + ground) + sky };
  followCamera(viewport, target, { scale: zoom, bounds, lagSeconds: 0.15 });
}

function drawTargets(viewport: Viewport, frame: Frame): void {
  const { ctx } = viewport;
  for (const body of all(frame.world, BODY)) {
    // A body that has respawned fades in.
    ctx.globalAlpha = body.placedAt > 0 ? easeOut((frame.tick - body.placedAt) * TICK_SECONDS) : 1;
    drawBody(viewport, frame, body);
  }
  ctx.globalAlpha = 1;
  for (const lantern of all(frame.world, LANTERN)) {
    const centre = poseOf(frame, LANTERN, lantern.id) ?? positionOf(lantern);
    drawLantern(ctx, lantern, centre, isLit(frame.confirmed, lantern.id));
    drawEmblem(viewport, STAR, anchorOf(lantern), 0.6, COLOURS.stone);
  }
}

export function createScene(viewport: Viewport): Scene {
  let terrain: ChunkCache | undefined;
  let inputState: ArcheryInputState | undefined;
  let carried = 0;
  let shots: Shot[] = [];
  const notices: Notices = {};
  return {
    draw(frame) {
      const { world } = frame;
      const isBuiltIn = Object.hasOwn(THEMES, world.setup.map);
      const theme = isBuiltIn ? THEMES[world.setup.map] : DEFAULT_THEME;
      const wind = windOf(world)(world.tick, ZERO).x;
      terrain ??= createTerrain(theme, isBuiltIn ? undefined : loadPicture(world.setup.map));
      carried += wind * viewport.deltaSeconds;
      for (const event of frame.events) showEvent(viewport, frame, event, theme);
      showNotices(notices, viewport, frame);
      shots = trackShots(shots, frame);

      updateCamera(viewport, world, poseOf(frame, GNOME, focusedSeat(frame)));
      drawBackdrop(viewport);
      dimBackdrop(viewport);
      drawWalls(viewport, theme);
      drawLeaves(viewport, carried, theme.leaves);
      drawFlags(viewport, world, wind);
      drawStuckArrows(viewport, frame, STUCK_TICKS);
      drawTargets(viewport, frame);
      drawChunks(viewport, terrain, frame);
      drawBorder(viewport, world, theme.isUnderground ? theme.soils[2] : undefined);
      drawLastShot(viewport, shots);
      for (const gnome of withLast(all(world, GNOME), focusedSeat(frame)))
        drawArcher(viewport, frame, gnome, inputState?.aim ?? ZERO);
      drawFlyingArrows(viewport, frame);
      for (const arrow of all(world, ARROW).filter(isAirborne)) {
        drawOffscreenMarker(viewport, positionOf(arrow), identityOf(world, archerOf(arrow)).colour);
      }
    },
    input(device, frame) {
      inputState ??= createInputState();
      return readInput(inputState, device, frame.world, frame.seat, viewport.seconds);
    },
  };
}
