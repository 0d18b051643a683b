// The page at `#replay/ID`, and at `#replay` for opening a file.
import './replay.css';
import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useRef, useState } from 'preact/hooks';
import { checkReplaySize, type Replay, readReplay } from '../../../shared/engine/replay/format.ts';
import { BadInput } from '../../../shared/engine/world/bad-input.ts';
import { loadView } from '../../modes/index.ts';
import { fetchReplay } from '../../net/api.ts';
import { Banner } from '../../render/hud.tsx';
import { everyFrame } from '../../render/renderer.ts';
import type { View } from '../../render/view.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { useCanvas, useRedraw, useWindowEvent } from '../../ui/hooks.ts';
import { inspected } from '../../ui/inspect.ts';
import { Dialog, MessageScreen } from '../../ui/layout.tsx';
import { Scoreboard } from '../play/play.tsx';
import { headline } from '../room/results.tsx';
import { ControlBar } from './control-bar.tsx';
import {
  createReplayControls,
  drawReplay,
  handleKey,
  isAtEnd,
  KEY_HELP,
  type ReplayControls,
} from './controls.ts';
import { listenToGestures } from './free-camera.ts';

// Getting a replay into the page, and out again as a file.

/** A browser may start to read a download only some time after the click. */
const KEEP_DOWNLOAD_MS = 60_000;

export interface ReplayFile {
  readonly file: Blob;
  readonly replay: Replay;
  readonly view: View;
}

/** From a file, or by its id from the server. Rejects with a message that is fit to show. */
export async function loadReplayFile(source: Blob | string): Promise<ReplayFile> {
  const file = typeof source === 'string' ? await fetchReplay(source) : source;
  checkReplaySize(file.size);
  const replay = readReplay(new Uint8Array(await file.arrayBuffer()));
  return { file, replay, view: await loadView(replay.setup.mode) };
}

export function download({ file, replay: { setup, map, hash } }: ReplayFile): void {
  const href = URL.createObjectURL(file);
  const name = `${setup.mode} ${map.name} ${hash}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  Object.assign(document.createElement('a'), { href, download: `${name}.tumbledown` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** For what goes wrong while it plays. Sound checksums do not prove that a view can draw what they cover. */
export function causeOf(error: unknown): string {
  if (error instanceof BadInput) return error.message;
  console.error(error);
  return 'The replay holds something that this release cannot draw.';
}

const REDRAW_MS = 50;

interface ViewerProps {
  readonly replayFile: ReplayFile;
  onOpen(): void;
  onFault(error: unknown): void;
}

function Viewer({ replayFile, onOpen, onFault }: ViewerProps): JSX.Element {
  const { replay, view } = replayFile;
  const [showsHelp, setShowsHelp] = useState(false);
  const redraw = useRedraw();

  function start(canvas: HTMLCanvasElement, signal: AbortSignal): ReplayControls {
    const controls = createReplayControls(canvas, replay, view);
    const heightOf = (selector: string): number =>
      canvas.parentElement?.querySelector<HTMLElement>(selector)?.offsetHeight ?? 0;
    let redrawnAtMs = 0;
    listenToGestures(controls.freeCamera, canvas, signal);
    addEventListener('keydown', (event) => handleKey(controls, event), { signal });
    everyFrame((nowMs) => {
      try {
        drawReplay(controls, nowMs);
      } catch (error) {
        onFault(error);
      }
      if (nowMs - redrawnAtMs < REDRAW_MS) return;
      redrawnAtMs = nowMs;
      controls.renderer.viewport.insets = { top: heightOf('.top-bar'), bottom: heightOf('.transport') };
      redraw();
    }, signal);
    inspected.renderer = controls.renderer;
    return controls;
  }

  const [canvas, controls] = useCanvas(start, replayFile);
  const active = controls?.renderer.active;
  return (
    <div class="play viewer">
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

export function ReplayPage({ id }: { id: string }): JSX.Element {
  const [source, setSource] = useState<Blob | string>(id);
  const [{ replayFile, failure }, setLoaded] = useState<{ replayFile?: ReplayFile; failure?: string }>({});
  const picker = useRef<HTMLInputElement>(null);
  const onFault = (error: unknown): void => setLoaded({ failure: causeOf(error) });
  useErrorBoundary(onFault);
  useEffect(() => {
    if (id) setSource(id);
  }, [id]);
  useEffect(() => {
    let isWanted = true;
    setLoaded({});
    if (source) {
      loadReplayFile(source).then(
        (replayFile) => isWanted && setLoaded({ replayFile }),
        (error: Error) => isWanted && setLoaded({ failure: error.message }),
      );
    }
    return () => {
      isWanted = false;
    };
  }, [source]);

  const open = (file: File | undefined): void => {
    if (!file) return;
    // The address no longer names what is shown.
    history.replaceState(null, '', '#replay');
    setSource(file);
  };
  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', (event: DragEvent) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  const pick = (): void => picker.current?.click();
  const invitation = source ? 'Loading…' : 'Open a downloaded replay, or drop it here.';
  return (
    <>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          open(currentTarget.files?.[0]);
          currentTarget.value = '';
        }}
      />
      {replayFile ? (
        <Viewer replayFile={replayFile} onOpen={pick} onFault={onFault} />
      ) : (
        <MessageScreen title={failure ? 'Cannot play this' : 'Replay'} text={failure ?? invitation}>
          <button type="button" class="primary" onClick={pick}>
            Open a file
          </button>
        </MessageScreen>
      )}
    </>
  );
}
