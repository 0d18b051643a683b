import { clamp } from '../../../shared/engine/math/scalar.ts';
import { mix, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import { arenaBoard, boundsOf } from '../../../shared/modes/corners/arena.ts';
import { courtOf } from '../../../shared/modes/corners/balls.ts';
import { blocksOf } from '../../../shared/modes/corners/blocks.ts';
import { ARROW_RETURN_TICKS, FALL_FRAME_TICKS } from '../../../shared/modes/corners/tuning.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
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
import {
  type BallTrail,
  drawBall,
  drawForecast,
  drawTrail,
  stepFraction,
} from '../../render/physics/ball.ts';
import { drawBody } from '../../render/physics/bodies.ts';
import { type BoardTiming, drawFallingTiles } from '../../render/physics/falling.ts';
import { drawRopes, drawTethers } from '../../render/physics/ropes.ts';
import type { Scene } from '../../render/view.ts';
import { ambientSeconds, safeArea, type Viewport } from '../../render/viewport.ts';
import { type ArenaGraphics, createArena, drawArena, drawDimmedBackdrop } from './arena.ts';
import { drawCorners, drawWarnings } from './corners.ts';
import { showEvent } from './effects.ts';
import { countHearts } from './hearts.ts';
import { createInputState, readInput } from './input.ts';
import { type DrawnPlayers, drawPlayers } from './players.ts';
import { announceGust, drawFires, drawGust } from './weather.ts';

const FORECAST_STEPS = 14;
const BALL_SCALE = 1.45;
/** A gnome is hard to see at a smaller scale, so the camera then follows the player instead of showing all. */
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

function timingOf(viewport: Viewport, { world, tick }: Frame): BoardTiming {
  const frameTick = world.tick - (world.tick % FALL_FRAME_TICKS);
  const fraction = clamp((tick + 1 - frameTick) / FALL_FRAME_TICKS, 0, 1);
  return { fraction, seconds: ambientSeconds(viewport), stretchOf: () => 1 };
}

/** The forecast takes every block into account, so a player sees a shot before it is made. */
function drawPaths(viewport: Viewport, frame: Frame): void {
  const grid = courtOf(frame.world, blocksOf(frame.world));
  for (const ball of all(frame.world, BALL)) {
    const { colour } = ownerOf(frame, ball);
    const steps = forecastBall(grid.at, ballStateOf(ball), FORECAST_STEPS);
    drawForecast(viewport.ctx, steps, stepFraction(ball, frame.tick), colour, BALL_SCALE);
  }
}

function drawBalls(viewport: Viewport, frame: Frame, trails: BallTrail[]): void {
  for (const ball of all(frame.world, BALL)) {
    const [at, owner] = [placeOf(frame, ball), ownerOf(frame, ball)];
    trails[ball.id] ??= [];
    drawTrail(viewport, trails[ball.id], at, owner.colour);
    const stretch = wobble(viewport, (frame.tick - ball.servedAt) * TICK_SECONDS, 0.6);
    drawBall(viewport, at, owner, stretch, BALL_SCALE);
    drawOffscreenMarker(viewport, at, owner.colour);
  }
}

export function createScene(viewport: Viewport): Scene {
  const players: DrawnPlayers = { bySeat: new Map(), input: createInputState() };
  const trails: BallTrail[] = [];

  let isBlowing = false;
  let arena: ArenaGraphics | undefined;
  return {
    draw(frame) {
      const [board, timing] = [arenaBoard(frame.world), timingOf(viewport, frame)];
      arena ??= createArena(frame.world);
      updateCamera(viewport, frame);
      countHearts(frame);
      for (const event of frame.events) showEvent(viewport, frame, arena, event);
      isBlowing = announceGust(viewport, frame, isBlowing);
      drawDimmedBackdrop(viewport, arena, frame.world);
      drawGust(viewport, frame);
      drawCorners(viewport, frame);
      drawStuckArrows(viewport, frame, ARROW_RETURN_TICKS);
      drawTethers(viewport, frame);
      for (const body of all(frame.world, BODY)) drawBody(viewport, frame, body);
      drawArena(viewport, arena, frame);
      drawWarnings(viewport, frame);
      drawFallingTiles(viewport, board, timing, [Tile.Rock, Tile.Heart, Tile.Bomb]);
      drawFires(viewport, frame);
      drawPaths(viewport, frame);
      drawRopes(viewport, frame, GNOME);
      drawPlayers(viewport, frame, players);
      drawFlyingArrows(viewport, frame);
      drawFallingTiles(viewport, board, timing, [Tile.Blast]);
      drawBalls(viewport, frame, trails);
    },
    input: (device, frame) => readInput(players.input, device, frame, viewport.seconds),
  };
}
