// A racer is a gnome curled into a ball, whose hat streams behind.

import { fromFixed, velocityOf } from '../../../shared/engine/math/fixed.ts';
import { clamp, wrapAngle } from '../../../shared/engine/math/scalar.ts';
import {
  addScaled,
  angleOf,
  clampLength,
  length,
  mix,
  normalize,
  perpendicular,
  rotate,
  sub,
  type Vec2,
  vec,
  ZERO,
} from '../../../shared/engine/math/vec2.ts';
import type { Outfit } from '../../../shared/engine/mode/outfit.ts';
import { all, find, NOBODY } from '../../../shared/engine/world/entities.ts';
import { BALL_RADIUS_TILES, isInBubble } from '../../../shared/modes/swing/state.ts';
import { BODY, type Body } from '../../../shared/physics/bodies/body.ts';
import { BUMP } from '../../../shared/physics/bodies/contacts.ts';
import { isHooked, ROPE } from '../../../shared/physics/bodies/rope.ts';
import { MAX_BODY_TILES_PER_S } from '../../../shared/physics/bodies/solver.ts';
import ballSvg from '../../assets/swing/ball.svg?raw';
import { easeOut, wobble } from '../../render/effects.ts';
import type { Frame } from '../../render/frame.ts';
import { drawOutfit, outfitOf } from '../../render/outfits.ts';
import { COLOURS, drawEmblem, type Identity, seatIdentity } from '../../render/palette.ts';
import { bodyPose } from '../../render/physics/bodies.ts';
import { fillEllipse, fillPolygon, stroke, strokeArc } from '../../render/shapes.ts';
import { defineSprite, drawSprite, withLast } from '../../render/sprite.ts';
import { decay, sway, type Viewport } from '../../render/viewport.ts';

const SPRITE = defineSprite(ballSvg, 2.3 * BALL_RADIUS_TILES);
const TRAIL_SECONDS = 0.3;
const TUMBLE_RADIANS_PER_S = 3;
const TUMBLE_SECONDS = 0.7;
const BUBBLE_TILES = 1.45;
const BUBBLE_RIM = 'rgba(220, 243, 255, 0.6)';
const GHOST_ALPHA = 0.6;
export const HAT_TOP_TILES = 2;

/** What the scene keeps of one ball between frames. */
export interface DrawnBall {
  readonly identity: Identity;
  outfit?: Outfit;
  at: Vec2;
  readonly placedAt: number;
  readonly bornAt: number;
  trail: { at: Vec2; seconds: number }[];
  /** The body's velocity, smoothed so that the hat lags a little behind. */
  velocity: Vec2;
  facing: number;
  /** After a bump it tumbles as its body does, and then it rights itself. */
  angle: number;
  bumpedAt: number;
}

function createDrawnBall({ seconds }: Viewport, { id, placedAt }: Body, facing: number): DrawnBall {
  const motion = { at: ZERO, trail: [], velocity: ZERO, facing, angle: 0, bumpedAt: -1 };
  return { identity: seatIdentity(id), placedAt, bornAt: seconds, ...motion };
}

function updateDrawnBall(viewport: Viewport, frame: Frame, drawn: DrawnBall, ball: Body): void {
  const { seconds } = viewport;
  const [velocity, spin] = [velocityOf(ball), fromFixed(ball.spin)];
  if (frame.events.some(({ name, subject }) => name === BUMP.name && subject === ball.id))
    drawn.bumpedAt = seconds;
  const isTumbling = Math.abs(spin) > TUMBLE_RADIANS_PER_S && seconds - drawn.bumpedAt < TUMBLE_SECONDS;
  const upright = clamp(velocity.x * 0.015, -0.5, 0.5);
  if (isTumbling && !isHooked(find(frame.world, ROPE, ball.id)))
    drawn.angle += clamp(spin, -14, 14) * viewport.deltaSeconds;
  else drawn.angle = upright + wrapAngle(drawn.angle - upright) * decay(viewport, 0.08);
  drawn.outfit = outfitOf(frame, ball.id);
  drawn.at = bodyPose(frame, ball);
  drawn.velocity = mix(velocity, drawn.velocity, decay(viewport, 0.06));
  if (Math.abs(velocity.x) > 2) drawn.facing = Math.sign(velocity.x);
  drawn.trail = drawn.trail.filter((place) => seconds - place.seconds < TRAIL_SECONDS);
  drawn.trail.push({ at: drawn.at, seconds });
}

function drawTrail(viewport: Viewport, { identity, trail, velocity }: DrawnBall): void {
  const { ctx } = viewport;
  const strength = clamp((length(velocity) - 10) / 25, 0, 1);
  if (trail.length < 3 || strength === 0 || viewport.reducesMotion) return;
  const edge = (side: number): Vec2[] =>
    trail.map(({ at, seconds }, i) => {
      const along = normalize(sub(trail[Math.min(i + 1, trail.length - 1)].at, trail[Math.max(i - 1, 0)].at));
      const width = BALL_RADIUS_TILES * 0.9 * (1 - (viewport.seconds - seconds) / TRAIL_SECONDS);
      return addScaled(at, perpendicular(along), side * width);
    });
  ctx.save();
  ctx.globalAlpha *= 0.4 * strength;
  fillPolygon(ctx, identity.colour, [...edge(1), ...edge(-1).reverse()]);
  ctx.restore();
}

function drawHat(viewport: Viewport, { identity, outfit, facing }: BallPose, velocity: Vec2): void {
  const { ctx } = viewport;
  const wind = vec(velocity.x, Math.min(8, -Math.abs(velocity.x) * 0.5 + velocity.y * 0.3));
  const tip = addScaled(vec(0, -1.9), clampLength(wind, 30), -0.04);
  ctx.fillStyle = identity.colour;
  ctx.beginPath();
  ctx.moveTo(-0.64, -0.28);
  ctx.quadraticCurveTo(-0.45, -1, tip.x, tip.y);
  ctx.quadraticCurveTo(0.4, -1.2, 0.66, -0.32);
  ctx.quadraticCurveTo(0, -0.42, -0.64, -0.28);
  ctx.stroke();
  ctx.fill();
  drawOutfit(viewport, outfit, vec(0, -0.3), { scale: 1.15, flip: facing < 0 });
  drawEmblem(viewport, identity, vec(tip.x * 0.12, -0.72), 0.5, COLOURS.paper);
}

function drawBubble(viewport: Viewport, { at, bornAt }: DrawnBall): void {
  const { ctx, seconds } = viewport;
  const centre = vec(at.x, at.y - 0.5);
  const radius = BUBBLE_TILES * easeOut((seconds - bornAt) * 4) * (1 + 0.03 * sway(viewport, 4));
  fillEllipse(ctx, 'rgba(190, 230, 255, 0.13)', centre, radius);
  stroke(ctx, BUBBLE_RIM, 0.07);
  strokeArc(ctx, BUBBLE_RIM, 0.14, centre, radius * 0.78, [3.4, 4.1]);
}

type BallPose = Pick<DrawnBall, 'identity' | 'outfit' | 'at' | 'velocity' | 'facing' | 'angle'>;

/** A ball stretches along its flight, and `squash` flattens it after a bump. */
export function drawBall(viewport: Viewport, pose: BallPose, squash = 1): void {
  const { identity, at, velocity, facing, angle } = pose;
  const { ctx, reducesMotion } = viewport;
  const heading = angleOf(velocity);
  const stretch = squash * (reducesMotion ? 1 : 1 + (0.2 * length(velocity)) / MAX_BODY_TILES_PER_S);
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.rotate(heading);
  ctx.scale(stretch, 1 / stretch);
  ctx.rotate(angle - heading);
  // A dark rim keeps any colour clear of the sky. The hat is stroked with it too.
  ctx.lineJoin = 'round';
  strokeArc(ctx, COLOURS.ink, 0.16, ZERO, 1.1 * BALL_RADIUS_TILES);
  drawSprite(viewport, SPRITE, ZERO, { tint: identity.colour, flip: facing < 0 });
  drawHat(viewport, pose, rotate(velocity, -angle));
  ctx.restore();
}

export function drawBalls(viewport: Viewport, frame: Frame, bySeat: DrawnBall[], followed: number): void {
  const balls = all(frame.world, BODY).filter(({ owner }) => owner !== NOBODY);
  for (const ball of withLast(balls, followed)) {
    const last = bySeat.at(ball.id);
    const drawn =
      last?.placedAt === ball.placedAt ? last : createDrawnBall(viewport, ball, last?.facing ?? 1);
    bySeat[ball.id] = drawn;
    updateDrawnBall(viewport, frame, drawn, ball);
    viewport.ctx.globalAlpha = ball.ghost && ball.id !== followed ? GHOST_ALPHA : 1;
    drawTrail(viewport, drawn);
    drawBall(viewport, drawn, wobble(viewport, viewport.seconds - drawn.bumpedAt, 0.3));
    if (isInBubble(ball)) drawBubble(viewport, drawn);
  }
  viewport.ctx.globalAlpha = 1;
}
