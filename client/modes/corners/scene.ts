import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { mix, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all, type Pose } from '../../../shared/engine/world/entities.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import { arenaBoard, boundsOf } from '../../../shared/modes/corners/arena.ts';
import { courtOf } from '../../../shared/modes/corners/balls.ts';
import { blocksOf } from '../../../shared/modes/corners/blocks.ts';
import { ARROW_RETURN_TICKS, FALL_FRAME_TICKS } from '../../../shared/modes/corners/tuning.ts';
import { BODY, type Body } from '../../../shared/physics/bodies/body.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import { BALL, type Ball, ballStateOf } from '../../../shared/physics/grid/ball.ts';
import { forecastBall } from '../../../shared/physics/grid/ricochet.ts';
import { centreOf, Tile } from '../../../shared/physics/grid/tiles.ts';
import { fitCamera, followCamera } from '../../render/camera.ts';
import { wobble } from '../../render/effects.ts';
import { type Frame, focusedSeat, poseOf } from '../../render/frame.ts';
import { drawOffscreenMarker } from '../../render/labels.ts';
import { type Identity, teamIdentity } from '../../render/palette.ts';
import { drawFlyingArrows, drawStuckArrows } from '../../render/physics/arrows.ts';
import { type BallTrail, drawBall, drawForecast, drawTrail } from '../../render/physics/ball.ts';
import { drawBody } from '../../render/physics/bodies.ts';
import { type BoardTiming, drawFallingTiles } from '../../render/physics/falling.ts';
import { drawRopes, drawTethers } from '../../render/physics/ropes.ts';
import type { Scene } from '../../render/view.ts';
import { safeArea, type Viewport } from '../../render/viewport.ts';
import {
  type ArenaGraphics,
  type BackdropCache,
  createArena,
  drawArena,
  drawDimmedBackdrop,
} from './arena.ts';
import { drawCorners, drawWarnings } from './corners.ts';
import { showEvent } from './effects.ts';
import { createInputState, readInput } from './input.ts';
import { type DrawnPlayers, drawPlayers } from './players.ts';
import { announceGust, drawFires, drawGust } from './weather.ts';

const FORECAST_STEPS = 14;
const BALL_SCALE = 1.45;
/** Smaller than this, a gnome is lost, and the picture follows the player instead of showing all. */
const FEWEST_PIXELS_PER_TILE = 11;
const FOLLOWING_PIXELS_PER_TILE = 14;

const placeOf = (frame: Frame, ball: Ball): Vec2 => poseOf(frame, BALL, ball.id) ?? centreOf(ball);
const ownerOf = ({ world }: Frame, ball: Ball): Identity => teamIdentity(teamOf(world, ball.owner));

function updateCamera(viewport: Viewport, frame: Frame): void {
  const { world } = frame;
  const { width, height } = safeArea(viewport);
  if (width / world.width >= Math.min(FEWEST_PIXELS_PER_TILE, height / world.height)) {
    fitCamera(viewport, boundsOf(world));
    return;
  }
  const ball = placeOf(frame, all(world, BALL)[0]);
  const target = mix(poseOf(frame, GNOME, focusedSeat(frame)) ?? ball, ball, 0.2);
  const scale = Math.min(FOLLOWING_PIXELS_PER_TILE, height / world.height);
  followCamera(viewport, target, { scale, bounds: boundsOf(world), lagSeconds: 0.15 });
}

function drawObstacles({ ctx }: Viewport, frame: Frame): void {
  const pose = (body: Body): Pose => poseOf(frame, BODY, body.id) ?? positionOf(body);
  drawTethers(ctx, frame.world, pose);
  for (const body of all(frame.world, BODY)) drawBody(ctx, body, pose(body));
}

function timingOf(viewport: Viewport, { world, tick }: Frame): BoardTiming {
  const frameTick = world.tick - (world.tick % FALL_FRAME_TICKS);
  const fraction = clamp((tick + 1 - frameTick) / FALL_FRAME_TICKS, 0, 1);
  return { fraction, seconds: viewport.reducesMotion ? 0 : viewport.seconds, stretchOf: () => 1 };
}

/** The dots take in every block, so a player sees a shot before it is made. */
function drawPaths(viewport: Viewport, frame: Frame): void {
  const court = courtOf(frame.world, blocksOf(frame.world));
  for (const ball of all(frame.world, BALL)) {
    const progress = clamp((frame.tick - ball.movedAt) / ball.stepTicks, 0, 1);
    const steps = forecastBall(court.at, ballStateOf(ball), FORECAST_STEPS);
    drawForecast(viewport, steps, progress, ownerOf(frame, ball).colour, BALL_SCALE);
  }
}

function drawBalls(viewport: Viewport, frame: Frame, trails: BallTrail[]): void {
  for (const ball of all(frame.world, BALL)) {
    const [at, owner] = [placeOf(frame, ball), ownerOf(frame, ball)];
    trails[ball.id] ??= [];
    drawTrail(viewport, trails[ball.id], at, owner.colour);
    drawBall(
      viewport,
      at,
      owner,
      wobble(viewport, (frame.tick - ball.servedAt) * TICK_SECONDS, 0.6),
      BALL_SCALE,
    );
    drawOffscreenMarker(viewport, at, owner.colour);
  }
}

export function createScene(viewport: Viewport): Scene {
  const inputState = createInputState();
  const drawnPlayers: DrawnPlayers = new Map();
  const trails: BallTrail[] = [];
  const backdrop: BackdropCache = {};
  let isBlowing = false;
  let arena: ArenaGraphics | undefined;
  return {
    draw(frame) {
      const [board, timing] = [arenaBoard(frame.world), timingOf(viewport, frame)];
      arena ??= createArena(frame.world);
      updateCamera(viewport, frame);
      for (const event of frame.events) showEvent(viewport, frame, arena, event);
      isBlowing = announceGust(viewport, frame, isBlowing);
      drawDimmedBackdrop(viewport, backdrop, frame.world);
      drawGust(viewport, frame);
      drawCorners(viewport, frame);
      drawStuckArrows(viewport, frame, ARROW_RETURN_TICKS);
      drawObstacles(viewport, frame);
      drawArena(viewport, arena, frame);
      drawWarnings(viewport, frame);
      drawFallingTiles(viewport, board, timing, [Tile.Rock, Tile.Heart, Tile.Bomb]);
      drawFires(viewport, frame);
      drawPaths(viewport, frame);
      drawRopes(viewport, frame, (seat) => poseOf(frame, GNOME, seat));
      drawPlayers(viewport, frame, drawnPlayers, inputState);
      drawFlyingArrows(viewport, frame);
      drawFallingTiles(viewport, board, timing, [Tile.Blast]);
      drawBalls(viewport, frame, trails);
    },
    input: (device, frame) => readInput(inputState, device, frame, viewport.seconds),
  };
}
