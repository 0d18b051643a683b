// The ricocheting ball, its trail, and the hint of where it goes next.

import { TAU } from '../../../shared/engine/math/scalar.ts';
import { distance, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { BOUNCE, JAM, PUSH, TOUCH } from '../../../shared/physics/grid/ball.ts';
import type { BallStep } from '../../../shared/physics/grid/ricochet.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import ball from '../../assets/ball.svg?raw';
import { type Sound, Wave } from '../../audio/sound.ts';
import { COLOURS, drawEmblem, type Identity } from '../palette.ts';
import { defineSprite, drawGlow, drawSprite } from '../sprite.ts';
import type { Viewport } from '../viewport.ts';

const SPRITE = defineSprite(ball, 0.86);
const TRAIL_SECONDS = 0.5;
const TRAIL_WIDTH_TILES = 0.6;
/** Nested strokes, each shorter and wider than the last, make a taper with no overlapping joints. */
const TRAIL_LAYERS = 8;
/** A longer move between two pictures is a new serve. */
const MAX_GLIDE_TILES = 3;

export type BallTrail = (Vec2 & { readonly seconds: number })[];

/** Adds the ball's place to its trail, and draws that. */
export function drawTrail({ ctx, seconds }: Viewport, trail: BallTrail, at: Vec2, colour: string): void {
  if (trail.length > 0 && distance(trail[trail.length - 1], at) > MAX_GLIDE_TILES) trail.length = 0;
  trail.push({ x: at.x, y: at.y, seconds });
  while (seconds - trail[0].seconds > TRAIL_SECONDS) trail.shift();
  ctx.save();
  Object.assign(ctx, { strokeStyle: colour, lineCap: 'round', lineJoin: 'round', globalAlpha: 0.17 });
  for (let layer = 0; layer < TRAIL_LAYERS; layer++) {
    const since = seconds - TRAIL_SECONDS * (1 - layer / TRAIL_LAYERS);
    ctx.lineWidth = (TRAIL_WIDTH_TILES * (layer + 1)) / TRAIL_LAYERS;
    ctx.beginPath();
    for (const place of trail) if (place.seconds >= since) ctx.lineTo(place.x, place.y);
    ctx.stroke();
  }
  ctx.restore();
}

/** `progress` is how far the ball is through its present step, so that the dots fade in smoothly. */
export function drawForecast(
  { ctx }: Viewport,
  steps: readonly BallStep[],
  progress: number,
  colour: string,
  scale = 1,
): void {
  const scores = steps.at(-1)?.collected;
  ctx.fillStyle = scores ? COLOURS.gold : colour;
  for (const [index, { cell }] of steps.entries()) {
    const nearness = scores ? 1 : 1 - (index + 1 - progress) / steps.length;
    const { x, y } = centreOf(cell);
    ctx.globalAlpha = Math.min(0.9, nearness * 1.6);
    ctx.beginPath();
    ctx.arc(x, y, scale * (0.07 + 0.08 * nearness), 0, TAU);
    ctx.fill();
  }
  ctx.globalAlpha = 1;
}

/** It wears its owner's colour and emblem. */
export function drawBall(viewport: Viewport, at: Vec2, owner: Identity, stretch: number, scale = 1): void {
  drawGlow(viewport, at, 1.7 * scale, owner.colour, 0.55);
  drawSprite(viewport, SPRITE, at, { tint: owner.colour, stretch, scale });
  drawEmblem(viewport, owner, at, 0.4 * scale, '#fffaf0');
}

export const BALL_SOUNDS: Readonly<Record<string, Sound>> = {
  [BOUNCE.name]: { volume: 0.45, frequency: 330, release: 0.06, slide: -3 },
  [TOUCH.name]: { volume: 0.9, frequency: 520, sustain: 0.02, release: 0.13, shape: Wave.Triangle, slide: 3 },
  [PUSH.name]: {
    volume: 0.5,
    frequency: 130,
    sustain: 0.03,
    release: 0.09,
    shape: Wave.Saw,
    noise: 2,
    filter: -500,
  },
  [JAM.name]: {
    volume: 1.5,
    frequency: 110,
    sustain: 0.03,
    release: 0.24,
    shape: Wave.Triangle,
    slide: -0.6,
    noise: 0.8,
  },
};

export const CORNER_TAKEN: Sound = {
  randomness: 0,
  frequency: 523,
  sustain: 0.16,
  release: 0.35,
  shape: Wave.Triangle,
  pitchJump: 261,
  pitchJumpTime: 0.07,
  repeatTime: 0.08,
  delay: 0.08,
};
export const CORNER_LIT: Sound = { volume: 0.5, frequency: 660, attack: 0.08, release: 0.35, slide: 1 };
