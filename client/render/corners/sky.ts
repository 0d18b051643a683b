// The sunset, dimmed behind the play. While the camera stands still it is painted once, and then only copied.
import type { World } from '../../../shared/world/world.ts';
import { drawBackdrop } from '../kit/backdrop.ts';
import { createOffscreen, type Viewport } from '../kit/stage.ts';

const DIMMING = 'rgba(16, 18, 48, 0.5)';
/** The veil ends behind the wall, so that a shake never shows its edge. */
const INSET_TILES = 0.5;

export interface BackdropCache {
  framing?: string;
  copy?: HTMLCanvasElement;
}

export function drawDimmedBackdrop(viewport: Viewport, backdrop: BackdropCache, world: World): void {
  const { ctx, camera, insets } = viewport;
  const { width, height } = ctx.canvas;
  const framing = [
    width,
    height,
    camera.centre.x,
    camera.centre.y,
    camera.scale,
    insets.top,
    insets.bottom,
  ].join();
  const isSteady = framing === backdrop.framing;
  Object.assign(backdrop, { framing, copy: isSteady ? backdrop.copy : undefined });
  if (backdrop.copy) {
    ctx.save();
    ctx.resetTransform();
    ctx.drawImage(backdrop.copy, 0, 0);
    ctx.restore();
    return;
  }
  drawBackdrop(viewport);
  ctx.fillStyle = DIMMING;
  ctx.fillRect(INSET_TILES, INSET_TILES, world.width - 2 * INSET_TILES, world.height - 2 * INSET_TILES);
  if (!isSteady) return;
  const offscreen = createOffscreen(width, height);
  offscreen.drawImage(ctx.canvas, 0, 0);
  backdrop.copy = offscreen.canvas;
}
