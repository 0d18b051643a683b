// Turns a frame into a picture and sounds, by its mode's view. It does not know where frames come from.
import { drawBackdrop } from './backdrop.ts';
import { drawEffects } from './effects.ts';
import { type Frame, playerFrame, type ScreenPlayer, screenPlayers, viewFrame } from './frame.ts';
import { playSound } from './spatial-audio.ts';
import { createSplitScreen, drawSplitScreen, type Pane, type SplitScreen } from './split-screen.ts';
import type { Scene, View } from './view.ts';
import { beginFrame, resetViewport, type Viewport } from './viewport.ts';

export type { Pane };

export interface ActiveScene {
  readonly view: View;
  /** It draws the whole canvas, unless the screen is split. */
  readonly scene: Scene;
  readonly split?: SplitScreen;
  frame: Frame;
}

export interface Renderer {
  readonly viewport: Viewport;
  /** What was drawn last. It is absent while there is no match. */
  active?: ActiveScene;
  /** The canvas's size when the bare backdrop was drawn. A lobby draws nothing until that changes. */
  idleSize?: string;
}

/** It is the whole canvas, unless the screen is split. A player who has not been drawn yet has no pane there. */
export function paneOf({ viewport, active }: Renderer, player: ScreenPlayer): Pane | undefined {
  if (!active) return undefined;
  const { scene, split, frame } = active;
  const pane = split ? split.panes.find((each) => each.frame.seat === player.seat) : { viewport, scene };
  return pane && { ...pane, frame: playerFrame(frame, player) };
}

function drawPane({ viewport, scene, frame }: Pane, { sounds = {} }: View): void {
  scene.draw(frame);
  drawEffects(viewport);
  scene.drawOver?.(frame);
  for (const event of frame.events)
    if (Object.hasOwn(sounds, event.name)) playSound(viewport, sounds[event.name], { at: event });
}

/** Without a frame, or while its view is still loading, it draws the bare backdrop. */
export function render(renderer: Renderer, frame: Frame | null, view: View | undefined, nowMs: number): void {
  const { viewport } = renderer;
  beginFrame(viewport, nowMs);
  if (!frame || !view) {
    const size = `${viewport.ctx.canvas.width} ${viewport.ctx.canvas.height}`;
    if (size !== renderer.idleSize) drawBackdrop(viewport);
    renderer.idleSize = size;
    renderer.active = undefined;
    return;
  }
  const splits = screenPlayers(frame).length > 1 && !!view.splitsScreen?.(frame.world, viewport);
  // A scene that has not been drawn has missed changes, so none is kept from before the screen was split or joined.
  if (!renderer.active || renderer.active.frame.match !== frame.match || splits !== !!renderer.active.split) {
    resetViewport(viewport);
    const split = splits ? createSplitScreen() : undefined;
    renderer.active = { view, scene: view.createScene(viewport), split, frame };
    renderer.idleSize = undefined;
  }
  const { scene, split } = renderer.active;
  renderer.active.frame = frame;
  if (split) drawSplitScreen(split, viewport, view, frame, (pane) => drawPane(pane, view));
  else drawPane({ viewport, scene, frame: viewFrame(frame) }, view);
}

/** Calls `run` before each repaint of the page, until the signal aborts. */
export function everyFrame(run: (nowMs: number) => void, signal?: AbortSignal): void {
  let handle = requestAnimationFrame(function next(nowMs: number): void {
    handle = requestAnimationFrame(next);
    run(nowMs);
  });
  signal?.addEventListener('abort', () => cancelAnimationFrame(handle));
}
