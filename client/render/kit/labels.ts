// Text at a place in the world. Its size is in CSS pixels, so it reads the same at any zoom.
import { clamp } from '../../../shared/math/scalar.ts';
import { add, type Vec2 } from '../../../shared/math/vec2.ts';
import { type Frame, nameOf } from '../frame.ts';
import { isHeld, toScreen } from './camera.ts';
import { identityOf } from './identity.ts';
import { COLOURS, FONT } from './palette.ts';
import { inScreen, type Stage } from './stage.ts';

export interface LabelStyle {
  readonly colour?: string;
  readonly size?: number;
  /** CSS pixels above the place. */
  readonly lift?: number;
  readonly alpha?: number;
}

export function drawLabel(stage: Stage, text: string, at: Vec2, style: LabelStyle = {}): void {
  if (isHeld(stage)) return;
  const { colour = COLOURS.paper, size = 14, lift = 0, alpha = 1 } = style;
  const { ctx } = stage;
  const { x, y } = add(toScreen(stage, at), stage.camera.jolt);
  if (x < -size || x > stage.width + size) return;
  ctx.save();
  inScreen(stage);
  ctx.globalAlpha = alpha;
  ctx.font = `600 ${size}px ${FONT}`;
  ctx.textAlign = 'center';
  ctx.textBaseline = 'middle';
  ctx.lineJoin = 'round';
  ctx.lineWidth = size / 4;
  ctx.strokeStyle = COLOURS.ink;
  ctx.fillStyle = colour;
  const half = ctx.measureText(text).width / 2 + 4;
  const inside = clamp(x, half, stage.width - half);
  ctx.strokeText(text, inside, y - lift);
  ctx.fillText(text, inside, y - lift);
  ctx.restore();
}

/** A seat's name, `liftTiles` above a place on the screen. The player's own says "You". */
export function drawNameTag(stage: Stage, frame: Frame, seat: number, at: Vec2, liftTiles = 0): void {
  const isOwn = seat === frame.seat;
  const size = clamp(Math.round(stage.camera.scale * 0.45), 11, 14) + (isOwn ? 2 : 0);
  drawLabel(stage, isOwn ? 'You' : nameOf(frame, seat), at, {
    colour: isOwn ? COLOURS.paper : identityOf(frame.confirmed, seat).colour,
    size,
    lift: liftTiles * stage.camera.scale + size * 0.7,
    alpha: isOwn ? 1 : 0.85,
  });
}
