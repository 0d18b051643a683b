import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import hat from '../../assets/icon.svg';
import { cardOf, loadView } from '../../modes/index.ts';
import { fetchPublicRooms } from '../../net/api.ts';
import { hostRoom } from '../../net/tokens.ts';
import type { NextFrame } from '../../render/frame.ts';
import { everyFrame, renderFrame } from '../../render/renderer.ts';
import { createViewport } from '../../render/viewport.ts';
import { NameField } from '../../ui/fields.tsx';
import { useFetched } from '../../ui/hooks.ts';
import { Icon, IconButton } from '../../ui/icon.tsx';
import { inspected } from '../../ui/inspect.ts';
import { Dialog } from '../../ui/layout.tsx';
import { SettingsForm } from '../../ui/settings-form.tsx';

// Bots playing behind the home page. It all runs in the page, and costs the server nothing.

export function ExhibitionMatch(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const gap = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let source: NextFrame | undefined;
    import('./exhibition.ts').then(({ startExhibition }) => {
      source = startExhibition();
    });
    const viewport = { ...createViewport(canvas.current as HTMLCanvasElement), isSilent: true };
    const renderer = {
      viewport,
      source: (nowMs: number) => source?.(viewport.reducesMotion ? 0 : nowMs) ?? null,
      active: null,
    };
    inspected.renderer = renderer;
    return everyFrame((nowMs) => {
      const { offsetTop = 0, offsetHeight = 0 } = gap.current ?? {};
      viewport.insets = { top: offsetTop, bottom: viewport.height - offsetTop - offsetHeight };
      renderFrame(renderer, nowMs);
    });
  }, []);
  return (
    <>
      <canvas ref={canvas} class="stage" role="img" aria-label="Bots playing a match" />
      <div ref={gap} class="live-window" />
    </>
  );
}

const REFRESH_MS = 5000;

export function PublicRooms({ modes }: { modes: readonly ModeInfo[] }): JSX.Element | null {
  const { value: rooms = [] } = useFetched(fetchPublicRooms, REFRESH_MS, 'always');
  if (rooms.length === 0) return null;
  return (
    <section class="public-rooms" aria-label="Public rooms">
      {rooms.map(({ code, mode, phase, map, players, seats }) => (
        <a class="button" key={code} href={`#${code}`}>
          Join {modes.find(({ name }) => name === mode)?.title ?? mode}
          <small>
            {map} · {players}/{seats} · {phase === 'lobby' ? 'waiting' : 'playing'}
          </small>
        </a>
      ))}
    </section>
  );
}

function ModeCard({ mode, onPlay }: { mode: ModeInfo; onPlay(): void }): JSX.Element {
  return (
    <button type="button" class="card" onClick={onPlay}>
      <img src={cardOf(mode.name) ?? hat} alt="" width={320} height={200} />
      <strong>
        {mode.title}
        <Icon name="play" />
      </strong>
      <small>{mode.blurb}</small>
    </button>
  );
}

export function Home({ modes, error }: { modes: readonly ModeInfo[]; error?: string }): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [showsSettings, setShowsSettings] = useState(false);
  const host = async (mode: ModeInfo, withBots: boolean): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    try {
      // The room reports a view that will not load.
      const view = await loadView(mode.name).catch(() => undefined);
      const map = withBots ? view?.resumeMap?.() : undefined;
      await hostRoom({ mode: mode.name, map, bots: withBots ? mode.quickBots : undefined }, withBots);
    } catch (fault) {
      setFailure((fault as Error).message);
      setBusy(false);
    }
  };
  return (
    <div class="screen home" aria-busy={isBusy}>
      <header>
        <h1 aria-label="Tumbledown">
          <img src={hat} alt="" />
          Tumble
          {[...'down'].map((letter) => (
            <span key={letter}>{letter}</span>
          ))}
        </h1>
        <div class="actions">
          <button
            type="button"
            class="primary large"
            disabled={!modes[0]}
            onClick={() => host(modes[0], true)}
          >
            <Icon name="play" />
            Play
          </button>
          <button type="button" class="large" disabled={!modes[0]} onClick={() => host(modes[0], false)}>
            <Icon name="invite" />
            With friends
          </button>
        </div>
        <div class="you">
          <NameField />
          <a class="button round" href="#editor" aria-label="Map editor" title="Map editor">
            <Icon name="pencil" />
          </a>
          <a class="button round" href="#records" aria-label="Records" title="Records">
            <Icon name="records" />
          </a>
          <IconButton icon="settings" label="Settings" onClick={() => setShowsSettings(true)} />
        </div>
      </header>
      <ExhibitionMatch />
      <PublicRooms modes={modes} />
      <section class="cards" aria-label="Play against bots">
        {modes.map((mode) => (
          <ModeCard key={mode.name} mode={mode} onPlay={() => host(mode, true)} />
        ))}
      </section>
      {(failure ?? error) && (
        <p class="toast" role="alert">
          {failure ?? error}
        </p>
      )}
      {showsSettings && (
        <Dialog title="Settings" onClose={() => setShowsSettings(false)}>
          <SettingsForm />
        </Dialog>
      )}
    </div>
  );
}
