// The home page: one-click play, the ways into other people's rooms, and a match of bots behind it all.
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import hat from '../../assets/icon.svg';
import { shortcutOf, viewIfLoaded } from '../../modes/index.ts';
import { usePublicLists } from '../../net/public-lists.ts';
import type { Frame } from '../../render/frame.ts';
import { everyFrame, render } from '../../render/renderer.ts';
import { createViewport } from '../../render/viewport.ts';
import { prefersReducedMotion } from '../../storage/settings.ts';
import { Icon, IconButton, TextButton } from '../../ui/buttons.tsx';
import { CardImage, DifficultyPicker, NameField } from '../../ui/fields.tsx';
import { useCanvas } from '../../ui/hooks.ts';
import { inspected } from '../../ui/inspect.ts';
import { Dialog, Toast } from '../../ui/layout.tsx';
import { SettingsForm } from '../../ui/settings-form.tsx';
import { DailyChallenge } from './daily.tsx';
import { CodeBox, RoomList } from './rooms.tsx';
import { learnOrPlay, openLobby, playShortcut, quickMatch } from './start.ts';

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

function ModeCard({
  mode,
  enter,
}: {
  mode: ModeInfo;
  enter(findRoom: () => Promise<string>): void;
}): JSX.Element {
  const shortcut = shortcutOf(mode.name);
  return (
    <div class="mode">
      <button type="button" class="card" onClick={() => enter(() => learnOrPlay(mode))}>
        <CardImage mode={mode.name} />
        <strong>
          {mode.title}
          <Icon name="play" />
        </strong>
        <small>{mode.blurb}</small>
      </button>
      {shortcut && (
        <TextButton
          class="shortcut"
          label={shortcut.label}
          onClick={() => enter(() => playShortcut(mode, shortcut))}
        />
      )}
    </div>
  );
}

export function Home({ modes, error }: { modes: readonly ModeInfo[]; error?: string }): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [showsSettings, setShowsSettings] = useState(false);
  const [first] = modes;
  const hasLists = usePublicLists();
  // State changes only with the next render, which the second click of a double click can beat.
  const isLeaving = useRef(false);
  const enter = async (findRoom: () => Promise<string>): Promise<void> => {
    if (isLeaving.current) return;
    isLeaving.current = true;
    setBusy(true);
    try {
      location.assign(await findRoom());
    } catch (fault) {
      isLeaving.current = false;
      setFailure((fault as Error).message);
      setBusy(false);
    }
  };
  const play = (): unknown => enter(() => learnOrPlay(first));
  const invite = (): unknown => enter(() => openLobby(first));
  const findMatch = (): unknown => enter(() => quickMatch(first));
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
          <div class="play-button">
            <TextButton class="primary large" icon="play" label="Play" disabled={!first} onClick={play} />
            <DifficultyPicker />
          </div>
          <TextButton class="large" icon="invite" label="With friends" disabled={!first} onClick={invite} />
        </div>
        <div class="you">
          <NameField />
          <a class="button captioned" href="#editor" aria-label="Map editor">
            <Icon name="pencil" />
            Editor
          </a>
          <a class="button captioned" href="#profile" aria-label="Profile and records">
            <Icon name="profile" />
            Profile
          </a>
          <IconButton icon="settings" label="Settings" onClick={() => setShowsSettings(true)} />
        </div>
      </header>
      <ExhibitionMatch />
      <section class="joining" aria-label="Play with other people">
        {hasLists !== false && (
          <button type="button" disabled={!first || !hasLists} onClick={findMatch}>
            Quick match <small>with anyone here</small>
          </button>
        )}
        <CodeBox />
        <DailyChallenge modes={modes} enter={enter} />
        {hasLists && (
          <a class="button" href="#gallery">
            Gallery <small>players’ maps</small>
          </a>
        )}
        <RoomList modes={modes} />
      </section>
      <section class="cards" aria-label="Play against bots">
        {modes.map((mode) => (
          <ModeCard key={mode.name} mode={mode} enter={enter} />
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
