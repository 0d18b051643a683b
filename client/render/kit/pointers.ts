import { clamp } from '../../../shared/math/scalar.ts';
import type { Vec2 } from '../../../shared/math/vec2.ts';
import { isScaleOverridden, visibleArea } from './camera.ts';
import type { Viewport } from './stage.ts';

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
