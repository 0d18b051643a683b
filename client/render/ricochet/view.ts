import { clamp } from '../../../shared/math/scalar.ts';
import { RULES } from '../../../shared/modes/ricochet/rules.ts';
import {
  BLOCK,
  blockGridOf,
  CLEARED,
  isTogether,
  ROUND,
  RoundStage,
  SCORE,
} from '../../../shared/modes/ricochet/state.ts';
import { TRAPPED_AFTER_STEPS } from '../../../shared/modes/ricochet/tuning.ts';
import { BALL, BOUNCE, ballStateOf, stepsTrapped, TOUCH } from '../../../shared/physics/ball.ts';
import { forecastBall } from '../../../shared/physics/ricochet.ts';
import { only } from '../../../shared/world/entities.ts';
import { Button, type Input, NO_INPUT } from '../../../shared/world/input.ts';
import { cellOf, centreOf } from '../../../shared/world/tiles.ts';
import { type Control, type DeviceState, MOVE } from '../../input/controls.ts';
import { type BallTrail, drawBall, drawForecast, drawTrail } from '../ball.ts';
import { type Frame, poseOf } from '../frame.ts';
import { drawBackdrop } from '../kit/backdrop.ts';
import { fitCamera } from '../kit/camera.ts';
import { wobble } from '../kit/effects.ts';
import { seatIdentity } from '../kit/identity.ts';
import { COLOURS } from '../kit/palette.ts';
import { drawGlow } from '../kit/sprite.ts';
import type { Viewport } from '../kit/stage.ts';
import type { Scene, View } from '../view.ts';
import { drawAim, drawBlocks } from './blocks.ts';
import { createBoard, drawBoard, FRAME_TILES } from './board.ts';
import { drawCorners } from './corners.ts';
import { Hud } from './hud.tsx';
import { SOUNDS, showEvent } from './reactions.ts';

const FORECAST_STEPS = 7;
const MARGIN_TILES = FRAME_TILES + 0.45;

/** From 0 to 1, over the second half of the wait before a trapped ball blasts itself free. */
function fuseOf({ world }: Frame): number {
  const { stage, rescues } = only(world, ROUND);
  if (stage !== RoundStage.Playing || (isTogether(world) && rescues === 0)) return 0;
  return clamp((2 * stepsTrapped(world, only(world, BALL))) / TRAPPED_AFTER_STEPS - 1, 0, 1);
}

const STEER: Control = {
  button: MOVE | Button.Point,
  label: 'Move',
  hint: 'Get in the ball’s way to turn it',
};
const RESCUE: Control = {
  button: Button.Jump,
  label: 'Rescue',
  hint: 'Blast the ball free',
  matters: (frame) => fuseOf(frame) > 0,
};

function readInput({ buttons, pointer, isPointing }: DeviceState, { world }: Frame): Input {
  if (!pointer || !isPointing) return { ...NO_INPUT, buttons };
  const { x, y } = cellOf(pointer);
  return {
    buttons: buttons | Button.Point,
    aimX: clamp(x, 0, world.width - 1),
    aimY: clamp(y, 0, world.height - 1),
  };
}

function createScene(stage: Viewport): Scene {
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

export const VIEW: View = {
  rules: RULES,
  controls: (world) => (isTogether(world) ? [STEER, RESCUE] : [STEER]),
  sounds: SOUNDS,
  replay: { avatar: BLOCK, gains: { [SCORE.name]: 'Score', [CLEARED.name]: 'Board cleared' } },
  createScene,
  Hud,
  hasScoreboard: (world) => !isTogether(world),
};
