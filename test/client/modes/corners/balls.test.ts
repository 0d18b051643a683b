import { expect, test } from 'vitest';
import { drawBalls } from '../../../../client/modes/corners/balls.ts';
import { setCamera } from '../../../../client/render/camera.ts';
import { worldFrame } from '../../../../client/render/frame.ts';
import { createViewport } from '../../../../client/render/viewport.ts';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import { findMode } from '../../../../shared/engine/mode/mode.ts';
import { MODES } from '../../../../shared/modes/index.ts';
import { fakeBrowser, fakeCanvas } from '../../../support/fake-canvas.ts';
import { worldOf } from '../../../support/worlds.ts';

test('a ball is named once, wherever it is about the edge of the screen', () => {
  fakeBrowser();
  const mode = findMode(MODES, 'corners');
  const world = worldOf(mode);
  const playTick = playBots(mode, world, () => 1);
  while (world.tables.ball.length === 0) playTick();
  world.tables.ball.length = 1;
  const [{ x, y }] = world.tables.ball;
  const viewport = Object.assign(createViewport(fakeCanvas()), { width: 200, height: 200 });
  for (let offset = 0; offset < 8; offset += 0.25) {
    setCamera(viewport, { x: x + offset, y }, 20);
    viewport.ctx.strokes = [];
    drawBalls(viewport, worldFrame(world, new Map(), {}), { trails: [] });
    expect(viewport.ctx.strokes.filter(([name]) => name === 'fillText')).toHaveLength(1);
  }
});
