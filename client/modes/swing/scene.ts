import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { TAU } from '../../../shared/engine/math/scalar.ts';
import { addScaled, scale, sub, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { all, find, NOBODY, type Pose } from '../../../shared/engine/world/entities.ts';
import { TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { isBuiltIn } from '../../../shared/modes/swing/course-list.ts';
import { CHECKPOINT, RACER } from '../../../shared/modes/swing/state.ts';
import { BODY, type Body } from '../../../shared/physics/bodies/body.ts';
import { BUMP } from '../../../shared/physics/bodies/contacts.ts';
import { isHooked, ROPE } from '../../../shared/physics/bodies/rope.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { type ChunkCache, drawChunks } from '../../render/chunk-cache.ts';
import { type Frame, poseOf } from '../../render/frame.ts';
import { drawLabel, drawNameTag } from '../../render/labels.ts';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import { drawBody } from '../../render/physics/bodies.ts';
import { drawRopes, drawTethers } from '../../render/physics/ropes.ts';
import { createTerrain, loadPicture } from '../../render/physics/terrain.ts';
import type { Scene } from '../../render/view.ts';
import type { Viewport } from '../../render/viewport.ts';
import {
  createDrawnBall,
  type DrawnBall,
  drawBall,
  drawGnomeBall,
  drawTrail,
  HAT_TOP_TILES,
  updateDrawnBall,
} from './balls.ts';
import { ghostAt, recordRun, runOf } from './best-times.ts';
import { chooseRacer, createRaceCamera, updateCamera } from './camera.ts';
import { showEvent } from './effects.ts';
import { drawCheckpointMarker, drawHoops } from './hoops.ts';
import { createInputState, type HookAim, readInput } from './input.ts';
import { drawCavern, drawMotes, drawStand, drawWater, themeOf } from './scenery.ts';

const GHOST_ALPHA = 0.6;
const RIVAL_ROPE_ALPHA = 0.55;

const placeOf = (frame: Frame, body: Body): Pose => poseOf(frame, BODY, body.id) ?? positionOf(body);

function drawObstacles(viewport: Viewport, frame: Frame): void {
  const obstacles = all(frame.world, BODY).filter(({ owner }) => owner === NOBODY);
  for (const body of obstacles) drawStand(viewport, frame.world, body);
  drawTethers(viewport.ctx, frame.world, (body) => placeOf(frame, body));
  for (const body of obstacles) drawBody(viewport.ctx, body, placeOf(frame, body));
}

function drawBestRun(viewport: Viewport, frame: Frame): void {
  const racer = find(frame.world, RACER, frame.seat);
  const best = racer && runOf(frame).toBeat;
  if (!racer || !best) return;
  const ticks = frame.tick - racer.startedAt;
  const [at, before] = [ghostAt(best, ticks), ghostAt(best, ticks - 6)];
  if (!at || !before || ticks < 1) return;
  const breeze = scale(sub(at, before), TICKS_PER_SECOND / 6);
  viewport.ctx.globalAlpha = 0.35;
  drawGnomeBall(viewport, seatIdentity(NOBODY), at, { breeze, facing: breeze.x < 0 ? -1 : 1, angle: 0 });
  viewport.ctx.globalAlpha = 1;
  drawLabel(viewport, 'Best', at, { size: 11, lift: HAT_TOP_TILES * viewport.camera.scale + 8, alpha: 0.45 });
}

/** The followed ball comes last, so that nothing hides it. */
function drawBalls(
  viewport: Viewport,
  frame: Frame,
  drawnBalls: Map<number, DrawnBall>,
  followed: number,
): void {
  const { world } = frame;
  const balls = all(world, BODY).filter(({ owner }) => owner !== NOBODY);
  for (const ball of balls.sort((a, b) => Number(a.id === followed) - Number(b.id === followed))) {
    const known = drawnBalls.get(ball.id);
    const drawn =
      known?.placedAt === ball.placedAt ? known : createDrawnBall(viewport, ball, known?.facing ?? 1);
    const at = placeOf(frame, ball);
    drawnBalls.set(ball.id, drawn);
    if (frame.events.some(({ name, subject }) => name === BUMP.name && subject === ball.id))
      drawn.bumpedAt = viewport.seconds;
    updateDrawnBall(viewport, drawn, ball, at, isHooked(find(world, ROPE, ball.id)));
    viewport.ctx.globalAlpha = ball.ghost && ball.id !== followed ? GHOST_ALPHA : 1;
    drawTrail(viewport, drawn, seatIdentity(ball.id).colour);
    drawBall(viewport, seatIdentity(ball.id), ball, at, drawn);
  }
  viewport.ctx.globalAlpha = 1;
}

/** A dotted line to where the hook would catch, or a short faint one when it would miss. */
function drawAim({ ctx, seconds, reducesMotion }: Viewport, from: Vec2, { heading, point }: HookAim): void {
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
    const turn = reducesMotion ? 0 : seconds * 3;
    Object.assign(ctx, { strokeStyle: COLOURS.gold, globalAlpha: 1 });
    ctx.setLineDash([0.5, (0.7 * TAU) / 4 - 0.5]);
    ctx.beginPath();
    ctx.arc(point.x, point.y, 0.7, turn, turn + TAU);
    ctx.stroke();
  }
  ctx.restore();
}

export function createScene(viewport: Viewport): Scene {
  const drawnBalls = new Map<number, DrawnBall>();
  const camera = createRaceCamera();
  const inputState = createInputState();
  let terrain: ChunkCache | undefined;
  return {
    draw(frame) {
      const { world } = frame;
      const theme = themeOf(world.setup.map);
      const racer = chooseRacer(frame, camera);
      const passed = racer?.passed ?? 0;
      const handOf = (seat: number): Vec2 | undefined => poseOf(frame, BODY, seat);
      terrain ??= createTerrain(theme, isBuiltIn(world.setup.map) ? undefined : loadPicture(world.setup.map));
      recordRun(frame);
      updateCamera(viewport, frame, camera, racer, !theme.isUnderground);
      for (const event of frame.events) showEvent(viewport, frame, event, camera.seat);

      if (theme.isUnderground) drawCavern(viewport);
      else drawBackdrop(viewport, world.height - 26);
      drawMotes(viewport, theme.motes);
      drawObstacles(viewport, frame);
      drawHoops(viewport, world, 'far', passed);
      drawBestRun(viewport, frame);
      drawRopes(viewport, frame, handOf, (seat) => (seat === camera.seat ? 1 : RIVAL_ROPE_ALPHA));
      drawBalls(viewport, frame, drawnBalls, camera.seat);
      drawHoops(viewport, world, 'near', passed);
      drawWater(viewport, world);
      drawChunks(viewport, terrain, frame);

      const hand = handOf(frame.seat);
      if (hand && inputState.aim && frame.phase !== 'results') drawAim(viewport, hand, inputState.aim);
      for (const { id } of all(world, RACER)) {
        const at = handOf(id);
        if (at) drawNameTag(viewport, frame, id, at, HAT_TOP_TILES);
      }
      const next = all(world, CHECKPOINT)[passed + 1];
      if (next) drawCheckpointMarker(viewport, next);
    },
    input: (device, frame) => readInput(inputState, device, frame.world, frame.seat),
  };
}
