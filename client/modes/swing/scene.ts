import { TAU } from '../../../shared/engine/math/scalar.ts';
import { addScaled, normalize, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import type { DeviceState } from '../../../shared/engine/mode/device.ts';
import { all, NOBODY } from '../../../shared/engine/world/entities.ts';
import { Button, type Input } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { isBuiltIn } from '../../../shared/modes/swing/course-list.ts';
import { createInputState, type HookAim, readInput } from '../../../shared/modes/swing/input.ts';
import { ballOf, isInBubble, RACER } from '../../../shared/modes/swing/state.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import { refreshOncePer } from '../../net/best-times.ts';
import { type ChunkCache, drawChunks } from '../../render/chunk-cache.ts';
import { type Frame, poseOf, screenPlayers } from '../../render/frame.ts';
import { drawLabel, drawNameTag } from '../../render/labels.ts';
import { drawPlayerMarker } from '../../render/markers.ts';
import { COLOURS } from '../../render/palette.ts';
import { drawBody } from '../../render/physics/bodies.ts';
import { drawRopes, drawTethers } from '../../render/physics/ropes.ts';
import { createTerrain, loadPicture } from '../../render/physics/terrain.ts';
import { strokeArc, strokeLine } from '../../render/shapes.ts';
import type { Scene } from '../../render/view.ts';
import { ambientSeconds, sharedByPanes, type Viewport } from '../../render/viewport.ts';
import { type DrawnBall, drawBalls, HAT_TOP_TILES } from './balls.ts';
import { recordRun } from './best-runs.ts';
import { createRaceCamera, updateCamera } from './camera.ts';
import { showEvent } from './effects.ts';
import { drawWay } from './ghosts.ts';
import { createGuide, extendRoute, type Guide } from './guide.ts';
import { drawHoops, drawNextHoopPointer } from './hoops.ts';
import { drawCavern, drawMotes, drawSky, drawStand, drawWater, LESSON_MAP, themeOf } from './scenery.ts';

const RIVAL_ROPE_ALPHA = 0.55;
const BUBBLE_HINT_TICKS = seconds(1);

function drawObstacles(viewport: Viewport, frame: Frame): void {
  const obstacles = all(frame.world, BODY).filter(({ owner }) => owner === NOBODY);
  for (const body of obstacles) drawStand(viewport, frame.world, body);
  drawTethers(viewport, frame);
  for (const body of obstacles) drawBody(viewport, frame, body);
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

/** The devices of a player on a controller are not in this page, so their aim is worked out from their input. */
function deviceOf({ buttons, aimX, aimY }: Input): DeviceState {
  const stick = buttons & Button.Primary ? normalize(vec(aimX, aimY)) : null;
  return { kind: 'touch', buttons, pointer: null, isPointing: false, stick };
}

/** Shows which ball is the player's, and how to get it out of its bubble. */
function markPlayer(viewport: Viewport, frame: Frame, at: Vec2): void {
  const ball = ballOf(frame.world, frame.seat);
  if (!ball) return;
  drawPlayerMarker(viewport, frame, at, HAT_TOP_TILES, ball.placedAt);
  if (isInBubble(ball) && frame.phase === 'play' && frame.tick - ball.placedAt > BUBBLE_HINT_TICKS)
    drawLabel(viewport, 'Hook to set off', at, { size: 13, lift: -1.2 * viewport.camera.scale - 12 });
}

export function createScene(viewport: Viewport): Scene {
  const drawnBalls: DrawnBall[] = [];
  const camera = createRaceCamera();
  const inputState = createInputState();
  let terrain: ChunkCache | undefined;
  let search: { readonly guide: Guide; extendedAt: number } | undefined;
  let guide: Guide | undefined;
  return {
    draw(frame) {
      const { world } = frame;
      const { map } = world.setup;
      const theme = themeOf(map);
      const passed = updateCamera(viewport, frame, camera)?.passed ?? 0;

      const isUploaded = !isBuiltIn(map) && map !== LESSON_MAP;
      terrain ??= sharedByPanes(viewport, 'terrain', () =>
        createTerrain(theme, isUploaded ? loadPicture(map) : undefined),
      );
      if (frame.seat !== NOBODY) {
        refreshOncePer(frame.match);
        // Panes share one route, which grows once a frame, and each has its own ghost on it.
        search ??= sharedByPanes(viewport, 'route', () => ({
          guide: createGuide(frame.confirmed),
          extendedAt: -1,
        }));
        guide ??= { ...search.guide };
        if (!viewport.pane || search.extendedAt !== viewport.seconds) extendRoute(search.guide, passed);
        search.extendedAt = viewport.seconds;
      }
      recordRun(frame);

      for (const event of frame.events) showEvent(viewport, frame, event, camera.seat);

      if (theme.isUnderground) drawCavern(viewport);
      else drawSky(viewport, world);
      drawMotes(viewport, theme.motes);
      drawObstacles(viewport, frame);
      drawHoops(viewport, world, 'far', passed);
      if (guide) drawWay(viewport, frame, guide);
      drawRopes(viewport, frame, BODY, (seat) => (seat === camera.seat ? 1 : RIVAL_ROPE_ALPHA));
      drawBalls(viewport, frame, drawnBalls, camera.seat);
      drawHoops(viewport, world, 'near', passed);
      drawWater(viewport, world);
      drawChunks(viewport, terrain, frame);

      const hand = poseOf(frame, BODY, frame.seat);
      const [player] = screenPlayers(frame);
      if (player && player.local === undefined)
        readInput(inputState, deviceOf(player.input), world, player.seat, viewport.seconds);
      if (hand && inputState.aim && frame.phase !== 'results') drawAim(viewport, hand, inputState.aim);
      for (const { id } of all(world, RACER)) {
        const at = poseOf(frame, BODY, id);
        if (at) drawNameTag(viewport, frame, id, at, HAT_TOP_TILES);
      }
      if (hand) markPlayer(viewport, frame, hand);
      drawNextHoopPointer(viewport, world, passed);
    },
    input: (device, frame) => readInput(inputState, device, frame.world, frame.seat, viewport.seconds),
  };
}
