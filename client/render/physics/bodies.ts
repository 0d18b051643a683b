// Rigid bodies, each drawn from the very capsules that it collides with.

import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { TAU } from '../../../shared/engine/math/scalar.ts';
import { add, mix, rotate, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import type { Pose } from '../../../shared/engine/world/entities.ts';
import { BODY, type Body } from '../../../shared/physics/bodies/body.ts';
import { geometryOf, Shape } from '../../../shared/physics/bodies/shapes.ts';
import { type Frame, poseOf } from '../frame.ts';
import { type Canvas2D, fillEllipse, strokePath } from '../shapes.ts';
import type { Viewport } from '../viewport.ts';

const SHADOW = 'rgba(10, 12, 40, 0.35)';
const SHADOW_OFFSET = vec(0.1, 0.16);
const CREAM = '#fff1d0';

interface BodyStyle {
  readonly colour: string;
  /** What lies behind the plane of play, and so stops nothing. */
  behind?(ctx: Canvas2D): void;
  details?(ctx: Canvas2D): void;
}

const SLEEPY_FACE = 'M-.42 -.05q.13 .16 .26 0M.16 -.05q.13 .16 .26 0M-.1 .26q.1 .09 .2 0';
const SEAM = 'M-.52 -.1q.52 .4 1.04 0';

const STYLES: Readonly<Record<number, BodyStyle>> = {
  [Shape.Ball]: { colour: '#e8684a', details: (ctx) => strokePath(ctx, CREAM, 0.14, SEAM) },
  [Shape.Boulder]: {
    colour: '#8d88ad',
    details(ctx) {
      fillEllipse(ctx, '#a9a4c6', vec(-0.2, -0.45), 0.55, 0.4);
      strokePath(ctx, '#666188', 0.09, 'M.9 .1l-.4 .15l-.1 .4M-.85 .35l.35 .2');
      fillEllipse(ctx, '#7fae7a', vec(0.3, -0.75), 0.28, 0.16);
    },
  },
  [Shape.Log]: {
    colour: '#a9693f',
    details(ctx) {
      strokePath(ctx, '#7d4a2d', 0.08, 'M-1.5 -.18h1.2M-.6 .17h1.5M.2 -.15h.7');
      fillEllipse(ctx, '#ecc48d', vec(1.62, 0), 0.36, 0.39);
      fillEllipse(ctx, '#c9935c', vec(1.62, 0), 0.15, 0.18);
    },
  },
  [Shape.Star]: { colour: '#ffd166', details: (ctx) => strokePath(ctx, '#9c5f22', 0.08, SLEEPY_FACE) },
  [Shape.Horseshoe]: {
    colour: '#9fb4cf',
    details(ctx) {
      for (const { from, to } of geometryOf({ shape: Shape.Horseshoe }).parts)
        fillEllipse(ctx, '#4d5c80', mix(from, to, 0.5), 0.1);
    },
  },
  [Shape.Hoop]: {
    colour: '#f08a5d',
    behind: (ctx) =>
      strokePath(ctx, 'rgba(240, 138, 93, 0.55)', 0.1, 'M0 -1.4a.55 1.4 0 0 0 0 2.8a.55 1.4 0 0 0 0 -2.8'),
    details(ctx) {
      for (const y of [-1.4, 1.4]) fillEllipse(ctx, CREAM, vec(0, y), 0.15);
    },
  },
  [Shape.Cloud]: {
    colour: '#efe6fa',
    details(ctx) {
      strokePath(ctx, '#cdbfe8', 0.3, 'M-1.4 .58h2.8');
      strokePath(ctx, '#8c7bb5', 0.08, SLEEPY_FACE);
    },
  },
  [Shape.Sails]: {
    colour: '#f3dfb8',
    details(ctx) {
      for (let sail = 0; sail < 4; sail++) {
        strokePath(ctx, '#d9644a', 0.8, 'M3.6 0h.4');
        strokePath(ctx, '#a9693f', 0.09, 'M0 0h3.2M1.4 -.3v.6M2 -.3v.6M2.6 -.3v.6');
        ctx.rotate(TAU / 4);
      }
      fillEllipse(ctx, '#7d4a2d', ZERO, 0.55);
      fillEllipse(ctx, '#ffd166', ZERO, 0.22);
    },
  },
  [Shape.Bumper]: {
    colour: '#e2554f',
    details(ctx) {
      fillEllipse(ctx, CREAM, ZERO, 0.42);
      for (let spot = 0; spot < 6; spot++) {
        fillEllipse(ctx, CREAM, vec(1, 0), spot % 2 ? 0.17 : 0.27);
        ctx.rotate(TAU / 6);
      }
    },
  },
};

function fillSilhouette(ctx: Canvas2D, body: Body, colour: string): void {
  ctx.beginPath();
  for (const { from, to, radius } of geometryOf(body).parts) {
    const heading = Math.atan2(to.y - from.y, to.x - from.x);
    ctx.moveTo(to.x + radius * Math.sin(heading), to.y - radius * Math.cos(heading));
    ctx.arc(to.x, to.y, radius, heading - TAU / 4, heading + TAU / 4);
    ctx.arc(from.x, from.y, radius, heading + TAU / 4, heading + (3 * TAU) / 4);
  }
  ctx.fillStyle = colour;
  ctx.fill();
}

export const bodyPose = (frame: Frame, body: Body): Pose => poseOf(frame, BODY, body.id) ?? positionOf(body);

export function drawBody({ ctx }: Viewport, frame: Frame, body: Body): void {
  const { x, y, angle = 0 } = bodyPose(frame, body);
  const style = STYLES[body.shape];
  const shadow = rotate(SHADOW_OFFSET, -angle);
  ctx.save();
  ctx.lineCap = 'round';
  ctx.translate(x, y);
  ctx.rotate(angle);
  style.behind?.(ctx);
  ctx.translate(shadow.x, shadow.y);
  fillSilhouette(ctx, body, SHADOW);
  ctx.translate(-shadow.x, -shadow.y);
  fillSilhouette(ctx, body, style.colour);
  style.details?.(ctx);
  ctx.restore();
}

/** Where a point in a body's own space is drawn. */
export function pointOnPose(pose: Pose, local: Vec2): Vec2 {
  return add(pose, rotate(local, pose.angle ?? 0));
}
