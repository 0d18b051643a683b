// What the wind carries: smoke, steam, embers, streaks of air, and at last the rain.
import { lerp, modulo, TAU } from '../../../shared/engine/math/scalar.ts';
import { length, type Rect, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { easeOut } from '../../render/effects.ts';
import { fillRect } from '../../render/shapes.ts';
import { ambientSeconds, type Viewport } from '../../render/viewport.ts';
import { noiseAt, pickBy } from './cells.ts';
import type { DrawnFire } from './fire.ts';

const PUFFS_PER_FLAME_PER_SECOND = 0.2;
const MAX_PUFFS_PER_SECOND = 14;
const EMBERS_PER_FLAME_PER_SECOND = 0.8;
const MAX_EMBERS_PER_SECOND = 110;
const MAX_PUFFS = 110;
const SMOKE_TILES_PER_S = 4;
const EMBER_TILES_PER_S = 7;
const STREAKS = 9;
const STREAK_SECONDS = 2.4;
const RAINDROPS = 220;

interface Particle extends Vec2 {
  readonly bornAt: number;
  readonly seconds: number;
  readonly noise: number;
  /** The wind when it was born. */
  readonly wind: Vec2;
}

interface Puff extends Particle {
  readonly colour: string;
  readonly radius: number;
}

export interface FireParticles {
  puffs: Puff[];
  embers: Particle[];
}

const SMOKES = ['#453c5c', '#655a7c', '#8a7c98'];
const STEAM = '#eaf3ff';

function particleAt(viewport: Viewport, at: Vec2, seconds: number, wind: Vec2): Particle {
  const lifeSeconds = seconds * lerp(0.6, 1.2, Math.random());
  return { ...at, bornAt: viewport.seconds, seconds: lifeSeconds, noise: Math.random(), wind };
}

export function emitParticles(
  viewport: Viewport,
  particles: FireParticles,
  fire: DrawnFire,
  wind: Vec2,
): void {
  const { tongues, quenched } = fire;
  const isAlive = ({ bornAt, seconds }: Particle): boolean => viewport.seconds - bornAt < seconds;
  particles.puffs = particles.puffs.filter(isAlive).slice(-MAX_PUFFS);
  particles.embers = particles.embers.filter(isAlive);
  if (viewport.reducesMotion) return;
  const share = viewport.pane?.share ?? 1;
  const due = (perFlame: number, most: number): number =>
    Math.floor(Math.min(most * share, tongues.length * perFlame) * viewport.deltaSeconds + Math.random());
  const flameTip = (): Vec2 => {
    const { x, y, height } = pickBy(Math.random(), tongues);
    return { x, y: y - height * 0.8 };
  };
  for (let i = due(PUFFS_PER_FLAME_PER_SECOND, MAX_PUFFS_PER_SECOND); i > 0; i--) {
    const particle = particleAt(viewport, flameTip(), 4.5, wind);
    particles.puffs.push({ ...particle, colour: pickBy(Math.random(), SMOKES), radius: 2 });
  }
  for (let i = due(EMBERS_PER_FLAME_PER_SECOND, MAX_EMBERS_PER_SECOND); i > 0; i--) {
    particles.embers.push(particleAt(viewport, flameTip(), 1.6, wind));
  }
  for (const { x, y } of quenched.filter((_, i) => i % 2 === 0)) {
    const particle = particleAt(viewport, { x: x + 0.5, y }, 1.3, wind);
    particles.puffs.push({ ...particle, colour: STEAM, radius: 0.8 });
  }
}

export function drawSmoke({ ctx, seconds: now }: Viewport, { puffs }: FireParticles): void {
  for (const { x, y, bornAt, seconds, noise, wind, colour, radius } of puffs) {
    const age = now - bornAt;
    const fraction = age / seconds;
    const size = radius * (0.7 + 0.5 * noise) * lerp(0.15, 1, easeOut(fraction));
    const across = x + wind.x * SMOKE_TILES_PER_S * age + 0.3 * Math.sin(age * 1.5 + noise * 20);
    const down = y + wind.y * SMOKE_TILES_PER_S * age - 1.5 * age;
    ctx.globalAlpha = 0.62 * Math.min(1, fraction * 8) * (1 - fraction);
    ctx.fillStyle = colour;
    ctx.beginPath();
    for (let lobe = 0; lobe < 3; lobe++) {
      const turn = noise * TAU + age * 0.4 + (lobe * TAU) / 3;
      const [lobeX, lobeY] = [across + Math.cos(turn) * size * 0.55, down + Math.sin(turn) * size * 0.4];
      ctx.moveTo(lobeX, lobeY);
      ctx.arc(lobeX, lobeY, size * (0.8 - 0.12 * lobe), 0, TAU);
    }
    ctx.fill();
  }
  ctx.globalAlpha = 1;
}

export function drawEmbers({ ctx, seconds: now }: Viewport, { embers }: FireParticles): void {
  ctx.lineCap = 'round';
  for (const { x, y, bornAt, seconds, noise, wind } of embers) {
    const fraction = (now - bornAt) / seconds;
    ctx.strokeStyle = fraction < 0.35 ? '#fff0b0' : fraction < 0.7 ? '#ffb347' : '#f0602f';
    ctx.lineWidth = (0.07 + 0.07 * noise) * (1 - fraction * fraction);
    ctx.beginPath();
    for (const age of [now - bornAt, Math.max(0, now - bornAt - 0.05)]) {
      const flown = EMBER_TILES_PER_S * (0.6 + 0.6 * noise) * age;
      const swirl = age * 5 + noise * 50;
      ctx.lineTo(
        x + wind.x * flown + 0.35 * age * Math.sin(swirl),
        y + wind.y * flown - 2.4 * age + 0.5 * age * age + 0.25 * age * Math.cos(swirl),
      );
    }
    ctx.stroke();
  }
}

/** Faint lines that slide downwind, so that the wind can be read without looking away. */
export function drawStreaks(viewport: Viewport, visible: Rect, wind: Vec2): void {
  if (viewport.reducesMotion) return;
  const { ctx } = viewport;
  ctx.lineCap = 'round';
  ctx.lineWidth = 0.06;
  ctx.strokeStyle = '#fff3dc';
  for (let streak = 0; streak < STREAKS; streak++) {
    const time = viewport.seconds / STREAK_SECONDS + streak / STREAKS;
    const fraction = time % 1;
    // A streak wraps round the visible area, so that it keeps its place in the world while the camera moves.
    const x = visible.x + modulo(44 * noiseAt(streak, Math.floor(time)) - visible.x, 44);
    const y = visible.y + modulo(44 * noiseAt(streak, Math.floor(time), 1) - visible.y, 44);
    ctx.globalAlpha = 0.4 * length(wind) * Math.sin(fraction * Math.PI);
    ctx.beginPath();
    for (let point = 0; point <= 8; point++) {
      const along = fraction * 12 + point * 0.5;
      const aside = 0.3 * Math.sin(along * 0.9 + streak);
      ctx.lineTo(x + wind.x * along - wind.y * aside, y + wind.y * along + wind.x * aside);
    }
    ctx.stroke();
  }
  ctx.globalAlpha = 1;
}

export function drawRain(viewport: Viewport, visible: Rect, wind: Vec2, strength: number): void {
  if (strength <= 0) return;
  const { ctx } = viewport;
  const seconds = ambientSeconds(viewport);
  fillRect(ctx, `rgba(30, 50, 110, ${0.3 * strength})`, visible);
  ctx.strokeStyle = 'rgba(200, 228, 255, 0.55)';
  ctx.lineWidth = 0.05;
  for (let drop = 0; drop < RAINDROPS * strength * (viewport.pane?.share ?? 1); drop++) {
    const x = visible.x + modulo(90 * noiseAt(drop, 1) + 4 * seconds - visible.x, visible.width);
    const y = visible.y + modulo(seconds * 22 + 90 * noiseAt(drop, 0) - visible.y, visible.height);
    ctx.beginPath();
    ctx.moveTo(x, y);
    ctx.lineTo(x + 0.15 + 0.1 * wind.x, y + 0.8);
    ctx.stroke();
  }
}
