// The page at `#replay/ID`, and at `#replay` for opening a file.
import { preventFling } from '../../input/fling.ts';
import './replay.css';
import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { checkReplaySize, type Replay, readReplay } from '../../../shared/engine/replay/format.ts';
import { BadInput } from '../../../shared/engine/world/bad-input.ts';
import { loadView } from '../../modes/index.ts';
import { fetchReplay } from '../../net/api.ts';
import { Banner } from '../../render/hud.tsx';
import { everyFrame } from '../../render/renderer.ts';
import type { View } from '../../render/view.ts';
import { IconButton, TextButton, TextLink } from '../../ui/buttons.tsx';
import { KeyHelp } from '../../ui/fields.tsx';
import { download, useFilePicker } from '../../ui/files.tsx';
import { useCanvas, useRedraw, useWindowEvent } from '../../ui/hooks.ts';
import { inspected } from '../../ui/inspect.ts';
import { Dialog, MessageScreen } from '../../ui/layout.tsx';
import { headline, ResultTable } from '../../ui/result.tsx';
import { heightOf, TopBar } from '../play/play.tsx';
import { ControlBar } from './control-bar.tsx';
import { createReplayControls, handleKey, KEY_HELP, type ReplayControls } from './controls.ts';
import { listenToGestures } from './free-camera.ts';

const REDRAW_MS = 50;

interface ReplayFile {
  readonly file: Blob;
  readonly replay: Replay;
  readonly view: View;
}

/** Reads a file, or fetches a replay by its id. Rejects with a message that is fit to show. */
async function loadReplayFile(source: Blob | string): Promise<ReplayFile> {
  const file = typeof source === 'string' ? await fetchReplay(source) : source;
  checkReplaySize(file.size);
  const replay = readReplay(new Uint8Array(await file.arrayBuffer()));
  return { file, replay, view: await loadView(replay.setup.mode) };
}

function save({ file, replay: { setup, map, hash } }: ReplayFile): void {
  const name = `${setup.mode} ${map.name} ${hash}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  download(file, `${name}.tumbledown`);
}

/** Explains a fault during playback. Correct checksums do not prove that a view can draw what they cover. */
function causeOf(error: unknown): string {
  if (error instanceof BadInput) return error.message;
  console.error(error);
  return 'The replay holds something that this release cannot draw.';
}

/** Each time the replay reaches its end, this is shown anew. */
function Ending({ result }: Pick<Replay, 'result'>): JSX.Element | null {
  const [isClosed, setClosed] = useState(false);
  if (!result) return <Banner title="Unfinished" detail="The recording stops here." />;
  if (isClosed) return null;
  return (
    <section class="paper ending" aria-label="Result">
      <header>
        <h2>{headline(result)}</h2>
        <IconButton icon="close" label="Hide the result" onClick={() => setClosed(true)} />
      </header>
      {result.detail && <p>{result.detail}</p>}
      <ResultTable result={result} />
    </section>
  );
}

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
    const { viewport } = controls.renderer;
    let redrawnAtMs = 0;
    listenToGestures(controls.freeCamera, canvas, signal);
    addEventListener('keydown', (event) => handleKey(controls, event), { signal });
    everyFrame((nowMs) => {
      try {
        controls.draw(nowMs);
      } catch (error) {
        onFault(error);
      }
      if (nowMs - redrawnAtMs < REDRAW_MS) return;
      redrawnAtMs = nowMs;
      viewport.insets = { top: heightOf(canvas, '.top-bar'), bottom: heightOf(canvas, '.control-bar') };
      redraw();
    }, signal);
    inspected.renderer = controls.renderer;
    return controls;
  }

  useWindowEvent('keydown', (event: KeyboardEvent) => {
    if (event.code !== 'Escape' || event.repeat || showsHelp) return;
    event.preventDefault();
    setShowsHelp(true);
  });
  const [canvas, controls] = useCanvas(start, replayFile);
  return (
    <div class="play viewer">
      <canvas
        ref={canvas}
        onTouchMove={preventFling}
        class="viewport"
        role="img"
        aria-label={`A replay on ${replay.map.name}`}
      />
      <TopBar active={controls?.renderer.active}>
        <IconButton icon="download" label="Download" onClick={() => save(replayFile)} />
        <IconButton icon="menu" label="Menu" onClick={() => setShowsHelp(true)} />
      </TopBar>
      <div class="messages" />
      {controls && controls.tick() >= replay.to && <Ending result={replay.result} />}
      {controls && <ControlBar controls={controls} />}
      {showsHelp && (
        <Dialog title={`Replay: ${replay.map.name}`} onClose={() => setShowsHelp(false)}>
          <div class="actions">
            <TextButton label="Open a file" onClick={onOpen} />
            <TextLink label="Records" href="#records" />
            <TextLink label="Home" href="./" />
          </div>
          <KeyHelp class="replay-keys" rows={KEY_HELP} />
        </Dialog>
      )}
    </div>
  );
}

export function ReplayPage({ id }: { id: string }): JSX.Element {
  const [source, setSource] = useState<Blob | string>(id);
  const [{ replayFile, failure }, setLoaded] = useState<{ replayFile?: ReplayFile; failure?: string }>({});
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

  const open = ([file]: File[]): void => {
    if (!file) return;
    // The address no longer names what is shown.
    history.replaceState(null, '', '#replay');
    setSource(file);
  };
  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', (event: DragEvent) => {
    event.preventDefault();
    open([...(event.dataTransfer?.files ?? [])]);
  });
  const [picker, pick] = useFilePicker(open);
  const prompt = source ? 'Loading…' : 'Open a downloaded replay, or drop it here.';
  return (
    <>
      {picker}
      {replayFile ? (
        <Viewer replayFile={replayFile} onOpen={pick} onFault={onFault} />
      ) : (
        <MessageScreen title={failure ? 'Cannot play this' : 'Replay'} text={failure ?? prompt}>
          <TextButton class="primary" label="Open a file" onClick={pick} />
        </MessageScreen>
      )}
    </>
  );
}
