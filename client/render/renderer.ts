// Turns frames into pictures and sounds. It knows nothing of where the frames come from.

import { viewIfLoaded } from '../modes/index.ts';
import { drawBackdrop } from './backdrop.ts';
import { drawEffects } from './effects.ts';
import type { Frame, NextFrame } from './frame.ts';
import { playSound } from './spatial-audio.ts';
import type { Scene, View } from './view.ts';
import { beginFrame, resetViewport, type Viewport } from './viewport.ts';

export interface ActiveScene {
  readonly view: View;
  readonly scene: Scene;
  frame: Frame;
}

export interface Renderer {
  readonly viewport: Viewport;
  readonly source: NextFrame;
  active: ActiveScene | null;
  /** The size at which the bare backdrop is on the canvas. A lobby then costs no drawing at all. */
  idleSize?: string;
}

function sceneFor(renderer: Renderer, frame: Frame | null): ActiveScene | null {
  const view = frame && viewIfLoaded(frame.world.setup.mode);
  if (!frame || !view) return null;
  const { active, viewport } = renderer;
  if (active?.frame.match === frame.match) return Object.assign(active, { frame });
  resetViewport(viewport);
  return { view, scene: view.createScene(viewport), frame };
}

export function renderFrame(renderer: Renderer, nowMs: number): void {
  const { viewport } = renderer;
  beginFrame(viewport, nowMs);
  renderer.active = sceneFor(renderer, renderer.source(nowMs));
  const idleSize = renderer.active ? undefined : `${viewport.ctx.canvas.width} ${viewport.ctx.canvas.height}`;
  if (idleSize && idleSize !== renderer.idleSize) drawBackdrop(viewport);
  renderer.idleSize = idleSize;
  if (!renderer.active) return;
  const { view, scene, frame } = renderer.active;
  scene.draw(frame);
  drawEffects(viewport);
  scene.drawOver?.(frame);
  for (const event of frame.events) {
    if (Object.hasOwn(view.sounds, event.name)) playSound(viewport, view.sounds[event.name], { at: event });
  }
}

/** Returns a function that stops it. */
export function everyFrame(run: (nowMs: number) => void): () => void {
  let handle = requestAnimationFrame(function next(nowMs: number): void {
    handle = requestAnimationFrame(next);
    run(nowMs);
  });
  return () => cancelAnimationFrame(handle);
}
