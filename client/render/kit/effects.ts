// Passing ornaments. Each is a function of its age, so it looks the same at any frame rate.
import { lerp } from '../../../shared/math/scalar.ts';
import { TAU } from '../../../shared/math/trig.ts';
import type { Vec2 } from '../../../shared/math/vec2.ts';
import { inWorld } from './camera.ts';
import { drawLabel } from './labels.ts';
import { COLOURS } from './palette.ts';
import { drawGlow } from './sprite.ts';
import { type Effect, inScreen, type Stage } from './stage.ts';

const MAX_EFFECTS = 160;
const STILL_SHARE_OF_PARTICLES = 0.25;

export const easeOut = (share: number): number => 1 - (1 - Math.min(1, Math.max(0, share))) ** 3;

/** A stretch for `drawSprite` that starts squashed by `amount` and wobbles to rest. */
export function wobble(stage: Stage, secondsSince: number, amount = 0.25): number {
  if (stage.isStill || !(secondsSince >= 0 && secondsSince < 0.5)) return 1;
  return 1 - amount * Math.exp(-secondsSince * 11) * Math.cos(secondsSince * 32);
}

/** Any effect of a view's own. It draws in tiles, and the canvas state is restored after it. */
export function addEffect(stage: Stage, seconds: number, draw: Effect['draw']): void {
  if (stage.effects.push({ bornAt: stage.seconds, seconds, draw }) > MAX_EFFECTS) stage.effects.shift();
}

/** Lengths are in tiles. */
export interface Burst {
  readonly colours: readonly string[];
  readonly count?: number;
  /** The furthest that a particle flies. */
  readonly reach?: number;
  readonly size?: number;
  readonly seconds?: number;
  /** How far a particle has sunk by its end. Smoke has a negative one. */
  readonly fall?: number;
  /** The middle of the spray and its width, in radians. Without them it goes all round. */
  readonly angle?: number;
  readonly spread?: number;
  /** Tumbling scraps of paper, or round puffs and drops. */
  readonly shape?: 'scrap' | 'dot';
}

export function burst(stage: Stage, at: Vec2, style: Burst): void {
  const { colours, count = 10, reach = 1.5, size = 0.2, seconds = 0.5, fall = 0, shape = 'scrap' } = style;
  const { angle = 0, spread = TAU } = style;
  const length = Math.ceil(count * (stage.isStill ? STILL_SHARE_OF_PARTICLES : 1));
  const particles = Array.from({ length }, (_, i) => ({
    heading: angle + (Math.random() - 0.5) * spread,
    range: reach * lerp(0.3, 1, Math.random()),
    side: size * lerp(0.6, 1.3, Math.random()),
    spin: lerp(-12, 12, Math.random()),
    colour: colours[i % colours.length],
  }));
  addEffect(stage, seconds, ({ ctx }, share) => {
    for (const { heading, range, side, spin, colour } of particles) {
      const x = at.x + Math.cos(heading) * range * easeOut(share);
      const y = at.y + Math.sin(heading) * range * easeOut(share) + fall * share * share;
      const radius = side * 0.7 * (1 - share ** 3);
      ctx.fillStyle = colour;
      ctx.beginPath();
      if (shape === 'dot') ctx.arc(x, y, radius, 0, TAU);
      else {
        for (const corner of [0, 1.1, Math.PI, Math.PI + 1.1]) {
          const turn = heading + spin * share + corner;
          ctx.lineTo(x + Math.cos(turn) * radius, y + Math.sin(turn) * radius);
        }
      }
      ctx.fill();
    }
  });
}

/** A shock wave. */
export function ring(stage: Stage, at: Vec2, radius: number, colour: string, seconds = 0.35): void {
  addEffect(stage, seconds, ({ ctx }, share) => {
    ctx.globalAlpha = 1 - share;
    ctx.strokeStyle = colour;
    ctx.lineWidth = Math.min(0.4, radius * 0.2) * (1 - share) + 0.02;
    ctx.beginPath();
    ctx.arc(at.x, at.y, radius * lerp(0.25, 1, easeOut(share)), 0, TAU);
    ctx.stroke();
  });
}

export function flash(stage: Stage, at: Vec2, radius: number, colour: string = COLOURS.paper): void {
  const peak = stage.isStill ? 0.35 : 0.9;
  addEffect(stage, 0.22, (_, share) => drawGlow(stage, at, radius, colour, peak * (1 - share)));
}

export function flashScreen(stage: Stage, colour: string, alpha = 0.25): void {
  if (stage.isStill) return;
  addEffect(stage, 0.25, ({ ctx }, share) => {
    inScreen(stage);
    ctx.globalAlpha = alpha * (1 - share);
    ctx.fillStyle = colour;
    ctx.fillRect(0, 0, stage.width, stage.height);
  });
}

/** `size` is in CSS pixels. */
export function floatText(
  stage: Stage,
  at: Vec2,
  text: string,
  colour: string = COLOURS.paper,
  size = 22,
): void {
  addEffect(stage, 1.3, (_, share) => {
    const lift = stage.isStill ? 0 : easeOut(share) * size * 1.2;
    drawLabel(stage, text, at, { colour, size, lift, alpha: Math.min(1, (1 - share) * 4) });
  });
}

export function drawEffects(stage: Stage): void {
  stage.effects = stage.effects.filter(({ bornAt, seconds }) => stage.seconds - bornAt < seconds);
  inWorld(stage);
  for (const { bornAt, seconds, draw } of stage.effects) {
    stage.ctx.save();
    draw(stage, (stage.seconds - bornAt) / seconds);
    stage.ctx.restore();
  }
}
