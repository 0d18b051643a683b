import { positionOf } from '../../../shared/math/fixed.ts';
import { clamp } from '../../../shared/math/scalar.ts';
import { mix, type Vec2 } from '../../../shared/math/vec2.ts';
import { courtOf } from '../../../shared/modes/corners/balls.ts';
import { blocksOf } from '../../../shared/modes/corners/blocks.ts';
import { arenaBoard, wholeOf } from '../../../shared/modes/corners/ground.ts';
import { ARROW_RETURN_TICKS, FALL_FRAME_TICKS } from '../../../shared/modes/corners/tuning.ts';
import { teamOf } from '../../../shared/modes/teams.ts';
import { BALL, type Ball, stateOf } from '../../../shared/physics/ball.ts';
import { BODY, type Body } from '../../../shared/physics/body.ts';
import { GNOME } from '../../../shared/physics/gnome.ts';
import { forecastBall } from '../../../shared/physics/ricochet.ts';
import { all, type Pose } from '../../../shared/world/entities.ts';
import { centreOf, Tile } from '../../../shared/world/tiles.ts';
import { TICK_SECONDS } from '../../../shared/world/units.ts';
import { drawFlyingArrows, drawStuckArrows } from '../arrows.ts';
import { drawBall, drawForecast, drawTrail, type Trail } from '../ball.ts';
import { drawBody, drawTethers } from '../bodies.ts';
import { drawThings, type Moment } from '../falling.ts';
import { type Frame, focusedSeat, poseOf } from '../frame.ts';
import { fitCamera, followCamera } from '../kit/camera.ts';
import { wobble } from '../kit/effects.ts';
import { type Identity, teamIdentity } from '../kit/identity.ts';
import { pointOutIfHidden } from '../kit/pointers.ts';
import { type Stage, safeArea } from '../kit/stage.ts';
import { drawRopes } from '../ropes.ts';
import type { Scene } from '../view.ts';
import { type Arena, createArena, drawArena } from './arena.ts';
import { drawCorners, drawWarnings } from './corners.ts';
import { createHands, readInput } from './hands.ts';
import { showEvent } from './happenings.ts';
import { drawPlayers, type Figures } from './players.ts';
import { drawSky, type Sky } from './sky.ts';
import { announceGust, drawFires, drawGust } from './weather.ts';

const FORECAST_STEPS = 14;
const BALL_SCALE = 1.45;
/** Smaller than this, a gnome is lost, and the picture follows the player instead of showing all. */
const FEWEST_PIXELS_PER_TILE = 11;
const FOLLOWING_PIXELS_PER_TILE = 14;

const placeOf = (frame: Frame, ball: Ball): Vec2 => poseOf(frame, BALL, ball.id) ?? centreOf(ball);
const ownerOf = ({ world }: Frame, ball: Ball): Identity => teamIdentity(teamOf(world, ball.owner));

function aim(stage: Stage, frame: Frame): void {
  const { world } = frame;
  const { width, height } = safeArea(stage);
  if (width / world.width >= Math.min(FEWEST_PIXELS_PER_TILE, height / world.height)) {
    fitCamera(stage, wholeOf(world));
    return;
  }
  const ball = placeOf(frame, all(world, BALL)[0]);
  const target = mix(poseOf(frame, GNOME, focusedSeat(frame)) ?? ball, ball, 0.2);
  const scale = Math.min(FOLLOWING_PIXELS_PER_TILE, height / world.height);
  followCamera(stage, target, { scale, bounds: wholeOf(world), lagSeconds: 0.15 });
}

function drawObstacles({ ctx }: Stage, frame: Frame): void {
  const pose = (body: Body): Pose => poseOf(frame, BODY, body.id) ?? positionOf(body);
  drawTethers(ctx, frame.world, pose);
  for (const body of all(frame.world, BODY)) drawBody(ctx, body, pose(body));
}

function momentOf(stage: Stage, { world, tick }: Frame): Moment {
  const frameTick = world.tick - (world.tick % FALL_FRAME_TICKS);
  const share = clamp((tick + 1 - frameTick) / FALL_FRAME_TICKS, 0, 1);
  return { share, seconds: stage.isStill ? 0 : stage.seconds, stretchOf: () => 1 };
}

/** The dots take in every block, so a player sees a shot before it is made. */
function drawPaths(stage: Stage, frame: Frame): void {
  const court = courtOf(frame.world, blocksOf(frame.world));
  for (const ball of all(frame.world, BALL)) {
    const progress = clamp((frame.tick - ball.movedAt) / ball.stepTicks, 0, 1);
    const steps = forecastBall(court.at, stateOf(ball), FORECAST_STEPS);
    drawForecast(stage, steps, progress, ownerOf(frame, ball).colour, BALL_SCALE);
  }
}

function drawBalls(stage: Stage, frame: Frame, trails: Trail[]): void {
  for (const ball of all(frame.world, BALL)) {
    const [at, owner] = [placeOf(frame, ball), ownerOf(frame, ball)];
    trails[ball.id] ??= [];
    drawTrail(stage, trails[ball.id], at, owner.colour);
    drawBall(stage, at, owner, wobble(stage, (frame.tick - ball.servedAt) * TICK_SECONDS, 0.6), BALL_SCALE);
    pointOutIfHidden(stage, at, owner.colour);
  }
}

export function createScene(stage: Stage): Scene {
  const hands = createHands();
  const figures: Figures = new Map();
  const trails: Trail[] = [];
  const sky: Sky = {};
  let isBlowing = false;
  let arena: Arena | undefined;
  return {
    draw(frame) {
      const [board, moment] = [arenaBoard(frame.world), momentOf(stage, frame)];
      arena ??= createArena(frame.world);
      aim(stage, frame);
      for (const event of frame.events) showEvent(stage, frame, arena, event);
      isBlowing = announceGust(stage, frame, isBlowing);
      drawSky(stage, sky, frame.world);
      drawGust(stage, frame);
      drawCorners(stage, frame);
      drawStuckArrows(stage, frame, ARROW_RETURN_TICKS);
      drawObstacles(stage, frame);
      drawArena(stage, arena, frame);
      drawWarnings(stage, frame);
      drawThings(stage, board, moment, [Tile.Rock, Tile.Heart, Tile.Bomb]);
      drawFires(stage, frame);
      drawPaths(stage, frame);
      drawRopes(stage, frame, (seat) => poseOf(frame, GNOME, seat));
      drawPlayers(stage, frame, figures, hands);
      drawFlyingArrows(stage, frame);
      drawThings(stage, board, moment, [Tile.Blast]);
      drawBalls(stage, frame, trails);
    },
    input: (device, frame) => readInput(hands, device, frame, stage.seconds),
  };
}
