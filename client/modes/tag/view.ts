import { all } from '../../../shared/engine/world/entities.ts';
import { RADIUS_TILES, RULES, RUNNER, TAGGED } from '../../../shared/modes/tag/rules.ts';
import { MOVE } from '../../input/devices.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { fitCamera } from '../../render/camera.ts';
import { ring } from '../../render/effects.ts';
import { type Frame, poseOf } from '../../render/frame.ts';
import { drawNameTag } from '../../render/labels.ts';
import { COLOURS, drawEmblem, seatIdentity } from '../../render/palette.ts';
import { drawGlow } from '../../render/sprite.ts';
import type { View } from '../../render/view.ts';
import type { Viewport } from '../../render/viewport.ts';

function draw(viewport: Viewport, frame: Frame): void {
  const { width, height } = frame.world;
  fitCamera(viewport, { x: -1, y: -1, width: width + 2, height: height + 2 });
  drawBackdrop(viewport);
  viewport.ctx.fillStyle = COLOURS.ink;
  viewport.ctx.fillRect(0, 0, width, height);
  for (const event of frame.events) if (event.name === TAGGED.name) ring(viewport, event, 2, COLOURS.ember);
  for (const { id, isIt } of all(frame.world, RUNNER)) {
    const at = poseOf(frame, RUNNER, id);
    if (!at) continue;
    if (isIt) drawGlow(viewport, at, 2, COLOURS.ember);
    drawEmblem(viewport, seatIdentity(id), at, 2 * RADIUS_TILES, seatIdentity(id).colour);
    drawNameTag(viewport, frame, id, at, RADIUS_TILES);
  }
}

export const VIEW: View = {
  rules: RULES,
  controls: () => [{ button: MOVE, label: 'Run', hint: 'Keep away from whoever glows' }],
  createScene: (viewport) => ({ draw: (frame) => draw(viewport, frame) }),
};
