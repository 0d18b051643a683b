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
import { createDeck, type Deck, drawDeck, isAtEnd } from './deck.ts';
import { download, type Film } from './film.ts';
import { KEY_HELP, takeKey } from './keys.ts';
import { listenToGestures } from './operator.ts';
import { Transport } from './transport.tsx';

const REDRAW_MS = 50;

interface ViewerProps {
  readonly film: Film;
  onOpen(): void;
  onFault(error: unknown): void;
}

/** Returns a function that stops it. */
function runDeck(
  deck: Deck,
  root: HTMLElement,
  redraw: () => void,
  onFault: ViewerProps['onFault'],
): () => void {
  const { stage } = deck.projector;
  const listening = new AbortController();
  const { signal } = listening;
  const heightOf = (selector: string): number => root.querySelector<HTMLElement>(selector)?.offsetHeight ?? 0;
  let redrawnAtMs = 0;
  listenToGestures(deck.operator, stage.ctx.canvas, signal);
  addEventListener('keydown', (event) => takeKey(deck, event), { signal });
  const stopDrawing = everyFrame((nowMs) => {
    try {
      drawDeck(deck, nowMs);
    } catch (error) {
      onFault(error);
    }
    if (nowMs - redrawnAtMs < REDRAW_MS) return;
    redrawnAtMs = nowMs;
    stage.insets = { top: heightOf('.top-bar'), bottom: heightOf('.transport') };
    redraw();
  });
  inspected.projector = deck.projector;
  return () => {
    listening.abort();
    stopDrawing();
  };
}

export function Viewer({ film, onOpen, onFault }: ViewerProps): JSX.Element {
  const { replay, view } = film;
  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [deck, setDeck] = useState<Deck>();
  const [showsHelp, setShowsHelp] = useState(false);
  const redraw = useRedraw();
  useLayoutEffect(() => {
    const started = createDeck(canvas.current as HTMLCanvasElement, replay, view);
    setDeck(started);
    return runDeck(started, root.current as HTMLElement, redraw, onFault);
  }, [film]);

  const showing = deck?.projector.showing;
  return (
    <div ref={root} class="play viewer">
      <canvas ref={canvas} class="stage" role="img" aria-label={`A replay on ${replay.map.name}`} />
      <div class="top-bar">
        {showing && <Scoreboard showing={showing} />}
        <div class="hud">{showing && view.Hud && <view.Hud frame={showing.frame} />}</div>
        <div class="tools">
          <IconButton icon="download" label="Download" onClick={() => download(film)} />
          <IconButton icon="menu" label="Menu" onClick={() => setShowsHelp(true)} />
        </div>
      </div>
      {deck && isAtEnd(deck) && replay.result && (
        <Banner title={headline(replay.result)} detail={replay.result.detail} />
      )}
      {deck && <Transport deck={deck} />}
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
