// A racer is a gnome curled into a ball, whose hat streams behind.

import { fromFixed, velocityOf } from '../../../shared/engine/math/fixed.ts';
import { clamp, TAU, wrapAngle } from '../../../shared/engine/math/scalar.ts';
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
import { BALL_RADIUS_TILES, isInBubble } from '../../../shared/modes/swing/state.ts';
import type { Body } from '../../../shared/physics/bodies/body.ts';
import { MAX_BODY_TILES_PER_S } from '../../../shared/physics/bodies/solver.ts';
import ballSvg from '../../assets/swing/ball.svg?raw';
import { easeOut, wobble } from '../../render/effects.ts';
import { COLOURS, drawEmblem, type Identity } from '../../render/palette.ts';
import { defineSprite, drawSprite } from '../../render/sprite.ts';
import type { Viewport } from '../../render/viewport.ts';

const SPRITE = defineSprite(ballSvg, 2.3 * BALL_RADIUS_TILES);
const TRAIL_SECONDS = 0.3;
const TUMBLE_RADIANS_PER_S = 3;
const TUMBLE_SECONDS = 0.7;
const BUBBLE_TILES = 1.45;
export const HAT_TOP_TILES = 2;

/** What the picture remembers of one ball. */
export interface DrawnBall {
  readonly placedAt: number;
  readonly bornAt: number;
  trail: { at: Vec2; seconds: number }[];
  /** Its velocity as the hat feels it, a little late. */
  breeze: Vec2;
  facing: number;
  /** After a bump it tumbles as its body does, and then it rights itself. */
  angle: number;
  bumpedAt: number;
}

export function createDrawnBall(viewport: Viewport, ball: Body, facing: number): DrawnBall {
  return {
    placedAt: ball.placedAt,
    bornAt: viewport.seconds,
    trail: [],
    breeze: ZERO,
    facing,
    angle: 0,
    bumpedAt: -1,
  };
}

export function updateDrawnBall(
  viewport: Viewport,
  drawn: DrawnBall,
  ball: Body,
  at: Vec2,
  isSwinging: boolean,
): void {
  const velocity = velocityOf(ball);
  const spin = fromFixed(ball.spin);
  const upright = clamp(velocity.x * 0.015, -0.5, 0.5);
  const isRolling =
    !isSwinging &&
    Math.abs(spin) > TUMBLE_RADIANS_PER_S &&
    viewport.seconds - drawn.bumpedAt < TUMBLE_SECONDS;
  drawn.angle = isRolling
    ? drawn.angle + clamp(spin, -14, 14) * viewport.deltaSeconds
    : upright + wrapAngle(drawn.angle - upright) * 0.5 ** (viewport.deltaSeconds / 0.08);
  drawn.breeze = mix(velocity, drawn.breeze, 0.5 ** (viewport.deltaSeconds / 0.06));
  if (Math.abs(velocity.x) > 2) drawn.facing = Math.sign(velocity.x);
  drawn.trail = drawn.trail.filter(({ seconds }) => viewport.seconds - seconds < TRAIL_SECONDS);
  drawn.trail.push({ at, seconds: viewport.seconds });
}

export function drawTrail(viewport: Viewport, { trail, breeze }: DrawnBall, colour: string): void {
  const { ctx } = viewport;
  const strength = clamp((length(breeze) - 10) / 25, 0, 1);
  if (trail.length < 3 || strength === 0 || viewport.reducesMotion) return;
  const edge = (side: number): Vec2[] =>
    trail.map(({ at, seconds }, i) => {
      const along = normalize(sub(trail[Math.min(i + 1, trail.length - 1)].at, trail[Math.max(i - 1, 0)].at));
      const width = BALL_RADIUS_TILES * 0.9 * (1 - (viewport.seconds - seconds) / TRAIL_SECONDS);
      return addScaled(at, perpendicular(along), side * width);
    });
  ctx.save();
  ctx.globalAlpha *= 0.4 * strength;
  ctx.fillStyle = colour;
  ctx.beginPath();
  for (const { x, y } of [...edge(1), ...edge(-1).reverse()]) ctx.lineTo(x, y);
  ctx.fill();
  ctx.restore();
}

function drawHat(viewport: Viewport, identity: Identity, breeze: Vec2): void {
  const { ctx } = viewport;
  const tip = addScaled(
    vec(0, -1.9),
    clampLength(vec(breeze.x, Math.min(8, -Math.abs(breeze.x) * 0.5 + breeze.y * 0.3)), 30),
    -0.04,
  );
  ctx.fillStyle = identity.colour;
  ctx.beginPath();
  ctx.moveTo(-0.64, -0.28);
  ctx.quadraticCurveTo(-0.45, -1, tip.x, tip.y);
  ctx.quadraticCurveTo(0.4, -1.2, 0.66, -0.32);
  ctx.quadraticCurveTo(0, -0.42, -0.64, -0.28);
  ctx.stroke();
  ctx.fill();
  drawEmblem(viewport, identity, vec(tip.x * 0.12, -0.72), 0.5, COLOURS.paper);
}

function drawBubble({ ctx, seconds, reducesMotion }: Viewport, at: Vec2, size: number): void {
  const radius = BUBBLE_TILES * size * (reducesMotion ? 1 : 1 + 0.03 * Math.sin(seconds * 4));
  Object.assign(ctx, {
    fillStyle: 'rgba(190, 230, 255, 0.13)',
    strokeStyle: 'rgba(220, 243, 255, 0.6)',
    lineWidth: 0.07,
  });
  ctx.beginPath();
  ctx.arc(at.x, at.y - 0.5, radius, 0, TAU);
  ctx.fill();
  ctx.stroke();
  ctx.lineWidth = 0.14;
  ctx.beginPath();
  ctx.arc(at.x, at.y - 0.5, radius * 0.78, 3.4, 4.1);
  ctx.stroke();
}

/** It stretches along its flight, and squashes on a bump. */
export function drawGnomeBall(
  viewport: Viewport,
  identity: Identity,
  at: Vec2,
  drawn: Pick<DrawnBall, 'breeze' | 'facing' | 'angle'>,
  squash = 1,
): void {
  const { ctx } = viewport;
  const { angle } = drawn;
  const heading = angleOf(drawn.breeze);
  const stretch =
    squash * (viewport.reducesMotion ? 1 : 1 + (0.2 * length(drawn.breeze)) / MAX_BODY_TILES_PER_S);
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.rotate(heading);
  ctx.scale(stretch, 1 / stretch);
  ctx.rotate(angle - heading);
  // A dark rim keeps any colour clear of the sky.
  Object.assign(ctx, { strokeStyle: COLOURS.ink, lineWidth: 0.16, lineJoin: 'round' });
  ctx.beginPath();
  ctx.arc(0, 0, 1.1 * BALL_RADIUS_TILES, 0, TAU);
  ctx.stroke();
  drawSprite(viewport, SPRITE, ZERO, { tint: identity.colour, flip: drawn.facing < 0 });
  drawHat(viewport, identity, rotate(drawn.breeze, -angle));
  ctx.restore();
}

export function drawBall(
  viewport: Viewport,
  identity: Identity,
  ball: Body,
  at: Vec2,
  drawn: DrawnBall,
): void {
  drawGnomeBall(viewport, identity, at, drawn, wobble(viewport, viewport.seconds - drawn.bumpedAt, 0.3));
  if (isInBubble(ball)) drawBubble(viewport, at, easeOut((viewport.seconds - drawn.bornAt) * 4));
}
