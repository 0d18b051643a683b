// Elastic cords: the players' ropes, and the tethers that bodies and lanterns hang from.
import { fromFixed } from '../../../shared/engine/math/fixed.ts';
import { clamp, lerp } from '../../../shared/engine/math/scalar.ts';
import {
  add,
  addScaled,
  angleOf,
  distance,
  mix,
  normalize,
  perpendicular,
  sub,
  type Vec2,
  vec,
} from '../../../shared/engine/math/vec2.ts';
import { all, find } from '../../../shared/engine/world/entities.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import { anchorOf, knotOf, TETHER } from '../../../shared/physics/bodies/bungee.ts';
import {
  Hook,
  ROPE,
  ROPE_CAUGHT,
  ROPE_RELEASED,
  ROPE_THROWN,
  type Rope,
  STALL_STRETCH_TILES,
} from '../../../shared/physics/bodies/rope.ts';
import type { Sound } from '../../audio/sound.ts';
import { noise, sine, triangle } from '../../audio/waveforms.ts';
import { type Frame, poseOf } from '../frame.ts';
import { identityOf } from '../palette.ts';
import { type Canvas2D, stroke, strokeLine } from '../shapes.ts';
import type { Viewport } from '../viewport.ts';
import { bodyPose, pointOnPose } from './bodies.ts';

const SEGMENTS = 20;
const TWINE = '#d9b98c';
const STRIPE = '#fff4dc';
const STRAINED = '#ffffff';
const TWANG_TICKS = 16;

interface CordStyle {
  readonly colour?: string;
  readonly widthTiles: number;
  /** How far it quivers to the side, in tiles. */
  readonly quiver?: number;
}

/** A taut cord is straight, and a slack one sags by just enough to use up its length. */
function cordPoints(from: Vec2, to: Vec2, restTiles: number, quiver: number): Vec2[] {
  const span = distance(from, to);
  const spare = Math.max(0, restTiles - span);
  if (spare === 0 && quiver === 0) return [from, to];
  // A parabola of this depth is `spare` longer than its chord; a cord folded double hangs half of it.
  const sag = Math.sqrt((3 * span * spare) / 8 + (spare * spare) / 4);
  const across = perpendicular(normalize(sub(to, from)));
  // An upright cord cannot sag, so it snakes instead.
  const snake = quiver + 0.25 * across.x ** 8 * Math.min(sag, 3);
  const droop = lerp(Math.min(sag, spare), sag, Math.abs(across.y));
  return Array.from({ length: SEGMENTS + 1 }, (_, i) => {
    const fraction = i / SEGMENTS;
    const hanging = add(mix(from, to, fraction), vec(0, 4 * fraction * (1 - fraction) * droop));
    const wave = Math.sin(fraction * 3 * Math.PI) * Math.sin(fraction * Math.PI);
    return addScaled(hanging, across, snake * wave);
  });
}

/** A bungee. Under tension it thins and whitens, and its stripes draw apart. */
export function drawCord(ctx: Canvas2D, from: Vec2, to: Vec2, restTiles: number, style: CordStyle): void {
  const { colour = TWINE, widthTiles, quiver = 0 } = style;
  const stretch = Math.max(0, distance(from, to) - restTiles);
  const strain = clamp(stretch / STALL_STRETCH_TILES, 0, 1);
  const stripe = 0.45 * (1 + stretch / Math.max(1, restTiles));
  ctx.save();
  ctx.lineJoin = 'round';
  ctx.lineCap = 'butt';
  strokeLine(ctx, colour, widthTiles * lerp(1, 0.55, strain), cordPoints(from, to, restTiles, quiver));
  ctx.setLineDash([stripe * lerp(0.35, 0.8, strain), stripe * lerp(0.65, 0.2, strain)]);
  ctx.strokeStyle = strain > 0.6 ? STRAINED : STRIPE;
  ctx.globalAlpha *= lerp(0.45, 1, strain);
  ctx.stroke();
  ctx.restore();
}

function drawGrapnel(ctx: Canvas2D, at: Vec2, angle: number): void {
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.rotate(angle);
  ctx.beginPath();
  ctx.arc(-0.25, 0, 0.36, -1.75, 1.75);
  ctx.moveTo(0.1, 0);
  ctx.lineTo(-0.6, 0);
  ctx.lineCap = 'round';
  stroke(ctx, STRIPE, 0.15);
  ctx.restore();
}

/** Draws a player's rope from their hand to its hook. */
function drawRope(ctx: Canvas2D, { world, tick }: Frame, rope: Rope, hand: Vec2, hook: Vec2): void {
  const { colour } = identityOf(world, rope.id);
  const ageTicks = Math.max(0, tick - rope.since);
  const isFlying = rope.hook === Hook.Flying;
  const twang = Math.max(0, 1 - ageTicks / TWANG_TICKS);
  const quiver = isFlying ? 0.5 : 0.45 * twang * twang * Math.cos(ageTicks * 1.3);
  const restTiles = isFlying ? distance(hand, hook) : fromFixed(rope.rest);
  drawCord(ctx, hook, hand, restTiles, { colour, widthTiles: 0.24, quiver });
  drawGrapnel(ctx, hook, angleOf(sub(hook, hand)));
}

export const ROPE_SOUNDS: Readonly<Record<string, Sound>> = {
  [ROPE_THROWN.name]: noise(0.16, 500, { attack: 0.02, release: 0.08, slide: 25, filter: 900 }),
  [ROPE_CAUGHT.name]: triangle(0.4, 170, { sustain: 0.02, release: 0.17, slide: 2, modulation: 24 }),
  [ROPE_RELEASED.name]: sine(0.2, 330, { release: 0.09, slide: 14 }),
};

function hookOf(frame: Frame, rope: Rope, holder: { name: string }): Vec2 | undefined {
  if (rope.hook === Hook.Rival) return poseOf(frame, holder, rope.target);
  if (rope.hook !== Hook.Body) return poseOf(frame, ROPE, rope.id);
  const body = poseOf(frame, BODY, rope.target);
  return body && pointOnPose(body, anchorOf(rope));
}

/** `holder` is the kind of entity that holds the ropes. Its ids are seats. */
export function drawRopes(
  { ctx }: Viewport,
  frame: Frame,
  holder: { name: string },
  alphaOf = (_seat: number) => 1,
): void {
  for (const rope of all(frame.world, ROPE)) {
    const [hand, hook] = [poseOf(frame, holder, rope.id), hookOf(frame, rope, holder)];
    ctx.globalAlpha = alphaOf(rope.id);
    if (hand && hook && rope.hook !== Hook.Stowed) drawRope(ctx, frame, rope, hand, hook);
  }
  ctx.globalAlpha = 1;
}

export function drawTethers({ ctx }: Viewport, frame: Frame): void {
  for (const tether of all(frame.world, TETHER)) {
    const [body, other] = [find(frame.world, BODY, tether.body), find(frame.world, BODY, tether.other)];
    if (!body) continue;
    const anchor = other ? pointOnPose(bodyPose(frame, other), anchorOf(tether)) : anchorOf(tether);
    const knot = pointOnPose(bodyPose(frame, body), knotOf(tether));
    drawCord(ctx, anchor, knot, fromFixed(tether.rest), { widthTiles: 0.12 });
  }
}
