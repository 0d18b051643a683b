// The players' ropes, for any mode that runs the rope law.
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
import { all, find, type Pose } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { BODY, type Body } from '../../../shared/physics/bodies/body.ts';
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
import { type Sound, Wave } from '../../audio/sound.ts';
import { type Frame, poseOf } from '../frame.ts';
import { identityOf } from '../palette.ts';
import type { Viewport } from '../viewport.ts';
import { type Pen, pointOnPose } from './bodies.ts';

// Like all drawing of things, this expects a context whose unit is a tile.

const SEGMENTS = 20;
const TWINE = '#d9b98c';
const STRIPE = '#fff4dc';
const STRAINED = '#ffffff';
const TWANG_TICKS = 16;

export interface CordStyle {
  readonly colour?: string;
  readonly widthTiles?: number;
  /** How far it quivers to the side, in tiles. */
  readonly quiver?: number;
}

/** Straight when taut. When slack, it sags by just enough to use up its length. */
export function cordPoints(from: Vec2, to: Vec2, restTiles: number, quiver = 0): Vec2[] {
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
    return addScaled(
      hanging,
      across,
      snake * Math.sin(fraction * 3 * Math.PI) * Math.sin(fraction * Math.PI),
    );
  });
}

/** A bungee. Under tension it thins and whitens, and its stripes draw apart. */
export function drawCord(
  ctx: CanvasRenderingContext2D,
  from: Vec2,
  to: Vec2,
  restTiles: number,
  { colour = TWINE, widthTiles = 0.12, quiver = 0 }: CordStyle = {},
): void {
  const stretch = Math.max(0, distance(from, to) - restTiles);
  const strain = clamp(stretch / STALL_STRETCH_TILES, 0, 1);
  const stripe = 0.45 * (1 + stretch / Math.max(1, restTiles));
  ctx.save();
  ctx.beginPath();
  for (const { x, y } of cordPoints(from, to, restTiles, quiver)) ctx.lineTo(x, y);
  ctx.lineJoin = 'round';
  ctx.lineCap = 'butt';
  ctx.lineWidth = widthTiles * lerp(1, 0.55, strain);
  ctx.strokeStyle = colour;
  ctx.stroke();
  ctx.setLineDash([stripe * lerp(0.35, 0.8, strain), stripe * lerp(0.65, 0.2, strain)]);
  ctx.strokeStyle = strain > 0.6 ? STRAINED : STRIPE;
  ctx.globalAlpha *= lerp(0.45, 1, strain);
  ctx.stroke();
  ctx.restore();
}

function drawGrapnel(ctx: CanvasRenderingContext2D, at: Vec2, angle: number): void {
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.rotate(angle);
  ctx.beginPath();
  ctx.arc(-0.25, 0, 0.36, -1.75, 1.75);
  ctx.moveTo(0.1, 0);
  ctx.lineTo(-0.6, 0);
  ctx.lineCap = 'round';
  ctx.lineWidth = 0.15;
  ctx.strokeStyle = STRIPE;
  ctx.stroke();
  ctx.restore();
}

/** A player's rope from their hand to its hook. `ageTicks` is the time since `rope.since`. */
export function drawRope(
  ctx: CanvasRenderingContext2D,
  rope: Rope,
  hand: Vec2,
  hook: Vec2,
  ageTicks: number,
  colour: string,
): void {
  if (rope.hook === Hook.Stowed) return;
  const isFlying = rope.hook === Hook.Flying;
  const twang = Math.max(0, 1 - ageTicks / TWANG_TICKS);
  const quiver = isFlying ? 0.5 : 0.45 * twang * twang * Math.cos(ageTicks * 1.3);
  const restTiles = isFlying ? distance(hand, hook) : fromFixed(rope.rest);
  drawCord(ctx, hook, hand, restTiles, { colour, widthTiles: 0.24, quiver });
  drawGrapnel(ctx, hook, angleOf(sub(hook, hand)));
}

export const ROPE_SOUNDS: Readonly<Record<string, Sound>> = {
  [ROPE_THROWN.name]: {
    volume: 0.16,
    frequency: 500,
    attack: 0.02,
    release: 0.08,
    shape: Wave.Noise,
    slide: 25,
    filter: 900,
  },
  [ROPE_CAUGHT.name]: {
    volume: 0.4,
    frequency: 170,
    sustain: 0.02,
    release: 0.17,
    shape: Wave.Triangle,
    slide: 2,
    modulation: 24,
  },
  [ROPE_RELEASED.name]: { volume: 0.2, frequency: 330, release: 0.09, slide: 14 },
};

/** Where a seat holds its rope in this picture. */
export type HandOf = (seat: number) => Vec2 | undefined;

function hookOf(frame: Frame, rope: Rope, handOf: HandOf): Vec2 | undefined {
  if (rope.hook === Hook.Rival) return handOf(rope.target);
  if (rope.hook !== Hook.Body) return poseOf(frame, ROPE, rope.id);
  const body = poseOf(frame, BODY, rope.target);
  return body && pointOnPose(body, anchorOf(rope));
}

export function drawRopes(
  viewport: Viewport,
  frame: Frame,
  handOf: HandOf,
  alphaOf = (_seat: number): number => 1,
): void {
  for (const rope of all(frame.world, ROPE)) {
    const [hand, hook] = [handOf(rope.id), hookOf(frame, rope, handOf)];
    if (!hand || !hook) continue;
    const ageTicks = Math.max(0, frame.tick - rope.since);
    viewport.ctx.globalAlpha = alphaOf(rope.id);
    drawRope(viewport.ctx, rope, hand, hook, ageTicks, identityOf(frame.world, rope.id).colour);
  }
  viewport.ctx.globalAlpha = 1;
}

export function drawTethers(ctx: Pen, world: World, poseOf: (body: Body) => Pose): void {
  for (const tether of all(world, TETHER)) {
    const body = find(world, BODY, tether.body);
    const other = find(world, BODY, tether.other);
    if (!body) continue;
    const anchor = other ? pointOnPose(poseOf(other), anchorOf(tether)) : anchorOf(tether);
    drawCord(ctx, anchor, pointOnPose(poseOf(body), knotOf(tether)), fromFixed(tether.rest));
  }
}
