// The home page: one-click play, the public rooms, and a match of bots behind it all.
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import hat from '../../assets/icon.svg';
import { loadView, viewIfLoaded } from '../../modes/index.ts';
import { fetchPublicRooms } from '../../net/api.ts';
import { createRoom } from '../../net/tokens.ts';
import type { Frame } from '../../render/frame.ts';
import { everyFrame, render } from '../../render/renderer.ts';
import { createViewport } from '../../render/viewport.ts';
import { prefersReducedMotion } from '../../storage/settings.ts';
import { Icon, IconButton, IconLink, TextButton } from '../../ui/buttons.tsx';
import { CardImage, NameField } from '../../ui/fields.tsx';
import { useCanvas, useFetched } from '../../ui/hooks.ts';
import { inspected } from '../../ui/inspect.ts';
import { Dialog, Toast } from '../../ui/layout.tsx';
import { SettingsForm } from '../../ui/settings-form.tsx';

const REFRESH_MS = 5000;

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
      <canvas ref={canvas} class="viewport" role="img" aria-label="Bots playing a match" />
      <div ref={gap} class="exhibition-gap" />
    </>
  );
}

function PublicRooms({ modes }: { modes: readonly ModeInfo[] }): JSX.Element | null {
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
      <CardImage mode={mode.name} />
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
  const [first] = modes;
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
  const play = (): unknown => host(first, true);
  const invite = (): unknown => host(first, false);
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
          <TextButton class="primary large" icon="play" label="Play" disabled={!first} onClick={play} />
          <TextButton class="large" icon="invite" label="With friends" disabled={!first} onClick={invite} />
        </div>
        <div class="you">
          <NameField />
          <IconLink icon="pencil" label="Map editor" href="#editor" />
          <IconLink icon="records" label="Records" href="#records" />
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
      <Toast text={failure ?? error} />
      {showsSettings && (
        <Dialog title="Settings" onClose={() => setShowsSettings(false)}>
          <SettingsForm />
        </Dialog>
      )}
    </div>
  );
}
