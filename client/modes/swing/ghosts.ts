// What shows a player the way: arrows along the route, and one ghost, which is a rival that they have
// chosen, or their best run, or else the guide.
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { add, angleOf, mix, rotate, scale, sub, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { find, NOBODY } from '../../../shared/engine/world/entities.ts';
import { TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { ballOf, isInBubble, RACER } from '../../../shared/modes/swing/state.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import { bestTime } from '../../net/best-times.ts';
import { type Frame, poseOf } from '../../render/frame.ts';
import { GHOST_ALPHA, ghostAt, rivalOn } from '../../render/ghost.ts';
import { drawLabel } from '../../render/labels.ts';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import { fillEllipse, strokeLine } from '../../render/shapes.ts';
import type { Viewport } from '../../render/viewport.ts';
import { drawBall, HAT_TOP_TILES } from './balls.ts';
import { runOf } from './best-runs.ts';
import { type Guide, moveGhost, placeOnRoute } from './guide.ts';

/** A ghost's velocity is measured over this many ticks. */
const VELOCITY_TICKS = 6;
const ARROW = [vec(-0.25, -0.4), vec(0.25, 0), vec(-0.25, 0.4)];
const ARROW_GAP_TILES = 3;
const ARROW_ALPHA = 0.7;
/** Only this much of the route is shown, so that a course may cross itself. */
const SIGHT_TILES = 60;
const FADE_TILES = 8;

function drawGhost(viewport: Viewport, label: string, at: Vec2, before: Vec2): void {
  const velocity = scale(sub(at, before), TICKS_PER_SECOND / VELOCITY_TICKS);
  const facing = velocity.x < 0 ? -1 : 1;
  viewport.ctx.globalAlpha = GHOST_ALPHA;
  drawBall(viewport, { identity: seatIdentity(NOBODY), at, velocity, facing, angle: 0 });
  viewport.ctx.globalAlpha = 1;
  drawLabel(viewport, label, at, { size: 12, lift: HAT_TOP_TILES * viewport.camera.scale + 8, alpha: 0.8 });
}

function drawRoute({ ctx }: Viewport, { route }: Guide, place: number): void {
  ctx.save();
  ctx.lineCap = ctx.lineJoin = 'round';
  for (let index = place + 1; index < route.length; index++) {
    const [from, to] = [route[index - 1], route[index]];
    const ahead = to.along - route[place].along;
    if (ahead > SIGHT_TILES) break;
    if (Math.floor(from.along / ARROW_GAP_TILES) === Math.floor(to.along / ARROW_GAP_TILES)) continue;
    const angle = angleOf(sub(to.at, from.at));
    const corners = ARROW.map((corner) => add(to.at, rotate(corner, angle)));
    ctx.globalAlpha = ARROW_ALPHA * clamp(Math.min(ahead, SIGHT_TILES - ahead) / FADE_TILES, 0, 1);
    strokeLine(ctx, COLOURS.gold, 0.18, corners);
  }
  ctx.restore();
}

function drawGuide(viewport: Viewport, { route, ghost }: Guide, label: string): void {
  const { ctx } = viewport;
  const index = Math.floor(ghost);
  const { at: from, anchor } = route[index];
  const at = mix(from, route[index + 1]?.at ?? from, ghost - index);
  if (anchor) {
    ctx.globalAlpha = GHOST_ALPHA;
    strokeLine(ctx, COLOURS.paper, 0.1, [at, anchor]);
    fillEllipse(ctx, COLOURS.paper, anchor, 0.35);
  }
  drawGhost(viewport, label, at, route[Math.max(0, index - VELOCITY_TICKS)].at);
}

export function drawWay(viewport: Viewport, frame: Frame, guide: Guide): void {
  const racer = find(frame.world, RACER, frame.seat);
  if (!racer) return;
  const rival = rivalOn(frame.world.setup);
  const best = rival ?? runOf(frame).toBeat;
  const ball = ballOf(frame.world, frame.seat);
  const own = poseOf(frame, BODY, frame.seat);
  const place = own ? placeOnRoute(guide, own, racer.passed) : -1;
  if (place >= 0) drawRoute(viewport, guide, place);
  const ticks = frame.tick - racer.startedAt;
  if (best) {
    const [at, before] = [ghostAt(best, ticks), ghostAt(best, ticks - VELOCITY_TICKS)];
    const label = rival?.name ?? (best.ticks === bestTime(frame.world.setup) ? 'Best' : 'Earlier run');
    if (at && before && ticks >= 1) drawGhost(viewport, label, at, before);
  } else if (place >= 0 && ticks >= 1) {
    moveGhost(guide, place, frame.tick);
    // Later on, its label would often cover the pointer's.
    drawGuide(viewport, guide, ball && isInBubble(ball) ? 'Follow me' : '');
  }
}
