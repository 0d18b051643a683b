import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { ZERO } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import { STUCK_TICKS } from '../../../shared/modes/archery/arrows.ts';
import { createInputState, readInput } from '../../../shared/modes/archery/input.ts';
import { isLit } from '../../../shared/modes/archery/state.ts';
import { windOf } from '../../../shared/modes/archery/wind.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import { anchorOf } from '../../../shared/physics/bodies/bungee.ts';
import { LANTERN } from '../../../shared/physics/bodies/lantern.ts';
import { ARROW, archerOf, isAirborne } from '../../../shared/physics/gnomes/arrow.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { type ChunkCache, drawChunks } from '../../render/chunk-cache.ts';
import { easeOut } from '../../render/effects.ts';
import { type Frame, focusedSeats, perSeat, poseOf, screenPlayers } from '../../render/frame.ts';
import { drawOffscreenMarker } from '../../render/labels.ts';
import { COLOURS, drawEmblem, identityOf, seatIdentity } from '../../render/palette.ts';
import { drawFlyingArrows, drawStuckArrows } from '../../render/physics/arrows.ts';
import { drawBody } from '../../render/physics/bodies.ts';
import { drawLantern } from '../../render/physics/lanterns.ts';
import { createTerrain, loadPicture } from '../../render/physics/terrain.ts';
import { withLast } from '../../render/sprite.ts';
import type { Scene } from '../../render/view.ts';
import { sharedByPanes, type Viewport } from '../../render/viewport.ts';
import { drawArcher } from './archers.ts';
import { updateCamera } from './camera.ts';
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
  const inputOf = perSeat(createInputState);
  let carried = 0;
  const shots = new Map<number, Shot[]>();
  const noticesOf = perSeat((): Notices => ({}));
  return {
    draw(frame) {
      const { world } = frame;
      const isBuiltIn = Object.hasOwn(THEMES, world.setup.map);
      const theme = isBuiltIn ? THEMES[world.setup.map] : DEFAULT_THEME;
      const wind = windOf(world)(world.tick, ZERO).x;
      terrain ??= sharedByPanes(viewport, 'terrain', () =>
        createTerrain(theme, isBuiltIn ? undefined : loadPicture(world.setup.map)),
      );
      carried += wind * viewport.deltaSeconds;
      for (const event of frame.events) showEvent(viewport, frame, event, theme);
      for (const { seat } of screenPlayers(frame)) showNotices(noticesOf(seat), viewport, frame, seat);
      const focused = focusedSeats(frame);
      for (const seat of focused) shots.set(seat, trackShots(shots.get(seat) ?? [], frame, seat));

      updateCamera(
        viewport,
        world,
        focused.flatMap((seat) => poseOf(frame, GNOME, seat) ?? []),
      );
      drawBackdrop(viewport);
      dimBackdrop(viewport);
      drawWalls(viewport, theme);
      drawLeaves(viewport, carried, theme.leaves);
      drawFlags(viewport, world, wind);
      drawStuckArrows(viewport, frame, STUCK_TICKS);
      drawTargets(viewport, frame);
      drawChunks(viewport, terrain, frame);
      drawBorder(viewport, world, theme.isUnderground ? theme.soils[2] : undefined);
      for (const seat of focused) drawLastShot(viewport, frame, seat, shots.get(seat) ?? []);
      for (const gnome of withLast(all(world, GNOME), ...focused))
        drawArcher(viewport, frame, gnome, inputOf(gnome.id).aim);
      drawFlyingArrows(viewport, frame);
      for (const arrow of all(world, ARROW).filter(isAirborne)) {
        drawOffscreenMarker(viewport, positionOf(arrow), identityOf(world, archerOf(arrow)).colour);
      }
    },
    input(device, frame) {
      return readInput(inputOf(frame.seat), device, frame.world, frame.seat, viewport.seconds);
    },
  };
}
