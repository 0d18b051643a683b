// The ricocheting ball, its trail, the dots that show where it goes next, and the corners that it lights.

import { clamp } from '../../../shared/engine/math/scalar.ts';
import { distance, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { type Ball, BOUNCE, JAM, PUSH, TOUCH } from '../../../shared/physics/grid/ball.ts';
import type { BallStep } from '../../../shared/physics/grid/ricochet.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import ball from '../../assets/ball.svg?raw';
import type { Sound } from '../../audio/sound.ts';
import { jingle, saw, sine, triangle } from '../../audio/waveforms.ts';
import { COLOURS, drawEmblem, type Identity } from '../palette.ts';
import { type Canvas2D, fillEllipse, strokeLine } from '../shapes.ts';
import { defineSprite, drawGlow, drawSprite, type Sprite } from '../sprite.ts';
import { ambientSeconds, type Viewport } from '../viewport.ts';

const SPRITE = defineSprite(ball, 0.86);
const TRAIL_SECONDS = 0.5;
const TRAIL_WIDTH_TILES = 0.6;
/** Nested strokes, each shorter and wider than the last, make a taper with no overlapping joints. */
const TRAIL_LAYERS = 8;
/** A longer move between two frames is a new serve. */
const MAX_GLIDE_TILES = 3;

export type BallTrail = (Vec2 & { readonly seconds: number })[];

/** Adds the ball's place to its trail, and draws that. */
export function drawTrail({ ctx, seconds }: Viewport, trail: BallTrail, at: Vec2, colour: string): void {
  if (trail.length > 0 && distance(trail[trail.length - 1], at) > MAX_GLIDE_TILES) trail.length = 0;
  trail.push({ x: at.x, y: at.y, seconds });
  while (seconds - trail[0].seconds > TRAIL_SECONDS) trail.shift();
  ctx.save();
  Object.assign(ctx, { lineCap: 'round', lineJoin: 'round', globalAlpha: 0.17 });
  for (let layer = 0; layer < TRAIL_LAYERS; layer++) {
    const since = seconds - TRAIL_SECONDS * (1 - layer / TRAIL_LAYERS);
    const recent = trail.filter((place) => place.seconds >= since);
    strokeLine(ctx, colour, (TRAIL_WIDTH_TILES * (layer + 1)) / TRAIL_LAYERS, recent);
  }
  ctx.restore();
}

/** How far the ball is through its current step, from 0 to 1. */
export const stepFraction = (ball: Ball, tick: number): number =>
  clamp((tick - ball.movedAt) / ball.stepTicks, 0, 1);

/** `fraction` is the ball's `stepFraction`, by which the dots fade in smoothly. A scoring path is gold. */
export function drawForecast(
  ctx: Canvas2D,
  steps: BallStep[],
  fraction: number,
  colour: string,
  scale = 1,
  scores = steps.at(-1)?.collected,
): void {
  for (const [index, { cell }] of steps.entries()) {
    const nearness = scores ? 1 : 1 - (index + 1 - fraction) / steps.length;
    ctx.globalAlpha = Math.min(0.9, nearness * 1.6);
    fillEllipse(ctx, scores ? COLOURS.gold : colour, centreOf(cell), scale * (0.07 + 0.08 * nearness));
  }
  ctx.globalAlpha = 1;
}

/** The ball wears its owner's colour and emblem. */
export function drawBall(viewport: Viewport, at: Vec2, owner: Identity, stretch: number, scale = 1): void {
  drawGlow(viewport, at, 1.7 * scale, owner.colour, 0.55);
  drawSprite(viewport, SPRITE, at, { tint: owner.colour, stretch, scale });
  drawEmblem(viewport, owner, at, 0.4 * scale, '#fffaf0');
}

/** From -1 to 1: the slow pulse of a lit corner. */
export const pulseOf = (viewport: Viewport, id: number): number =>
  Math.sin(ambientSeconds(viewport) * 3 + id);

export function drawCornerLamp(viewport: Viewport, lamp: Sprite, at: Vec2, pulse: number): void {
  const angle = ambientSeconds(viewport) * 0.5;
  drawSprite(viewport, lamp, at, { tint: COLOURS.paper, angle, scale: 0.94 + pulse * 0.05 });
}

/** The splinters that fly when the ball jams a crate. */
export const SPLINTERS = {
  colours: [COLOURS.wood, COLOURS.stone, COLOURS.bark],
  count: 14,
  reach: 1.8,
  size: 0.24,
};

export const BALL_SOUNDS: Readonly<Record<string, Sound>> = {
  [BOUNCE.name]: sine(0.45, 330, { release: 0.06, slide: -3 }),
  [TOUCH.name]: triangle(0.9, 520, { sustain: 0.02, release: 0.13, slide: 3 }),
  [PUSH.name]: saw(0.5, 130, { sustain: 0.03, release: 0.09, noise: 2, filter: -500 }),
  [JAM.name]: triangle(1.5, 110, { sustain: 0.03, release: 0.24, slide: -0.6, noise: 0.8 }),
};

export const CORNER_TAKEN = jingle(1, 523, [261, 0.07], {
  sustain: 0.16,
  release: 0.35,
  repeatTime: 0.08,
  delay: 0.08,
});
export const CORNER_LIT = sine(0.5, 660, { attack: 0.08, release: 0.35, slide: 1 });
