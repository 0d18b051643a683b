import { clamp } from '../../../shared/math/scalar.ts';
import { blockGridOf, ROUND, RoundStage } from '../../../shared/modes/ricochet/state.ts';
import { BALL, BOUNCE, ballStateOf, TOUCH } from '../../../shared/physics/ball.ts';
import { forecastBall } from '../../../shared/physics/ricochet.ts';
import { only } from '../../../shared/world/entities.ts';
import { centreOf } from '../../../shared/world/tiles.ts';
import { type BallTrail, drawBall, drawForecast, drawTrail } from '../ball.ts';
import { type Frame, poseOf } from '../frame.ts';
import { drawBackdrop } from '../kit/backdrop.ts';
import { fitCamera } from '../kit/camera.ts';
import { wobble } from '../kit/effects.ts';
import { COLOURS, seatIdentity } from '../kit/palette.ts';
import { drawGlow } from '../kit/sprite.ts';
import type { Viewport } from '../kit/stage.ts';
import type { Scene } from '../view.ts';
import { drawAim, drawBlocks } from './blocks.ts';
import { createBoard, drawBoard, drawCorners, FRAME_TILES } from './board.ts';
import { fuseOf, readInput } from './input.ts';
import { showEvent } from './reactions.ts';

const FORECAST_STEPS = 7;
const MARGIN_TILES = FRAME_TILES + 0.45;

export function createScene(stage: Viewport): Scene {
  const board = createBoard();
  const trail: BallTrail = [];
  const touchedAt = new Map<number, number>();
  let bouncedAt = 0;

  const draw = (frame: Frame): void => {
    const { world } = frame;
    const [width, height] = [world.width + 2 * MARGIN_TILES, world.height + 2 * MARGIN_TILES];
    fitCamera(stage, { x: -MARGIN_TILES, y: -MARGIN_TILES, width, height }, { mayRotate: true });
    for (const event of frame.events) {
      showEvent(stage, board, event);
      if (event.name === TOUCH.name) touchedAt.set(event.seat, stage.seconds);
      if (event.name === TOUCH.name || event.name === BOUNCE.name) bouncedAt = stage.seconds;
    }
    const ball = only(world, BALL);
    const at = poseOf(frame, BALL, ball.id) ?? centreOf(ball);
    const owner = seatIdentity(ball.owner);
    drawBackdrop(stage);
    drawBoard(stage, board, frame);
    drawCorners(stage, frame);
    if (only(world, ROUND).stage === RoundStage.Playing) {
      const steps = forecastBall(blockGridOf(world).at, ballStateOf(ball), FORECAST_STEPS);
      drawForecast(stage, steps, clamp((frame.tick - ball.movedAt) / ball.stepTicks, 0, 1), COLOURS.paper);
    }
    drawAim(stage, frame);
    drawTrail(stage, trail, at, owner.colour);
    drawBlocks(stage, frame, touchedAt);
    if (fuseOf(frame) > 0) drawGlow(stage, at, 3.5, COLOURS.ember, fuseOf(frame) * 0.9);
    drawBall(stage, at, owner, wobble(stage, stage.seconds - bouncedAt));
  };
  return { draw, input: readInput };
}
