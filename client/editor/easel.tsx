// The canvas on which the draft is shown and drawn.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameMap } from '../../shared/maps/map.ts';
import { vec } from '../../shared/math/vec2.ts';
import { beginFrame, createViewport, type Viewport } from '../render/kit/stage.ts';
import { viewIfLoaded } from '../render/load-view.ts';
import { everyFrame } from '../render/projector.ts';
import { registerPicture } from '../render/terrain.ts';
import {
  createPreview,
  drawPreview,
  type MapPreview,
  type PreviewCamera,
  updatePreview,
} from './likeness.ts';
import { currentMap, currentMode } from './model/desk.ts';
import { drawOverlay } from './overlay.ts';
import { listenToPointers } from './pointing.ts';
import type { Editor } from './studio.ts';

const DRAFT_ID = 'draft';
const MARGIN_PIXELS = 14;
/** After a change it goes on drawing for a while, as sprites arrive and zoomed chunks are sharpened, and then rests. */
const AWAKE_MS = 1500;
const AWAKE_FRAME_MS = 100;

function fittedCamera({ width, height, pixelRatio }: Viewport, map: GameMap): PreviewCamera {
  const scale = Math.min((width - 2 * MARGIN_PIXELS) / map.width, (height - 2 * MARGIN_PIXELS) / map.height);
  const pixels = Math.max(1, scale * pixelRatio);
  return { centre: vec(map.width / 2, map.height / 2), scale: Math.floor(pixels) / pixelRatio };
}

function startDrawing(editor: Editor, viewport: Viewport): () => void {
  let preview: MapPreview | undefined;
  /** A scene lays its soils when it first sees the terrain, so one is begun afresh when a stroke ends. */
  let surveyed: GameMap['terrain'];
  const last = { signature: '', changedMs: 0, drawnMs: 0 };
  const warn = (): void =>
    editor.update(() => {
      editor.notice = 'The pictures of this mode cannot be fetched. Trying again…';
    });

  return everyFrame((nowMs) => {
    const { state } = editor;
    const map = currentMap(state);
    const view = viewIfLoaded(map.mode, warn);
    if (!view) return;
    const signature = `${editor.changes} ${viewport.ctx.canvas.clientWidth} ${viewport.ctx.canvas.clientHeight}`;
    if (signature !== last.signature) Object.assign(last, { signature, changedMs: nowMs });
    else if (last.drawnMs - last.changedMs > AWAKE_MS || nowMs - last.drawnMs < AWAKE_FRAME_MS) return;
    last.drawnMs = nowMs;

    beginFrame(viewport, nowMs);
    const needsSurvey = !state.pending && !map.picture && map.terrain !== surveyed;
    if (!preview || needsSurvey || !updatePreview(preview, map)) {
      registerPicture(DRAFT_ID, map.picture);
      preview = createPreview(viewport, view, currentMode(state), map, DRAFT_ID);
      surveyed = map.terrain;
    }
    editor.camera = editor.chosenCamera ?? fittedCamera(viewport, map);
    drawPreview(viewport, preview, editor.camera);
    drawOverlay(viewport, state, editor);
  });
}

export function EditorCanvas({ editor }: { editor: Editor }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const viewport = { ...createViewport(canvas.current as HTMLCanvasElement), isSilent: true };
    const listening = new AbortController();
    const stopDrawing = startDrawing(editor, viewport);
    listenToPointers(editor, viewport, listening.signal);
    return () => {
      listening.abort();
      stopDrawing();
    };
  }, [editor]);
  return <canvas ref={canvas} class={`easel with-${editor.state.tool}`} role="img" aria-label="The map" />;
}
