// The page at `#replay/ID`, and at `#replay` for opening a file.
import { preventFling } from '../../input/fling.ts';
import './replay.css';
import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { checkReplaySize, type Replay, readReplay } from '../../../shared/engine/replay/format.ts';
import { BadInput } from '../../../shared/engine/world/bad-input.ts';
import { loadView } from '../../modes/index.ts';
import { fetchReplay } from '../../net/api.ts';
import { Banner } from '../../render/hud.tsx';
import { everyFrame } from '../../render/renderer.ts';
import type { View } from '../../render/view.ts';
import { IconButton, TextButton, TextLink } from '../../ui/buttons.tsx';
import { KeyHelp } from '../../ui/fields.tsx';
import { download, useFileDrop, useFilePicker } from '../../ui/files.tsx';
import { useCanvas, useRedraw, useTimeout, useWindowEvent } from '../../ui/hooks.ts';
import { inspected } from '../../ui/inspect.ts';
import { Dialog, MessageScreen, Toast } from '../../ui/layout.tsx';
import { headline, ResultTable } from '../../ui/result.tsx';
import { heightOf, TopBar } from '../play/play.tsx';
import { readMoment } from './clip.ts';
import { ClipDialog } from './clip-dialog.tsx';
import { ControlBar } from './control-bar.tsx';
import { createReplayControls, KEY_HELP, listenToKeys, type ReplayControls } from './controls.ts';
import { listenToGestures } from './free-camera.ts';

const REDRAW_MS = 50;
const NOTICE_MS = 8000;

interface ReplayFile {
  /** It is absent for a file that was opened. */
  readonly id?: string;
  readonly file: Blob;
  readonly replay: Replay;
  readonly view: View;
}

/** Reads a file, or fetches a replay by its id. Rejects with a message that is fit to show. */
async function loadReplayFile(source: Blob | string): Promise<ReplayFile> {
  const file = typeof source === 'string' ? await fetchReplay(source) : source;
  checkReplaySize(file.size);
  const replay = readReplay(new Uint8Array(await file.arrayBuffer()));
  const id = typeof source === 'string' ? source : undefined;
  return { id, file, replay, view: await loadView(replay.setup.mode) };
}

const fileNameOf = ({ setup, map, hash }: Replay): string =>
  `${setup.mode} ${map.name} ${hash}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');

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
  /** What follows the `?` of the address. */
  readonly query: string;
  onOpen(): void;
  onNotice(text: string): void;
  onFault(error: unknown): void;
}

function Viewer({ replayFile, query, onOpen, onNotice, onFault }: ViewerProps): JSX.Element {
  const { id, file, replay, view } = replayFile;
  const [dialog, setDialog] = useState<'menu' | 'clip'>();
  const close = (): void => setDialog(undefined);
  const isCovered = useRef(false);
  const redraw = useRedraw();

  function start(canvas: HTMLCanvasElement, signal: AbortSignal): ReplayControls {
    const controls = createReplayControls(canvas, replay, view);
    const { viewport } = controls.renderer;
    let redrawnAtMs = 0;
    listenToGestures(controls.freeCamera, canvas, signal);
    listenToKeys(controls, signal);
    everyFrame((nowMs) => {
      // The clip needs all of a slow machine's time.
      if (isCovered.current && controls.renderer.active) return;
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
    if (event.code !== 'Escape' || event.repeat || dialog) return;
    event.preventDefault();
    setDialog('menu');
  });
  const [canvas, controls] = useCanvas(start);
  useLayoutEffect(() => {
    if (!controls || !id || !query) return;
    const { from, followed, opensClip, problem } = readMoment(replay, query);
    controls.seek(from);
    controls.isPlaying = true;
    controls.freeCamera.followed = followed;
    setDialog(opensClip ? 'clip' : undefined);
    if (problem) onNotice(problem);
  }, [controls, query]);
  isCovered.current = dialog === 'clip';
  const openFile = (): void => {
    close();
    onOpen();
  };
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
        <IconButton icon="clip" label="Save a clip" onClick={() => setDialog('clip')} />
        <IconButton
          icon="download"
          label="Download"
          onClick={() => download(file, `${fileNameOf(replay)}.tumbledown`)}
        />
        <IconButton icon="menu" label="Menu" onClick={() => setDialog('menu')} />
      </TopBar>
      <div class="messages" />
      {controls && controls.tick() >= replay.to && <Ending result={replay.result} />}
      {controls && <ControlBar controls={controls} />}
      {controls && dialog === 'clip' && (
        <ClipDialog {...{ controls, view, id, onFault }} fileName={fileNameOf(replay)} onClose={close} />
      )}
      {dialog === 'menu' && (
        <Dialog title={`Replay: ${replay.map.name}`} onClose={close}>
          <div class="actions">
            <TextButton label="Open a file" onClick={openFile} />
            <TextLink label="Profile" href="#profile" />
            <TextLink label="Home" href="./" />
          </div>
          <KeyHelp class="replay-keys" rows={KEY_HELP} />
        </Dialog>
      )}
    </div>
  );
}

export function ReplayPage({ id, query }: { id: string; query: string }): JSX.Element {
  const [{ replayFile, failure }, setLoaded] = useState<{ replayFile?: ReplayFile; failure?: string }>({});
  const [notice, setNotice] = useState<{ text: string }>();
  const lastAsked = useRef<Blob | string>(null);
  const onFault = (error: unknown): void => setLoaded({ failure: causeOf(error) });
  useErrorBoundary(onFault);
  useTimeout(() => setNotice(undefined), NOTICE_MS, notice);

  /** A replay that is being watched stays until the next one has been read. */
  async function load(source: Blob | string): Promise<void> {
    lastAsked.current = source;
    setNotice(undefined);
    if (typeof source === 'string') setLoaded({});
    try {
      const loaded = await loadReplayFile(source);
      if (lastAsked.current !== source) return;
      setLoaded({ replayFile: loaded });
      // The address no longer names what is shown.
      if (!loaded.id) location.replace('#replay');
    } catch (error) {
      const text = (error as Error).message;
      if (lastAsked.current !== source) return;
      if (replayFile && typeof source !== 'string') setNotice({ text });
      else setLoaded({ failure: text });
    }
  }

  useEffect(() => void (id && load(id)), [id]);
  useEffect(
    () => () => {
      lastAsked.current = null;
    },
    [],
  );
  const open = ([file]: File[]): void => void (file && load(file));
  useFileDrop(open);
  const [picker, pick] = useFilePicker(open);
  const prompt = id ? 'Loading…' : 'Open a downloaded replay, or drop it here.';
  return (
    <>
      {picker}
      {replayFile ? (
        <Viewer
          key={replayFile}
          {...{ replayFile, query, onFault }}
          onOpen={pick}
          onNotice={(text) => setNotice({ text })}
        />
      ) : (
        <MessageScreen title={failure ? 'Cannot play this' : 'Replay'} text={failure ?? prompt}>
          <TextButton class="primary" label="Open a file" onClick={pick} />
        </MessageScreen>
      )}
      <Toast text={notice?.text} />
    </>
  );
}
