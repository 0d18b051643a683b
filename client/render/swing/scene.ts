import { positionOf } from '../../../shared/math/fixed.ts';
import { TAU } from '../../../shared/math/trig.ts';
import { addScaled, scale, sub, type Vec2 } from '../../../shared/math/vec2.ts';
import { isBuiltIn } from '../../../shared/modes/swing/course-list.ts';
import { CHECKPOINT } from '../../../shared/modes/swing/hoops.ts';
import { RACER } from '../../../shared/modes/swing/racer.ts';
import { BODY, type Body } from '../../../shared/physics/body.ts';
import { BUMP } from '../../../shared/physics/body-contact.ts';
import { isHooked, ROPE } from '../../../shared/physics/rope.ts';
import { all, find, type Pose } from '../../../shared/world/entities.ts';
import { NOBODY } from '../../../shared/world/events.ts';
import { TICKS_PER_SECOND } from '../../../shared/world/units.ts';
import { drawBody, drawTethers } from '../bodies.ts';
import { type Frame, poseOf } from '../frame.ts';
import { drawBackdrop } from '../kit/backdrop.ts';
import { drawGrid, type Grid } from '../kit/grid.ts';
import { seatIdentity } from '../kit/identity.ts';
import { drawLabel, drawNameTag } from '../kit/labels.ts';
import { COLOURS } from '../kit/palette.ts';
import type { Stage } from '../kit/stage.ts';
import { drawRopes } from '../ropes.ts';
import { createTerrain, loadPicture } from '../terrain.ts';
import type { Scene } from '../view.ts';
import type { Aim } from './aim.ts';
import {
  createFigure,
  drawBall,
  drawGnomeBall,
  drawTrail,
  type Figure,
  HAT_TOP_TILES,
  updateFigure,
} from './balls.ts';
import { followRun, ghostAt, runOf } from './best-times.ts';
import { chooseRacer, createFollower, follow } from './follow.ts';
import { createHands, readHands } from './hands.ts';
import { showEvent } from './happenings.ts';
import { drawHoops, pointToward } from './hoops.ts';
import { lookOf } from './looks.ts';
import { drawCavern, drawMotes, drawStand, drawWater } from './scenery.ts';

const GHOST_ALPHA = 0.6;
const RIVAL_ROPE_ALPHA = 0.55;

const placeOf = (frame: Frame, body: Body): Pose => poseOf(frame, BODY, body.id) ?? positionOf(body);

function drawObstacles(stage: Stage, frame: Frame): void {
  const obstacles = all(frame.world, BODY).filter(({ owner }) => owner === NOBODY);
  for (const body of obstacles) drawStand(stage, frame.world, body);
  drawTethers(stage.ctx, frame.world, (body) => placeOf(frame, body));
  for (const body of obstacles) drawBody(stage.ctx, body, placeOf(frame, body));
}

function drawBestRun(stage: Stage, frame: Frame): void {
  const racer = find(frame.world, RACER, frame.seat);
  const best = racer && runOf(frame).toBeat;
  if (!racer || !best) return;
  const ticks = frame.tick - racer.startedAt;
  const [at, before] = [ghostAt(best, ticks), ghostAt(best, ticks - 6)];
  if (!at || !before || ticks < 1) return;
  const breeze = scale(sub(at, before), TICKS_PER_SECOND / 6);
  stage.ctx.globalAlpha = 0.35;
  drawGnomeBall(stage, seatIdentity(NOBODY), at, { breeze, facing: breeze.x < 0 ? -1 : 1, angle: 0 });
  stage.ctx.globalAlpha = 1;
  drawLabel(stage, 'Best', at, { size: 11, lift: HAT_TOP_TILES * stage.camera.scale + 8, alpha: 0.45 });
}

/** The followed ball comes last, so that nothing hides it. */
function drawBalls(stage: Stage, frame: Frame, figures: Map<number, Figure>, followed: number): void {
  const { world } = frame;
  const balls = all(world, BODY).filter(({ owner }) => owner !== NOBODY);
  for (const ball of balls.sort((a, b) => Number(a.id === followed) - Number(b.id === followed))) {
    const known = figures.get(ball.id);
    const figure = known?.placedAt === ball.placedAt ? known : createFigure(stage, ball, known?.facing ?? 1);
    const at = placeOf(frame, ball);
    figures.set(ball.id, figure);
    if (frame.events.some(({ name, subject }) => name === BUMP.name && subject === ball.id))
      figure.bumpedAt = stage.seconds;
    updateFigure(stage, figure, ball, at, isHooked(find(world, ROPE, ball.id)));
    stage.ctx.globalAlpha = ball.ghost && ball.id !== followed ? GHOST_ALPHA : 1;
    drawTrail(stage, figure, seatIdentity(ball.id).colour);
    drawBall(stage, seatIdentity(ball.id), ball, at, figure);
  }
  stage.ctx.globalAlpha = 1;
}

/** A dotted line to where the hook would catch, or a short faint one when it would miss. */
function drawAim({ ctx, seconds, isStill }: Stage, from: Vec2, { heading, point }: Aim): void {
  const [start, end] = [addScaled(from, heading, 1.5), point ?? addScaled(from, heading, 4)];
  ctx.save();
  Object.assign(ctx, {
    strokeStyle: COLOURS.paper,
    lineCap: 'round',
    lineWidth: 0.17,
    globalAlpha: point ? 0.6 : 0.3,
  });
  ctx.setLineDash([0, 0.7]);
  ctx.beginPath();
  ctx.moveTo(start.x, start.y);
  ctx.lineTo(end.x, end.y);
  ctx.stroke();
  if (point) {
    const turn = isStill ? 0 : seconds * 3;
    Object.assign(ctx, { strokeStyle: COLOURS.gold, globalAlpha: 1 });
    ctx.setLineDash([0.5, (0.7 * TAU) / 4 - 0.5]);
    ctx.beginPath();
    ctx.arc(point.x, point.y, 0.7, turn, turn + TAU);
    ctx.stroke();
  }
  ctx.restore();
}

export function createScene(stage: Stage): Scene {
  const figures = new Map<number, Figure>();
  const follower = createFollower();
  const hands = createHands();
  let terrain: Grid | undefined;
  return {
    draw(frame) {
      const { world } = frame;
      const look = lookOf(world.setup.map);
      const racer = chooseRacer(frame, follower);
      const passed = racer?.passed ?? 0;
      const handOf = (seat: number): Vec2 | undefined => poseOf(frame, BODY, seat);
      terrain ??= createTerrain(look, isBuiltIn(world.setup.map) ? undefined : loadPicture(world.setup.map));
      followRun(frame);
      follow(stage, frame, follower, racer, !look.isUnderground);
      for (const event of frame.events) showEvent(stage, frame, event, follower.seat);

      if (look.isUnderground) drawCavern(stage);
      else drawBackdrop(stage, world.height - 26);
      drawMotes(stage, look.motes);
      drawObstacles(stage, frame);
      drawHoops(stage, world, 'far', passed);
      drawBestRun(stage, frame);
      drawRopes(stage, frame, handOf, (seat) => (seat === follower.seat ? 1 : RIVAL_ROPE_ALPHA));
      drawBalls(stage, frame, figures, follower.seat);
      drawHoops(stage, world, 'near', passed);
      drawWater(stage, world);
      drawGrid(stage, terrain, frame);

      const hand = handOf(frame.seat);
      if (hand && hands.aim && frame.phase !== 'results') drawAim(stage, hand, hands.aim);
      for (const { id } of all(world, RACER)) {
        const at = handOf(id);
        if (at) drawNameTag(stage, frame, id, at, HAT_TOP_TILES);
      }
      const next = all(world, CHECKPOINT)[passed + 1];
      if (next) pointToward(stage, next);
    },
    input: (device, frame) => readHands(hands, device, frame.world, frame.seat),
  };
}
