import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import hat from '../../assets/icon.svg';
import { cardOf, loadView, viewIfLoaded } from '../../modes/index.ts';
import { fetchPublicRooms } from '../../net/api.ts';
import { createRoom } from '../../net/tokens.ts';
import type { Frame } from '../../render/frame.ts';
import { everyFrame, render } from '../../render/renderer.ts';
import { createViewport } from '../../render/viewport.ts';
import { prefersReducedMotion } from '../../storage/settings.ts';
import { Icon, IconButton } from '../../ui/buttons.tsx';
import { NameField } from '../../ui/fields.tsx';
import { useCanvas, useFetched } from '../../ui/hooks.ts';
import { inspected } from '../../ui/inspect.ts';
import { Dialog } from '../../ui/layout.tsx';
import { SettingsForm } from '../../ui/settings-form.tsx';

function ExhibitionMatch(): JSX.Element {
  const gap = useRef<HTMLDivElement>(null);
  const [canvas] = useCanvas((element, signal) => {
    let advance: ((nowMs: number) => Frame) | undefined;
    import('./exhibition.ts').then(({ startExhibition }) => {
      advance = startExhibition();
    });
    const viewport = { ...createViewport(element), isSilent: true };
    const renderer = { viewport };
    inspected.renderer = renderer;
    everyFrame((nowMs) => {
      const { offsetTop = 0, offsetHeight = 0 } = gap.current ?? {};
      viewport.insets = { top: offsetTop, bottom: viewport.height - offsetTop - offsetHeight };
      const frame = advance?.(prefersReducedMotion() ? 0 : nowMs) ?? null;
      render(renderer, frame, frame ? viewIfLoaded(frame.world.setup.mode) : undefined, nowMs);
    }, signal);
  });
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
      <img src={cardOf(mode.name)} alt="" width={320} height={200} />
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
  const host = async (mode: ModeInfo, isQuick: boolean): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    try {
      // The room reports a view that will not load.
      const view = await loadView(mode.name).catch(() => undefined);
      const map = isQuick ? view?.resumeMap?.() : undefined;
      // Without bots, a mode for several players has to wait in the lobby for them.
      const startsAtOnce = isQuick && (mode.hasBots || mode.seats.min <= 1);
      const bots = isQuick && mode.hasBots ? mode.quickBots : undefined;
      location.assign(await createRoom({ mode: mode.name, map, bots }, startsAtOnce));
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
