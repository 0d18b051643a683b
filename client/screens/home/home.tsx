import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/modes/catalogue.ts';
import hat from '../../assets/icon.svg';
import { hostRoom } from '../../net/tickets.ts';
import { loadView } from '../../render/load-view.ts';
import { cardOf } from '../../render/views.ts';
import { Dialog } from '../parts/dialog.tsx';
import { NameField } from '../parts/fields.tsx';
import { Icon, IconButton } from '../parts/icon.tsx';
import { SettingsForm } from '../parts/settings-form.tsx';
import { ExhibitionMatch } from './live-match.tsx';
import { PublicRooms } from './public-rooms.tsx';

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
