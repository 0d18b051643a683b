import { clamp } from '../../../shared/engine/math/scalar.ts';
import { mix, vec } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { arenaBoard, boundsOf } from '../../../shared/modes/corners/arena.ts';
import { createInputState, readInput } from '../../../shared/modes/corners/input.ts';
import { ARROW_RETURN_TICKS, FALL_FRAME_TICKS } from '../../../shared/modes/corners/tuning.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import { BALL } from '../../../shared/physics/grid/ball.ts';
import { Tile } from '../../../shared/physics/grid/tiles.ts';
import { fitCamera, followCamera } from '../../render/camera.ts';
import { type Frame, focusedSeat, perSeat, poseOf } from '../../render/frame.ts';
import { drawFlyingArrows, drawStuckArrows } from '../../render/physics/arrows.ts';
import { drawBody } from '../../render/physics/bodies.ts';
import { type BoardTiming, drawFallingTiles } from '../../render/physics/falling.ts';
import { drawRopes, drawTethers } from '../../render/physics/ropes.ts';
import type { Scene } from '../../render/view.ts';
import { ambientSeconds, safeArea, sharedByPanes, type Viewport } from '../../render/viewport.ts';
import {
  type ArenaGraphics,
  createArena,
  type DimmedBackdrop,
  drawArena,
  drawDimmedBackdrop,
} from './arena.ts';
import { type DrawnBalls, drawBalls, drawPaths, placeOf } from './balls.ts';
import { type Explained, showCauses } from './causes.ts';
import { drawCorners, drawWarnings, pointToCorners } from './corners.ts';
import { showEvent } from './effects.ts';
import { countHearts } from './hearts.ts';
import { type DrawnPlayers, drawPlayers } from './players.ts';
import { announceGust, drawFires, drawGust } from './weather.ts';

/** A gnome is hard to see at a smaller scale, so the camera then follows the player instead of showing all. */
const FEWEST_PIXELS_PER_TILE = 11;
const FOLLOWING_PIXELS_PER_TILE = 14;
const OBSTACLE_ALPHA = 0.6;

/** Whether the viewport can show the whole arena at once. */
export function fitsArena(world: World, viewport: Viewport): boolean {
  const { width, height } = safeArea(viewport);
  return width / world.width >= Math.min(FEWEST_PIXELS_PER_TILE, height / world.height);
}

function updateCamera(viewport: Viewport, frame: Frame): void {
  const { world } = frame;
  if (fitsArena(world, viewport)) {
    fitCamera(viewport, boundsOf(world));
    return;
  }
  // Parts of the lesson have no ball.
  const [ball = vec(world.width / 2, world.height / 2)] = all(world, BALL).map((each) =>
    placeOf(frame, each),
  );
  const target = mix(poseOf(frame, GNOME, focusedSeat(frame)) ?? ball, ball, 0.2);
  const scale = Math.min(FOLLOWING_PIXELS_PER_TILE, safeArea(viewport).height / world.height);
  followCamera(viewport, target, { scale, bounds: boundsOf(world), lagSeconds: 0.15 });
}

function timingOf(viewport: Viewport, { world, tick }: Frame): BoardTiming {
  const frameTick = world.tick - (world.tick % FALL_FRAME_TICKS);
  const fraction = clamp((tick + 1 - frameTick) / FALL_FRAME_TICKS, 0, 1);
  return { fraction, seconds: ambientSeconds(viewport), stretchOf: () => 1 };
}

/** They neither turn the ball nor hurt anyone, so they are dimmed. */
function drawObstacles(viewport: Viewport, frame: Frame): void {
  viewport.ctx.globalAlpha = OBSTACLE_ALPHA;
  drawTethers(viewport, frame);
  for (const body of all(frame.world, BODY)) drawBody(viewport, frame, body);
  viewport.ctx.globalAlpha = 1;
}

export function createScene(viewport: Viewport): Scene {
  const players: DrawnPlayers = { bySeat: new Map(), inputOf: perSeat(createInputState) };
  const balls: DrawnBalls = { trails: [], suggestionsOf: perSeat(() => []) };
  const explainedTo = perSeat((): Explained => ({ counts: new Map() }));

  let isBlowing = false;
  let backdrop: DimmedBackdrop | undefined;
  let arena: ArenaGraphics | undefined;
  return {
    draw(frame) {
      const [board, timing] = [arenaBoard(frame.world), timingOf(viewport, frame)];
      arena ??= sharedByPanes(viewport, 'arena', () => createArena(frame.world));
      updateCamera(viewport, frame);
      countHearts(frame);
      for (const event of frame.events) showEvent(viewport, frame, arena, event);
      showCauses(viewport, frame, explainedTo);
      isBlowing = announceGust(viewport, frame, isBlowing);
      backdrop = drawDimmedBackdrop(viewport, frame.world, backdrop);
      drawGust(viewport, frame);
      drawCorners(viewport, frame);
      drawStuckArrows(viewport, frame, ARROW_RETURN_TICKS);
      drawObstacles(viewport, frame);
      drawArena(viewport, arena, frame);
      drawWarnings(viewport, frame);
      drawFallingTiles(viewport, board, timing, [Tile.Rock, Tile.Heart, Tile.Bomb]);
      drawFires(viewport, frame);
      drawPaths(viewport, frame, balls, (seat) => !players.inputOf(seat).isAssisted);
      drawRopes(viewport, frame, GNOME);
      drawPlayers(viewport, frame, players);
      drawFlyingArrows(viewport, frame);
      drawFallingTiles(viewport, board, timing, [Tile.Blast]);
      pointToCorners(viewport, frame);
      drawBalls(viewport, frame, balls);
    },
    input: (device, frame) =>
      readInput(players.inputOf(frame.seat), device, frame.world, frame.seat, viewport.seconds),
  };
}
