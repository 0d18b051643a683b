// The sunset, dimmed behind the play. While the camera stands still it is painted once, and then only copied.
import type { World } from '../../../shared/world/world.ts';
import { drawBackdrop } from '../kit/backdrop.ts';
import { createSheet, type Stage } from '../kit/stage.ts';

const VEIL = 'rgba(16, 18, 48, 0.5)';
/** The veil ends behind the wall, so that a shake never shows its edge. */
const INSET_TILES = 0.5;

export interface Sky {
  framing?: string;
  copy?: HTMLCanvasElement;
}

export function drawSky(stage: Stage, sky: Sky, world: World): void {
  const { ctx, camera, insets } = stage;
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
  const isSteady = framing === sky.framing;
  Object.assign(sky, { framing, copy: isSteady ? sky.copy : undefined });
  if (sky.copy) {
    ctx.save();
    ctx.resetTransform();
    ctx.drawImage(sky.copy, 0, 0);
    ctx.restore();
    return;
  }
  drawBackdrop(stage);
  ctx.fillStyle = VEIL;
  ctx.fillRect(INSET_TILES, INSET_TILES, world.width - 2 * INSET_TILES, world.height - 2 * INSET_TILES);
  if (!isSteady) return;
  const sheet = createSheet(width, height);
  sheet.drawImage(ctx.canvas, 0, 0);
  sky.copy = sheet.canvas;
}
