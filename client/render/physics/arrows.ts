// Arrows in flight and stuck in things, the dots that preview a shot, and the sounds of archery.
import { positionOf, velocityOf } from '../../../shared/engine/math/fixed.ts';
import { clamp, TAU } from '../../../shared/engine/math/scalar.ts';
import {
  add,
  addScaled,
  angleOf,
  fromAngle,
  length,
  normalize,
  rotate,
  scale,
  type Vec2,
  vec,
} from '../../../shared/engine/math/vec2.ts';
import { all, find } from '../../../shared/engine/world/entities.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import { BUMP } from '../../../shared/physics/bodies/contacts.ts';
import { LANTERN } from '../../../shared/physics/bodies/lantern.ts';
import { ARROW, type Arrow, ArrowState, archerOf } from '../../../shared/physics/gnomes/arrow.ts';
import { SHOT } from '../../../shared/physics/gnomes/bow.ts';
import { poseInLantern } from '../../../shared/physics/gnomes/stuck-arrows.ts';
import type { Sound } from '../../audio/sound.ts';
import { saw, sine, triangle } from '../../audio/waveforms.ts';
import { type Frame, poseOf } from '../frame.ts';
import { COLOURS, identityOf } from '../palette.ts';
import { fillEllipse, fillPath, fillPolygon, stroke } from '../shapes.ts';
import { drawGlow } from '../sprite.ts';
import type { Viewport } from '../viewport.ts';
import { pointOnPose } from './bodies.ts';

export const ARROW_TILES = 1.6;
const STREAK_SECONDS = 0.09;
const HEAD = 'M.08 0L-.34 -.17L-.26 0L-.34 .17Z';
const FEATHERS = 'M-1.1 0L-1.32 -.21H-1.7L-1.52 0L-1.7 .21H-1.32Z';

interface ArrowStyle {
  readonly colour: string;
  readonly isBurning?: boolean;
  /** Below 1 when the arrow is foreshortened, as in a lantern that has turned. */
  readonly length?: number;
}

function drawArrowFlame(viewport: Viewport, at: Vec2, size: number): void {
  const { ctx, seconds } = viewport;
  const tip = vec(0.5 * Math.sin(seconds * 19), -2.3 - 0.4 * Math.sin(seconds * 27));
  const fillTongue = (colour: string, radius: number): void => {
    ctx.fillStyle = colour;
    ctx.beginPath();
    ctx.arc(at.x, at.y, radius, -0.3, Math.PI + 0.3);
    ctx.lineTo(at.x + tip.x * radius, at.y + tip.y * radius);
    ctx.fill();
  };
  drawGlow(viewport, at, 4 * size, COLOURS.ember, 0.7);
  fillTongue(COLOURS.ember, size);
  fillTongue(COLOURS.gold, 0.6 * size);
}

export function drawArrow(viewport: Viewport, tip: Vec2, angle: number, style: ArrowStyle): void {
  const { ctx } = viewport;
  ctx.save();
  ctx.translate(tip.x, tip.y);
  ctx.rotate(angle);
  ctx.scale(style.length ?? 1, 1);
  ctx.fillStyle = COLOURS.paper;
  ctx.fillRect(-ARROW_TILES, -0.045, ARROW_TILES - 0.2, 0.09);
  ctx.fill(new Path2D(HEAD));
  fillPath(ctx, style.colour, FEATHERS);
  ctx.restore();
  if (style.isBurning) drawArrowFlame(viewport, tip, 0.3);
}

function drawStreak({ ctx }: Viewport, tip: Vec2, velocity: Vec2, seconds: number, colour: string): void {
  const side = scale(rotate(normalize(velocity), TAU / 4), 0.14);
  ctx.globalAlpha = 0.4;
  fillPolygon(ctx, colour, [side, scale(velocity, -seconds), scale(side, -1)], tip);
  ctx.globalAlpha = 1;
}

/** Draws a stuck arrow whose tip and heading are in the canvas's current space. It quivers at first. */
export function drawStuck(viewport: Viewport, frame: Frame, arrow: Arrow, tip: Vec2, heading: Vec2): void {
  const age = Math.max(0, frame.tick - arrow.since) * TICK_SECONDS;
  const quiver = viewport.reducesMotion ? 0 : 0.25 * Math.exp(-age * 6) * Math.sin(age * 55);
  const angle = angleOf(heading) + quiver;
  const { colour } = identityOf(frame.world, archerOf(arrow));
  drawArrow(viewport, addScaled(tip, fromAngle(angle), 0.3), angle, { colour, length: length(heading) });
}

/** A stuck arrow stores its tip as its position and its heading as its velocity, in its host's space. */
function drawInHost(viewport: Viewport, frame: Frame, arrow: Arrow): void {
  const [tip, heading] = [positionOf(arrow), velocityOf(arrow)];
  if (arrow.state === ArrowState.InGround) drawStuck(viewport, frame, arrow, tip, heading);
  if (arrow.state === ArrowState.InBody) {
    const pose = poseOf(frame, BODY, arrow.host);
    if (pose) drawStuck(viewport, frame, arrow, pointOnPose(pose, tip), rotate(heading, pose.angle ?? 0));
  }
  if (arrow.state === ArrowState.InLantern) {
    const [lantern, pose] = [find(frame.world, LANTERN, arrow.host), poseOf(frame, LANTERN, arrow.host)];
    const turned = lantern && poseInLantern(lantern, arrow);
    if (turned && pose) drawStuck(viewport, frame, arrow, add(pose, turned.tip), turned.heading);
  }
}

/** Draw these before what they are stuck in, which then hides their heads. A gnome draws its own. */
export function drawStuckArrows(viewport: Viewport, frame: Frame, lifeTicks: number): void {
  for (const arrow of all(frame.world, ARROW)) {
    viewport.ctx.globalAlpha = clamp((arrow.since + lifeTicks - frame.tick) * TICK_SECONDS, 0, 1);
    drawInHost(viewport, frame, arrow);
  }
  viewport.ctx.globalAlpha = 1;
}

export function drawFlyingArrows(viewport: Viewport, frame: Frame): void {
  for (const arrow of all(frame.world, ARROW)) {
    const pose = arrow.state <= ArrowState.Loose && poseOf(frame, ARROW, arrow.id);
    if (!pose) continue;
    const { colour } = identityOf(frame.world, archerOf(arrow));
    const streak = Math.min(STREAK_SECONDS, Math.max(0, frame.tick - arrow.since) * TICK_SECONDS);
    drawStreak(viewport, pose, velocityOf(arrow), streak, arrow.burning ? COLOURS.gold : colour);
    drawArrow(viewport, pose, pose.angle ?? 0, { colour, isBurning: arrow.burning === 1 });
  }
}

/** The dots along the start of a shot. They turn gold at full draw. */
export function drawTrajectory({ ctx }: Viewport, dots: readonly Vec2[], draw: number): void {
  for (const [index, dot] of dots.entries()) {
    fillEllipse(ctx, draw > 0.99 ? COLOURS.gold : COLOURS.paper, dot, 0.27 - 0.025 * index);
    stroke(ctx, COLOURS.ink, 0.07);
  }
}

export const CREAK = saw(0.2, 110, {
  attack: 0.1,
  sustain: 0.25,
  release: 0.1,
  slide: 0.4,
  tremolo: 0.5,
  repeatTime: 0.03,
  filter: -900,
});
export const THUNK = triangle(0.35, 170, { release: 0.07, slide: -8, noise: 1 });
export const YELP = triangle(0.7, 520, { sustain: 0.04, release: 0.22, slide: -6, modulation: 12 });

export const ARROW_SOUNDS: Readonly<Record<string, Sound>> = {
  [SHOT.name]: triangle(0.45, 240, { release: 0.16, slide: -3, noise: 0.6, modulation: 30 }),
  [BUMP.name]: sine(0.3, 130, { release: 0.1, slide: -2 }),
};
