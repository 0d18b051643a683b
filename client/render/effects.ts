// Particles, flashes and floating text. Each is a function of its age, so it looks the same at any frame rate.
import { clamp, lerp, TAU } from '../../shared/engine/math/scalar.ts';
import { mix, type Vec2 } from '../../shared/engine/math/vec2.ts';
import { centreOf } from '../../shared/physics/grid/tiles.ts';
import { setWorldTransform } from './camera.ts';
import { drawLabel } from './labels.ts';
import { COLOURS } from './palette.ts';
import { strokeArc } from './shapes.ts';
import { drawGlow } from './sprite.ts';
import { type Effect, setScreenTransform, type Viewport } from './viewport.ts';

const MAX_EFFECTS = 160;
const REDUCED_PARTICLE_FRACTION = 0.25;
const SLIDE_SECONDS = 0.16;
/** The angle of a burst that sprays upward. */
export const UPWARD = -Math.PI / 2;

export const easeOut = (fraction: number): number => 1 - (1 - clamp(fraction, 0, 1)) ** 3;

/** A stretch for `drawSprite` that starts squashed by `amount` and wobbles to rest. */
export function wobble(viewport: Viewport, secondsSince: number, amount = 0.25): number {
  if (viewport.reducesMotion || !(secondsSince >= 0 && secondsSince < 0.5)) return 1;
  return 1 - amount * Math.exp(-secondsSince * 11) * Math.cos(secondsSince * 32);
}

/** The centre of a tile that began to slide from one cell to the next so many seconds ago. */
export function slidingCentre(from: Vec2, to: Vec2, secondsSince: number): Vec2 {
  return centreOf(mix(from, to, easeOut(secondsSince / SLIDE_SECONDS)));
}

/** Adds a custom effect. It draws in tiles, and the canvas state is restored after it. */
export function addEffect(viewport: Viewport, seconds: number, draw: Effect['draw']): void {
  if (viewport.effects.push({ bornAt: viewport.seconds, seconds, draw }) > MAX_EFFECTS)
    viewport.effects.shift();
}

/** Lengths are in tiles. */
export interface BurstStyle {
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

export function burst(viewport: Viewport, at: Vec2, style: BurstStyle): void {
  const { colours, count = 10, reach = 1.5, size = 0.2, seconds = 0.5, fall = 0, shape = 'scrap' } = style;
  const { angle = 0, spread = TAU } = style;
  const length = Math.ceil(count * (viewport.reducesMotion ? REDUCED_PARTICLE_FRACTION : 1));
  const particles = Array.from({ length }, (_, i) => ({
    heading: angle + (Math.random() - 0.5) * spread,
    range: reach * lerp(0.3, 1, Math.random()),
    side: size * lerp(0.6, 1.3, Math.random()),
    spin: lerp(-12, 12, Math.random()),
    colour: colours[i % colours.length],
  }));
  addEffect(viewport, seconds, ({ ctx }, fraction) => {
    for (const { heading, range, side, spin, colour } of particles) {
      const x = at.x + Math.cos(heading) * range * easeOut(fraction);
      const y = at.y + Math.sin(heading) * range * easeOut(fraction) + fall * fraction * fraction;
      const radius = side * 0.7 * (1 - fraction ** 3);
      ctx.fillStyle = colour;
      ctx.beginPath();
      if (shape === 'dot') ctx.arc(x, y, radius, 0, TAU);
      else {
        for (const corner of [0, 1.1, Math.PI, Math.PI + 1.1]) {
          const turn = heading + spin * fraction + corner;
          ctx.lineTo(x + Math.cos(turn) * radius, y + Math.sin(turn) * radius);
        }
      }
      ctx.fill();
    }
  });
}

/** A shock wave. */
export function ring(viewport: Viewport, at: Vec2, radius: number, colour: string, seconds = 0.35): void {
  addEffect(viewport, seconds, ({ ctx }, fraction) => {
    ctx.globalAlpha = 1 - fraction;
    const width = Math.min(0.4, radius * 0.2) * (1 - fraction) + 0.02;
    strokeArc(ctx, colour, width, at, radius * lerp(0.25, 1, easeOut(fraction)));
  });
}

export function flash(viewport: Viewport, at: Vec2, radius: number, colour: string = COLOURS.paper): void {
  const peak = viewport.reducesMotion ? 0.35 : 0.9;
  addEffect(viewport, 0.22, (_, fraction) => drawGlow(viewport, at, radius, colour, peak * (1 - fraction)));
}

export function flashScreen(viewport: Viewport, colour: string, alpha = 0.25): void {
  if (viewport.reducesMotion) return;
  addEffect(viewport, 0.25, ({ ctx }, fraction) => {
    setScreenTransform(viewport);
    ctx.globalAlpha = alpha * (1 - fraction);
    ctx.fillStyle = colour;
    ctx.fillRect(0, 0, viewport.width, viewport.height);
  });
}

/** `size` is in CSS pixels. */
export function floatText(viewport: Viewport, at: Vec2, text: string, colour: string, size = 22): void {
  addEffect(viewport, 1.3, (_, fraction) => {
    const lift = viewport.reducesMotion ? 0 : easeOut(fraction) * size * 1.2;
    drawLabel(viewport, text, at, { colour, size, lift, alpha: Math.min(1, (1 - fraction) * 4) });
  });
}

export function drawEffects(viewport: Viewport): void {
  viewport.effects = viewport.effects.filter(({ bornAt, seconds }) => viewport.seconds - bornAt < seconds);
  setWorldTransform(viewport);
  for (const { bornAt, seconds, draw } of viewport.effects) {
    viewport.ctx.save();
    draw(viewport, (viewport.seconds - bornAt) / seconds);
    viewport.ctx.restore();
  }
}
