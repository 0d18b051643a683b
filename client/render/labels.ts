// Text at a place in the world. Its size is in CSS pixels, so it reads the same at any zoom.
import { clamp } from '../../shared/engine/math/scalar.ts';
import { add, type Vec2 } from '../../shared/engine/math/vec2.ts';
import { isScaleOverridden, toScreen, visibleArea } from './camera.ts';
import { type Frame, nameOf } from './frame.ts';
import { COLOURS, FONT, identityOf } from './palette.ts';
import { setScreenTransform, type Viewport } from './viewport.ts';

export interface LabelStyle {
  readonly colour?: string;
  readonly size?: number;
  /** CSS pixels above the place. */
  readonly lift?: number;
  readonly alpha?: number;
}

export function drawLabel(viewport: Viewport, text: string, at: Vec2, style: LabelStyle = {}): void {
  if (isScaleOverridden(viewport)) return;
  const { colour = COLOURS.paper, size = 14, lift = 0, alpha = 1 } = style;
  const { ctx } = viewport;
  const { x, y } = add(toScreen(viewport, at), viewport.camera.shakeOffset);
  if (x < -size || x > viewport.width + size) return;
  ctx.save();
  setScreenTransform(viewport);
  ctx.globalAlpha = alpha;
  ctx.font = `600 ${size}px ${FONT}`;
  ctx.textAlign = 'center';
  ctx.textBaseline = 'middle';
  ctx.lineJoin = 'round';
  ctx.lineWidth = size / 4;
  ctx.strokeStyle = COLOURS.ink;
  ctx.fillStyle = colour;
  const half = ctx.measureText(text).width / 2 + 4;
  const inside = clamp(x, half, viewport.width - half);
  ctx.strokeText(text, inside, y - lift);
  ctx.fillText(text, inside, y - lift);
  ctx.restore();
}

/** A seat's name, `liftTiles` above a place on the screen. The player's own says "You". */
export function drawNameTag(viewport: Viewport, frame: Frame, seat: number, at: Vec2, liftTiles = 0): void {
  const isOwn = seat === frame.seat;
  const size = clamp(Math.round(viewport.camera.scale * 0.45), 11, 14) + (isOwn ? 2 : 0);
  drawLabel(viewport, isOwn ? 'You' : nameOf(frame, seat), at, {
    colour: isOwn ? COLOURS.paper : identityOf(frame.confirmed, seat).colour,
    size,
    lift: liftTiles * viewport.camera.scale + size * 0.7,
    alpha: isOwn ? 1 : 0.85,
  });
}

/** A pointer at the edge of the picture, toward something beyond it. */
export function drawOffscreenMarker(viewport: Viewport, at: Vec2, colour: string): void {
  if (isScaleOverridden(viewport)) return;
  const { ctx, camera, insets } = viewport;
  const area = visibleArea(viewport);
  if (at.x > area.x && at.x < area.x + area.width && at.y > area.y && at.y < area.y + area.height) return;
  const size = 8 / camera.scale;
  const x = clamp(at.x, area.x + 2 * size, area.x + area.width - 2 * size);
  const y = clamp(
    at.y,
    area.y + insets.top / camera.scale + size,
    area.y + area.height - insets.bottom / camera.scale - 2 * size,
  );
  const angle = Math.atan2(at.y - y, at.x - x);
  ctx.fillStyle = colour;
  ctx.beginPath();
  for (const turn of [0, 2.4, -2.4])
    ctx.lineTo(x + size * Math.cos(angle + turn), y + size * Math.sin(angle + turn));
  ctx.fill();
}
