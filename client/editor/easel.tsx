// The canvas on which the draft is shown and drawn.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameMap } from '../../shared/maps/map.ts';
import { vec } from '../../shared/math/vec2.ts';
import { beginPicture, createStage, type Stage } from '../render/kit/stage.ts';
import { viewIfLoaded } from '../render/load-view.ts';
import { everyFrame } from '../render/projector.ts';
import { lendPicture } from '../render/terrain.ts';
import { createLikeness, drawLikeness, type Likeness, type Shot, updateLikeness } from './likeness.ts';
import { mapOn, modeOn } from './model/desk.ts';
import { drawOverlay } from './overlay.ts';
import { listenToPointers } from './pointing.ts';
import type { Studio } from './studio.ts';

const DRAFT_ID = 'draft';
const MARGIN_PIXELS = 14;
/** After a change it goes on drawing for a while, as sprites arrive and zoomed chunks are sharpened, and then rests. */
const AWAKE_MS = 1500;
const AWAKE_FRAME_MS = 100;

function fitted({ width, height, pixelRatio }: Stage, map: GameMap): Shot {
  const scale = Math.min((width - 2 * MARGIN_PIXELS) / map.width, (height - 2 * MARGIN_PIXELS) / map.height);
  const pixels = Math.max(1, scale * pixelRatio);
  return { centre: vec(map.width / 2, map.height / 2), scale: Math.floor(pixels) / pixelRatio };
}

function startDrawing(studio: Studio, stage: Stage): () => void {
  let likeness: Likeness | undefined;
  /** A scene lays its soils when it first sees the terrain, so one is begun afresh when a stroke ends. */
  let surveyed: GameMap['terrain'];
  const last = { state: '', changedMs: 0, drawnMs: 0 };
  const warn = (): void =>
    studio.update(() => {
      studio.notice = 'The pictures of this mode cannot be fetched. Trying again…';
    });

  return everyFrame((nowMs) => {
    const { desk } = studio;
    const map = mapOn(desk);
    const view = viewIfLoaded(map.mode, warn);
    if (!view) return;
    const state = `${studio.changes} ${stage.ctx.canvas.clientWidth} ${stage.ctx.canvas.clientHeight}`;
    if (state !== last.state) Object.assign(last, { state, changedMs: nowMs });
    else if (last.drawnMs - last.changedMs > AWAKE_MS || nowMs - last.drawnMs < AWAKE_FRAME_MS) return;
    last.drawnMs = nowMs;

    beginPicture(stage, nowMs);
    const needsSurvey = !desk.pending && !map.picture && map.terrain !== surveyed;
    if (!likeness || needsSurvey || !updateLikeness(likeness, map)) {
      lendPicture(DRAFT_ID, map.picture);
      likeness = createLikeness(stage, view, modeOn(desk), map, DRAFT_ID);
      surveyed = map.terrain;
    }
    studio.shown = studio.shot ?? fitted(stage, map);
    drawLikeness(stage, likeness, studio.shown);
    drawOverlay(stage, desk, studio);
  });
}

export function Easel({ studio }: { studio: Studio }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const stage = { ...createStage(canvas.current as HTMLCanvasElement), isSilent: true };
    const listening = new AbortController();
    const stopDrawing = startDrawing(studio, stage);
    listenToPointers(studio, stage, listening.signal);
    return () => {
      listening.abort();
      stopDrawing();
    };
  }, [studio]);
  return <canvas ref={canvas} class={`easel with-${studio.desk.tool}`} role="img" aria-label="The map" />;
}
