// Turns frames into pictures and sounds. It knows nothing of where the frames come from.
import { playSound } from '../audio/sound.ts';
import type { Frame, FrameSource } from './frame.ts';
import { drawBackdrop } from './kit/backdrop.ts';
import { drawEffects } from './kit/effects.ts';
import { beginPicture, resetStage, type Stage } from './kit/stage.ts';
import { viewIfLoaded } from './load-view.ts';
import type { Scene, View } from './view.ts';

export interface Showing {
  readonly view: View;
  readonly scene: Scene;
  frame: Frame;
}

export interface Projector {
  readonly stage: Stage;
  readonly source: FrameSource;
  showing: Showing | null;
  /** The size at which the bare backdrop is on the canvas. A lobby then costs no drawing at all. */
  idleSize?: string;
}

function sceneFor(projector: Projector, frame: Frame | null): Showing | null {
  const view = frame && viewIfLoaded(frame.world.setup.mode);
  if (!frame || !view) return null;
  const { showing, stage } = projector;
  if (showing?.frame.match === frame.match) return Object.assign(showing, { frame });
  resetStage(stage);
  return { view, scene: view.createScene(stage), frame };
}

export function project(projector: Projector, nowMs: number): void {
  const { stage } = projector;
  beginPicture(stage, nowMs);
  projector.showing = sceneFor(projector, projector.source(nowMs));
  const idleSize = projector.showing ? undefined : `${stage.ctx.canvas.width} ${stage.ctx.canvas.height}`;
  if (idleSize && idleSize !== projector.idleSize) drawBackdrop(stage);
  projector.idleSize = idleSize;
  if (!projector.showing) return;
  const { view, scene, frame } = projector.showing;
  scene.draw(frame);
  drawEffects(stage);
  scene.drawOver?.(frame);
  for (const event of frame.events) {
    if (Object.hasOwn(view.sounds, event.name)) playSound(stage, view.sounds[event.name], { at: event });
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
