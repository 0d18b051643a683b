import { inflate } from '../../../shared/engine/math/vec2.ts';
import { only } from '../../../shared/engine/world/entities.ts';
import { blockGridOf, ROUND, RoundStage } from '../../../shared/modes/ricochet/state.ts';
import { BALL, BOUNCE, ballStateOf, TOUCH } from '../../../shared/physics/grid/ball.ts';
import { forecastBall } from '../../../shared/physics/grid/ricochet.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { fitCamera } from '../../render/camera.ts';
import { wobble } from '../../render/effects.ts';
import { type Frame, poseOf, screenPlayers } from '../../render/frame.ts';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import {
  type BallTrail,
  drawBall,
  drawForecast,
  drawTrail,
  stepFraction,
} from '../../render/physics/ball.ts';
import { drawGlow } from '../../render/sprite.ts';
import type { Scene } from '../../render/view.ts';
import type { Viewport } from '../../render/viewport.ts';
import { drawAim, drawBlocks } from './blocks.ts';
import { createBoard, drawBoard, drawCorners, FRAME_TILES } from './board.ts';
import { showEvent } from './effects.ts';
import { fuseOf, readInput } from './input.ts';

const FORECAST_STEPS = 7;
const MARGIN_TILES = FRAME_TILES + 0.45;

export function createScene(viewport: Viewport): Scene {
  const board = createBoard();
  const trail: BallTrail = [];
  const touchedAt = new Map<number, number>();
  let bouncedAt = 0;

  const draw = (frame: Frame): void => {
    const { world } = frame;
    const area = { x: 0, y: 0, width: world.width, height: world.height };
    fitCamera(viewport, inflate(area, MARGIN_TILES), { mayRotate: true });
    for (const event of frame.events) {
      showEvent(viewport, board, frame, event);
      if (event.name === TOUCH.name) touchedAt.set(event.seat, viewport.seconds);
      if (event.name === TOUCH.name || event.name === BOUNCE.name) bouncedAt = viewport.seconds;
    }
    const ball = only(world, BALL);
    const at = poseOf(frame, BALL, ball.id) ?? centreOf(ball);
    const owner = seatIdentity(ball.owner);
    drawBackdrop(viewport);
    drawBoard(viewport, board, frame);
    drawCorners(viewport, frame);
    if (only(world, ROUND).stage === RoundStage.Playing) {
      const steps = forecastBall(blockGridOf(world).at, ballStateOf(ball), FORECAST_STEPS);
      drawForecast(viewport.ctx, steps, stepFraction(ball, frame.tick), owner.colour);
    }
    for (const player of screenPlayers(frame)) drawAim(viewport, frame, player);
    drawTrail(viewport, trail, at, owner.colour);
    drawBlocks(viewport, frame, touchedAt);
    if (fuseOf(frame) > 0) drawGlow(viewport, at, 3.5, COLOURS.ember, fuseOf(frame) * 0.9);
    drawBall(viewport, at, owner, wobble(viewport, viewport.seconds - bouncedAt));
  };
  return { draw, input: readInput };
}
