import { TAU } from '../../../shared/engine/math/scalar.ts';
import { addScaled, scale, sub, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { all, find, NOBODY } from '../../../shared/engine/world/entities.ts';
import { TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { isBuiltIn } from '../../../shared/modes/swing/course-list.ts';
import { CHECKPOINT, RACER } from '../../../shared/modes/swing/state.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import { bestTime, refreshOncePer } from '../../net/best-times.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { type ChunkCache, drawChunks } from '../../render/chunk-cache.ts';
import { type Frame, poseOf } from '../../render/frame.ts';
import { drawLabel, drawNameTag } from '../../render/labels.ts';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import { drawBody } from '../../render/physics/bodies.ts';
import { drawRopes, drawTethers } from '../../render/physics/ropes.ts';
import { createTerrain, loadPicture } from '../../render/physics/terrain.ts';
import { strokeArc, strokeLine } from '../../render/shapes.ts';
import type { Scene } from '../../render/view.ts';
import { ambientSeconds, type Viewport } from '../../render/viewport.ts';
import { type DrawnBall, drawBall, drawBalls, HAT_TOP_TILES } from './balls.ts';
import { ghostAt, recordRun, runOf } from './best-runs.ts';
import { createRaceCamera, updateCamera } from './camera.ts';
import { showEvent } from './effects.ts';
import { drawCheckpointMarker, drawHoops } from './hoops.ts';
import { createInputState, type HookAim, readInput } from './input.ts';
import { drawCavern, drawMotes, drawStand, drawWater, themeOf } from './scenery.ts';

const RIVAL_ROPE_ALPHA = 0.55;

function drawObstacles(viewport: Viewport, frame: Frame): void {
  const obstacles = all(frame.world, BODY).filter(({ owner }) => owner === NOBODY);
  for (const body of obstacles) drawStand(viewport, frame.world, body);
  drawTethers(viewport, frame);
  for (const body of obstacles) drawBody(viewport, frame, body);
}

function drawBestRun(viewport: Viewport, frame: Frame): void {
  const racer = find(frame.world, RACER, frame.seat);
  const best = racer && runOf(frame).toBeat;
  if (!racer || !best) return;
  const ticks = frame.tick - racer.startedAt;
  const [at, before] = [ghostAt(best, ticks), ghostAt(best, ticks - 6)];
  if (!at || !before || ticks < 1) return;
  const velocity = scale(sub(at, before), TICKS_PER_SECOND / 6);
  viewport.ctx.globalAlpha = 0.35;
  const facing = velocity.x < 0 ? -1 : 1;
  drawBall(viewport, { identity: seatIdentity(NOBODY), at, velocity, facing, angle: 0 });
  viewport.ctx.globalAlpha = 1;
  const label = best.ticks === bestTime(frame.world.setup) ? 'Best' : 'Earlier run';
  drawLabel(viewport, label, at, { size: 11, lift: HAT_TOP_TILES * viewport.camera.scale + 8, alpha: 0.45 });
}

/** A dotted line to where the hook would catch, or a short faint one when it would miss. */
function drawAim(viewport: Viewport, from: Vec2, { heading, point }: HookAim): void {
  const { ctx } = viewport;
  ctx.save();
  ctx.lineCap = 'round';
  ctx.globalAlpha = point ? 0.6 : 0.3;
  ctx.setLineDash([0, 0.7]);
  strokeLine(ctx, COLOURS.paper, 0.17, [addScaled(from, heading, 1.5), point ?? addScaled(from, heading, 4)]);
  if (point) {
    const turn = ambientSeconds(viewport) * 3;
    ctx.globalAlpha = 1;
    ctx.setLineDash([0.5, (0.7 * TAU) / 4 - 0.5]);
    strokeArc(ctx, COLOURS.gold, 0.17, point, 0.7, [turn, turn + TAU]);
  }
  ctx.restore();
}

export function createScene(viewport: Viewport): Scene {
  const drawnBalls: DrawnBall[] = [];
  const camera = createRaceCamera();
  const inputState = createInputState();
  let terrain: ChunkCache | undefined;
  return {
    draw(frame) {
      const { world } = frame;
      const theme = themeOf(world.setup.map);
      const passed = updateCamera(viewport, frame, camera)?.passed ?? 0;

      terrain ??= createTerrain(theme, isBuiltIn(world.setup.map) ? undefined : loadPicture(world.setup.map));
      if (frame.seat !== NOBODY) refreshOncePer(frame.match);
      recordRun(frame);

      for (const event of frame.events) showEvent(viewport, frame, event, camera.seat);

      if (theme.isUnderground) drawCavern(viewport);
      else drawBackdrop(viewport, world.height - 26);
      drawMotes(viewport, theme.motes);
      drawObstacles(viewport, frame);
      drawHoops(viewport, world, 'far', passed);
      drawBestRun(viewport, frame);
      drawRopes(viewport, frame, BODY, (seat) => (seat === camera.seat ? 1 : RIVAL_ROPE_ALPHA));
      drawBalls(viewport, frame, drawnBalls, camera.seat);
      drawHoops(viewport, world, 'near', passed);
      drawWater(viewport, world);
      drawChunks(viewport, terrain, frame);

      const hand = poseOf(frame, BODY, frame.seat);
      if (hand && inputState.aim && frame.phase !== 'results') drawAim(viewport, hand, inputState.aim);
      for (const { id } of all(world, RACER)) {
        const at = poseOf(frame, BODY, id);
        if (at) drawNameTag(viewport, frame, id, at, HAT_TOP_TILES);
      }
      const next = all(world, CHECKPOINT)[passed + 1];
      if (next) drawCheckpointMarker(viewport, next);
    },
    input: (device, frame) => readInput(inputState, device, frame.world, frame.seat),
  };
}
