import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { add, equals, scale, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { MOON, teamOf } from '../../../shared/engine/mode/teams.ts';
import { all, find, SEAT } from '../../../shared/engine/world/entities.ts';
import { directionOf } from '../../../shared/engine/world/input.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { STUCK_TICKS } from '../../../shared/modes/archery/arrows.ts';
import { ARCHER, isLit, isSafe, START } from '../../../shared/modes/archery/state.ts';
import { windOf } from '../../../shared/modes/archery/wind.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import { anchorOf } from '../../../shared/physics/bodies/bungee.ts';
import { LANTERN } from '../../../shared/physics/bodies/lantern.ts';
import { ARROW, archerOf, isAirborne, previewDots } from '../../../shared/physics/gnomes/arrow.ts';
import { BOW, drawOf, launchOf } from '../../../shared/physics/gnomes/bow.ts';
import { GNOME, GNOME_HALF_TILES, type Gnome, isDazed } from '../../../shared/physics/gnomes/gnome.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { followCamera } from '../../render/camera.ts';
import { type ChunkCache, drawChunks } from '../../render/chunk-cache.ts';
import { easeOut } from '../../render/effects.ts';
import { type Frame, focusedSeat, poseOf } from '../../render/frame.ts';
import { drawNameTag, drawOffscreenMarker } from '../../render/labels.ts';
import { COLOURS, drawEmblem, identityOf, seatIdentity } from '../../render/palette.ts';
import { drawFlyingArrows, drawStuckArrows, drawTrajectory } from '../../render/physics/arrows.ts';
import { drawBody } from '../../render/physics/bodies.ts';
import { drawBubble, drawGnome, GNOME_TOP_TILES } from '../../render/physics/gnomes.ts';
import { drawLantern } from '../../render/physics/lanterns.ts';
import { createTerrain, loadPicture } from '../../render/physics/terrain.ts';
import { withLast } from '../../render/sprite.ts';
import type { Scene } from '../../render/view.ts';
import { safeArea, type Viewport } from '../../render/viewport.ts';
import { showEvent } from './effects.ts';
import { type ArcheryInputState, createInputState, readInput } from './input.ts';
import { DEFAULT_THEME, drawBorder, drawFlags, drawLeaves, drawWalls, THEMES } from './scenery.ts';

const STAR = seatIdentity(4);
/** Both camps must fit on an upright phone, so there the gnomes are drawn as if a tile were this large. */
const LEGIBLE_PIXELS_PER_TILE = 11;

/** Both camps and the arcs between them fit in this, which is the whole width of a built-in map. */
const VIEW_TILES = vec(64, 31.5);
/** A small map is shown closer, but no closer than this. */
const SMALLEST_VIEW = 0.66;
const FEWEST_PIXELS_PER_TILE = 7;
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

const towardRivals = (frame: Frame, seat: number): number => (teamOf(frame.world, seat) === MOON ? -1 : 1);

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
    drawLantern(ctx, lantern, centre, isLit(frame.world, lantern.id));
    drawEmblem(viewport, STAR, anchorOf(lantern), 0.9, COLOURS.paper);
  }
}

/** The player's own bow follows `ownAim`, which is newer than anything in the world. */
function drawArcher(viewport: Viewport, frame: Frame, gnome: Gnome, ownAim: Vec2): void {
  const { world } = frame;
  const [seat, bow] = [find(world, SEAT, gnome.id), find(world, BOW, gnome.id)];
  const at = poseOf(frame, GNOME, gnome.id);
  if (!seat || !bow || !at) return;
  const isOwn = seat.id === frame.seat && !equals(ownAim, ZERO);
  const isDrawing = bow.drawnAt > 0;
  const atEase = vec(directionOf(seat.buttons).x || towardRivals(frame, seat.id), 0.35);
  const aim = isOwn ? ownAim : isDrawing ? vec(seat.aimX, seat.aimY) : atEase;
  const draw = isDrawing ? drawOf(bow, aim, frame.tick + 1) : null;
  const isBurning = find(world, ARCHER, seat.id)?.flame === 1;
  const { ctx, camera } = viewport;
  const size = Math.max(1, LEGIBLE_PIXELS_PER_TILE / camera.scale);
  const feet = vec(at.x, at.y + GNOME_HALF_TILES.y);
  ctx.save();
  ctx.transform(size, 0, 0, size, feet.x * (1 - size), feet.y * (1 - size));
  const closer = { ...viewport, pixelsPerTile: viewport.pixelsPerTile * size };
  drawGnome(closer, frame, gnome, at, { facing: aim.x < 0 ? -1 : 1, bow: { aim, draw, isBurning } });
  if (isSafe(world, seat.id) && !isDazed(world, gnome)) drawBubble(closer, at);
  ctx.restore();
  drawNameTag(viewport, frame, seat.id, feet, (GNOME_TOP_TILES + GNOME_HALF_TILES.y) * size + 0.15);
  drawOffscreenMarker(viewport, at, identityOf(world, seat.id).colour);
  if (!isOwn || draw === null) return;
  drawTrajectory(viewport, previewDots(launchOf(at, aim, draw), windOf(world), world.tick + 1), draw);
}

export function createScene(viewport: Viewport): Scene {
  let terrain: ChunkCache | undefined;
  let inputState: ArcheryInputState | undefined;
  let carried = 0;
  return {
    draw(frame) {
      const { world } = frame;
      const isBuiltIn = Object.hasOwn(THEMES, world.setup.map);
      const theme = isBuiltIn ? THEMES[world.setup.map] : DEFAULT_THEME;
      const wind = windOf(world)(world.tick, ZERO).x;
      terrain ??= createTerrain(theme, isBuiltIn ? undefined : loadPicture(world.setup.map));
      carried += wind * viewport.deltaSeconds;
      for (const event of frame.events) showEvent(viewport, frame, event, theme);

      updateCamera(viewport, world, poseOf(frame, GNOME, focusedSeat(frame)));
      drawBackdrop(viewport);
      drawWalls(viewport, theme);
      drawLeaves(viewport, carried, theme.leaves);
      drawFlags(viewport, world, wind);
      drawStuckArrows(viewport, frame, STUCK_TICKS);
      drawTargets(viewport, frame);
      drawChunks(viewport, terrain, frame);
      drawBorder(viewport, world, theme.isUnderground ? theme.soils[2] : undefined);
      for (const gnome of withLast(all(world, GNOME), focusedSeat(frame)))
        drawArcher(viewport, frame, gnome, inputState?.aim ?? ZERO);
      drawFlyingArrows(viewport, frame);
      for (const arrow of all(world, ARROW).filter(isAirborne)) {
        drawOffscreenMarker(viewport, positionOf(arrow), identityOf(world, archerOf(arrow)).colour);
      }
    },
    input(device, frame) {
      inputState ??= createInputState(towardRivals(frame, frame.seat));
      return readInput(inputState, device, poseOf(frame, GNOME, frame.seat) ?? ZERO, viewport.seconds);
    },
  };
}
