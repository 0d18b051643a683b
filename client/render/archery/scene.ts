import { positionOf } from '../../../shared/math/fixed.ts';
import { equals, type Vec2, vec, ZERO } from '../../../shared/math/vec2.ts';
import { ARCHER, isLit, isSafe } from '../../../shared/modes/archery/state.ts';
import { STUCK_TICKS } from '../../../shared/modes/archery/volleys.ts';
import { windOf } from '../../../shared/modes/archery/wind.ts';
import { MOON, teamOf } from '../../../shared/modes/teams.ts';
import { ARROW, archerOf, isAirborne, previewDots } from '../../../shared/physics/arrow.ts';
import { BODY } from '../../../shared/physics/body.ts';
import { BOW, drawOf, launchOf } from '../../../shared/physics/bow.ts';
import { GNOME, GNOME_HALF_TILES, type Gnome, isDazed } from '../../../shared/physics/gnome.ts';
import { LANTERN } from '../../../shared/physics/lantern.ts';
import { anchorOf } from '../../../shared/physics/tether.ts';
import { all, find } from '../../../shared/world/entities.ts';
import { directionOf } from '../../../shared/world/input.ts';
import { SEAT } from '../../../shared/world/seats.ts';
import { TICK_SECONDS } from '../../../shared/world/units.ts';
import { drawFlyingArrows, drawStuckArrows, drawTrajectory } from '../arrows.ts';
import { drawBody } from '../bodies.ts';
import { type Frame, focusedSeat, poseOf } from '../frame.ts';
import { drawBubble, drawGnome, GNOME_TOP_TILES } from '../gnomes.ts';
import { drawBackdrop } from '../kit/backdrop.ts';
import { easeOut } from '../kit/effects.ts';
import { type ChunkCache, drawChunks } from '../kit/grid.ts';
import { drawEmblem, identityOf, seatIdentity } from '../kit/identity.ts';
import { drawNameTag } from '../kit/labels.ts';
import { COLOURS } from '../kit/palette.ts';
import { drawOffscreenMarker } from '../kit/pointers.ts';
import type { Viewport } from '../kit/stage.ts';
import { drawLantern } from '../lanterns.ts';
import { createTerrain, loadPicture } from '../terrain.ts';
import type { Scene } from '../view.ts';
import { type ArcheryInputState, createInputState, readInput } from './aim.ts';
import { drawBorder, updateCamera } from './framing.ts';
import { showEvent } from './happenings.ts';
import { type ArcheryTheme, DEFAULT_THEME, THEMES } from './looks.ts';
import { drawFlags, drawLeaves } from './weather.ts';

const STAR = seatIdentity(4);

/** Both camps must fit on an upright phone, so there the gnomes are drawn as if a tile were this large. */
const LEGIBLE_PIXELS_PER_TILE = 11;

const towardRivals = (frame: Frame, seat: number): number => (teamOf(frame.world, seat) === MOON ? -1 : 1);

function drawWalls({ ctx }: Viewport, { walls = [] }: ArcheryTheme): void {
  for (const [colour, outline] of walls) {
    ctx.fillStyle = colour;
    ctx.fill(new Path2D(outline));
  }
}

function drawTargets(viewport: Viewport, frame: Frame): void {
  const { ctx } = viewport;
  for (const body of all(frame.world, BODY)) {
    // One that has come back fades in.
    ctx.globalAlpha = body.placedAt > 0 ? easeOut((frame.tick - body.placedAt) * TICK_SECONDS) : 1;
    drawBody(ctx, body, poseOf(frame, BODY, body.id) ?? positionOf(body));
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
  const [seat, bow, at] = [
    find(world, SEAT, gnome.id),
    find(world, BOW, gnome.id),
    poseOf(frame, GNOME, gnome.id),
  ];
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
  const dots = previewDots(launchOf(at, aim, draw), windOf(world), world.tick + 1);
  drawTrajectory(viewport, dots, draw > 0.99 ? COLOURS.gold : COLOURS.paper);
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
      const ownLast = [...all(world, GNOME)].sort(
        (a, b) => Number(a.id === frame.seat) - Number(b.id === frame.seat),
      );
      for (const gnome of ownLast) drawArcher(viewport, frame, gnome, inputState?.aim ?? ZERO);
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
