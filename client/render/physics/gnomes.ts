// A gnome seen from the side, with its bow, its dust and its protective bubble.

import { positionOf, velocityOf } from '../../../shared/engine/math/fixed.ts';
import { clamp, TAU } from '../../../shared/engine/math/scalar.ts';
import { addScaled, angleOf, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all, find, SEAT } from '../../../shared/engine/world/entities.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import { ARROW, ArrowState } from '../../../shared/physics/gnomes/arrow.ts';
import { BOW_HAND } from '../../../shared/physics/gnomes/bow.ts';
import { GNOME_HALF_TILES, type Gnome, Stance } from '../../../shared/physics/gnomes/gnome.ts';
import { JUMPED, LANDED, RUN_TILES_PER_S } from '../../../shared/physics/gnomes/walking.ts';
import { sweepPoint } from '../../../shared/physics/terrain/collision.ts';
import bodySvg from '../../assets/gnome/body.svg?raw';
import nightcapSvg from '../../assets/gnome/nightcap.svg?raw';
import pointedHatSvg from '../../assets/gnome/pointed-hat.svg?raw';
import type { Sound } from '../../audio/sound.ts';
import { sine, triangle } from '../../audio/waveforms.ts';
import { type BurstStyle, burst, UPWARD, wobble } from '../effects.ts';
import type { Frame } from '../frame.ts';
import { drawOutfit, outfitOf } from '../outfits.ts';
import { COLOURS, identityOf } from '../palette.ts';
import { fillEllipse, stroke, strokePath } from '../shapes.ts';
import { defineSprite, drawSprite } from '../sprite.ts';
import type { Viewport } from '../viewport.ts';
import { ARROW_TILES, drawArrow, drawStuck } from './arrows.ts';

const BODY = defineSprite(bodySvg, 1.5);
/** A team is known by its hat as well as its colour. */
const HATS = [nightcapSvg, pointedHatSvg].map((svg) => defineSprite(svg, 1.5, vec(0.5, 0.88)));
const HAT_RIM = vec(0, -0.8);
const FEET = GNOME_HALF_TILES.y;
/** The distance from a gnome's centre to the top of its hat. */
export const GNOME_TOP_TILES = 2;
const BUBBLE_TILES = 1.55;
const STRIDES_PER_TILE = 0.36;
const TUMBLE_RADIANS_PER_TICK = TAU / 36;

interface DrawnBow {
  readonly aim: Vec2;
  /** From 0 to 1, or null while no arrow is on the string. */
  readonly draw: number | null;
  readonly isBurning?: boolean;
}

interface GnomeStyle {
  /** -1 or 1. */
  readonly facing: number;
  readonly bow?: DrawnBow;
}

function drawBow(viewport: Viewport, { aim, draw, isBurning }: DrawnBow, colour: string): void {
  const { ctx } = viewport;
  const pull = draw ?? 0;
  const [tipX, tipY, nockX] = [0.55 - 0.2 * pull, 0.78 - 0.1 * pull, 0.55 - pull];
  ctx.save();
  ctx.translate(BOW_HAND.x, BOW_HAND.y);
  ctx.rotate(angleOf(aim));
  ctx.lineCap = 'round';
  strokePath(ctx, COLOURS.paper, 0.04, `M${tipX} ${-tipY}L${nockX} 0L${tipX} ${tipY}`);
  strokePath(ctx, COLOURS.wood, 0.14, `M${tipX} ${-tipY}Q${1.8 - tipX} 0 ${tipX} ${tipY}`);
  fillEllipse(ctx, '#ffd0a8', vec(0.88, 0), 0.14);
  ctx.restore();
  if (draw === null && !isBurning) return;
  const angle = angleOf(aim);
  const tip = addScaled(BOW_HAND, vec(Math.cos(angle), Math.sin(angle)), nockX + ARROW_TILES);
  drawArrow(viewport, tip, angle, { colour, isBurning });
}

function drawBoots(viewport: Viewport, gnome: Gnome, at: Vec2, facing: number): void {
  const isStanding = gnome.stance === Stance.Standing;
  const effort = isStanding ? Math.min(1, Math.abs(velocityOf(gnome).x) / 3) : 1;
  for (const side of [-1, 1]) {
    // Steps follow the distance covered, so the feet never skate.
    const phase = isStanding ? at.x * facing * STRIDES_PER_TILE * TAU : 0.5;
    const x = 0.06 + side * (0.22 * (1 - effort) + 0.34 * effort * Math.cos(phase));
    const lift = effort * 0.2 * Math.max(0, -side * Math.sin(phase));
    fillEllipse(viewport.ctx, side < 0 ? '#3d2430' : '#5a3428', vec(x, FEET - 0.12 - lift), 0.25, 0.14);
  }
}

function drawEyes(viewport: Viewport, seat: number, isDazed: boolean): void {
  const isShut = isDazed || (!viewport.reducesMotion && (viewport.seconds + seat * 1.3) % 4 < 0.12);
  for (const x of [0.02, 0.26])
    fillEllipse(viewport.ctx, COLOURS.ink, vec(x, -0.6), isShut ? 0.08 : 0.05, isShut ? 0.025 : 0.07);
}

function stretchOf(viewport: Viewport, frame: Frame, gnome: Gnome): number {
  if (gnome.stance === Stance.Standing)
    return wobble(viewport, (frame.tick - gnome.stanceAt + 1) * TICK_SECONDS, 0.32);
  return viewport.reducesMotion ? 1 : 1 + Math.min(0.22, Math.abs(velocityOf(gnome).y) / 100);
}

/** On a slope a gnome's box rests on its uphill corner, so it is drawn this much lower to reach the ground. */
function gapBelow({ world }: Frame, gnome: Gnome, { x, y }: Vec2): number {
  const hit = gnome.stance === Stance.Standing && sweepPoint(world, vec(x, y), vec(x, y + FEET + 0.6));
  return hit ? Math.max(0, hit.point.y - y - FEET) * 0.75 : 0;
}

/** A gnome squashes on landing, stretches in flight, and tumbles while dazed, with any arrows stuck in it. */
export function drawGnome(viewport: Viewport, frame: Frame, gnome: Gnome, at: Vec2, style: GnomeStyle): void {
  const { ctx } = viewport;
  const { facing, bow } = style;
  const { colour } = identityOf(frame.world, gnome.id);
  const velocity = velocityOf(gnome);
  const dazeLeft = Math.max(0, gnome.dazedUntil - frame.tick);
  const lean = 0.13 * clamp(velocity.x / RUN_TILES_PER_S, -1, 1);
  const stretch = dazeLeft > 0 ? 1 : stretchOf(viewport, frame, gnome);
  const hat = HATS[(find(frame.world, SEAT, gnome.id)?.team ?? 1) % HATS.length];

  ctx.save();

  ctx.translate(at.x, at.y + gapBelow(frame, gnome, at));
  ctx.save();
  // The tumble ends upright, at the tick when the daze does.
  ctx.rotate(lean + (viewport.reducesMotion ? 0 : facing * dazeLeft * TUMBLE_RADIANS_PER_TICK));
  for (const arrow of all(frame.world, ARROW)) {
    if (arrow.state !== ArrowState.InGnome || arrow.host !== gnome.id) continue;
    drawStuck(viewport, frame, arrow, positionOf(arrow), velocityOf(arrow));
  }
  ctx.transform(facing / stretch, 0, 0, stretch, 0, FEET * (1 - stretch));
  drawBoots(viewport, gnome, at, facing);
  drawSprite(viewport, BODY, vec(0, -0.17), { tint: colour });
  drawEyes(viewport, gnome.id, dazeLeft > 0);
  const angle = -0.06 - 1.6 * lean * facing;
  drawSprite(viewport, hat, HAT_RIM, { tint: colour, angle });
  drawOutfit(viewport, outfitOf(frame, gnome.id), HAT_RIM, { scale: 0.94, angle });
  ctx.restore();
  if (bow && dazeLeft === 0) drawBow(viewport, bow, colour);
  ctx.restore();
}

export const GNOME_SOUNDS: Readonly<Record<string, Sound>> = {
  [JUMPED.name]: triangle(0.2, 280, { sustain: 0.02, release: 0.09, slide: 9 }),
  [LANDED.name]: sine(0.3, 90, { release: 0.07, noise: 2, filter: -500 }),
};

export const DUST: BurstStyle = { colours: ['rgba(255, 243, 220, 0.55)'], angle: UPWARD, shape: 'dot' };

export function raiseDust(viewport: Viewport, at: Vec2): void {
  burst(viewport, at, { ...DUST, count: 6, reach: 1, size: 0.25, seconds: 0.35, spread: 3.2 });
}

/** The bubble shows that nothing can hurt a gnome for now. */
export function drawBubble({ ctx }: Viewport, { x, y }: Vec2): void {
  fillEllipse(ctx, 'rgba(255, 243, 220, 0.1)', vec(x, y - 0.55), BUBBLE_TILES);
  stroke(ctx, 'rgba(255, 243, 220, 0.5)', 0.07);
}
