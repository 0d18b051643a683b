import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { inspected } from '../../inspect.ts';
import { Banner } from '../../render/kit/hud.tsx';
import { everyFrame } from '../../render/projector.ts';
import { Dialog } from '../parts/dialog.tsx';
import { useRedraw } from '../parts/hooks.ts';
import { IconButton } from '../parts/icon.tsx';
import { Scoreboard } from '../play/scoreboard.tsx';
import { headline } from '../room/results.tsx';
import { createReplayControls, drawReplay, isAtEnd, type ReplayControls } from './deck.ts';
import { download, type ReplayFile } from './film.ts';
import { handleKey, KEY_HELP } from './keys.ts';
import { listenToGestures } from './operator.ts';
import { ControlBar } from './transport.tsx';

const REDRAW_MS = 50;

interface ViewerProps {
  readonly replayFile: ReplayFile;
  onOpen(): void;
  onFault(error: unknown): void;
}

/** Returns a function that stops it. */
function startReplayLoop(
  controls: ReplayControls,
  root: HTMLElement,
  redraw: () => void,
  onFault: ViewerProps['onFault'],
): () => void {
  const { viewport } = controls.renderer;
  const listening = new AbortController();
  const { signal } = listening;
  const heightOf = (selector: string): number => root.querySelector<HTMLElement>(selector)?.offsetHeight ?? 0;
  let redrawnAtMs = 0;
  listenToGestures(controls.freeCamera, viewport.ctx.canvas, signal);
  addEventListener('keydown', (event) => handleKey(controls, event), { signal });
  const stopDrawing = everyFrame((nowMs) => {
    try {
      drawReplay(controls, nowMs);
    } catch (error) {
      onFault(error);
    }
    if (nowMs - redrawnAtMs < REDRAW_MS) return;
    redrawnAtMs = nowMs;
    viewport.insets = { top: heightOf('.top-bar'), bottom: heightOf('.transport') };
    redraw();
  });
  inspected.renderer = controls.renderer;
  return () => {
    listening.abort();
    stopDrawing();
  };
}

export function Viewer({ replayFile, onOpen, onFault }: ViewerProps): JSX.Element {
  const { replay, view } = replayFile;
  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [controls, setControls] = useState<ReplayControls>();
  const [showsHelp, setShowsHelp] = useState(false);
  const redraw = useRedraw();
  useLayoutEffect(() => {
    const started = createReplayControls(canvas.current as HTMLCanvasElement, replay, view);
    setControls(started);
    return startReplayLoop(started, root.current as HTMLElement, redraw, onFault);
  }, [replayFile]);

  const active = controls?.renderer.active;
  return (
    <div ref={root} class="play viewer">
      <canvas ref={canvas} class="stage" role="img" aria-label={`A replay on ${replay.map.name}`} />
      <div class="top-bar">
        {active && <Scoreboard active={active} />}
        <div class="hud">{active && view.Hud && <view.Hud frame={active.frame} />}</div>
        <div class="tools">
          <IconButton icon="download" label="Download" onClick={() => download(replayFile)} />
          <IconButton icon="menu" label="Menu" onClick={() => setShowsHelp(true)} />
        </div>
      </div>
      {controls && isAtEnd(controls) && replay.result && (
        <Banner title={headline(replay.result)} detail={replay.result.detail} />
      )}
      {controls && <ControlBar controls={controls} />}
      {showsHelp && (
        <Dialog title={`Replay: ${replay.map.name}`} onClose={() => setShowsHelp(false)}>
          <div class="actions">
            <button type="button" onClick={onOpen}>
              Open a file
            </button>
            <a class="button" href="#records">
              Records
            </a>
            <a class="button" href="./">
              Home
            </a>
          </div>
          {KEY_HELP.map(([does, ...keys]) => (
            <div class="row" key={does}>
              {does}
              <span class="keys">
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </span>
            </div>
          ))}
        </Dialog>
      )}
    </div>
  );
}
