// The map editor, at #editor. It knows no mode: all that differs comes from a mode's palette, drafting and view.
import { EDITABLE_MODES } from './model/modes.ts';
import './editor.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { GameMap } from '../../shared/maps/map.ts';
import { inspected } from '../inspect.ts';
import { useFileDrop, useRedraw, useWindowEvent } from '../screens/parts/hooks.ts';
import { Icon } from '../screens/parts/icon.tsx';
import { settings } from '../settings.ts';
import { type Button, COMMANDS, HISTORY, keyOf, TOOLS, VIEWING } from './commands.ts';
import { KeysDialog } from './dialogs/keys.tsx';
import { MapDialog } from './dialogs/map.tsx';
import { OpenDialog, useOpening } from './dialogs/open.tsx';
import { ExportDialog, PublishDialog } from './dialogs/share.tsx';
import { Easel } from './easel.tsx';
import { GlyphButton } from './glyph.tsx';
import { Inspector } from './inspector.tsx';
import type { Wish } from './model/cast.ts';
import { mapOn, modeOn } from './model/desk.ts';
import { newDraft } from './model/drafts.ts';
import { review } from './model/review.ts';
import { Palette } from './palette.tsx';
import { Problems } from './problems.tsx';
import { loadDraft } from './saved-draft.ts';
import { createStudio, type Studio } from './studio.ts';
import { TestPlay } from './test-play.tsx';

const NOTICE_MS = 5000;
const ALONE: Wish = { bots: 0, options: {} };

type Screen = 'open' | 'map' | 'export' | 'publish' | 'keys' | 'test' | null;

function Buttons({ studio, of }: { studio: Studio; of: readonly Button[] }): JSX.Element {
  return (
    <>
      {of.map(({ glyph, label, keys, run, isOn, isIdle }) => (
        <GlyphButton
          key={label}
          {...{ glyph, label }}
          keys={keys[0]}
          isOn={isOn?.(studio)}
          disabled={isIdle?.(studio)}
          onClick={() => studio.update(() => run(studio))}
        />
      ))}
    </>
  );
}

function Header({ studio, show }: { studio: Studio; show(screen: Screen): void }): JSX.Element {
  const { name, width, height } = mapOn(studio.desk);
  return (
    <header>
      <a class="button glyph" href="./" aria-label="Home" title="Home">
        <Icon name="back" />
      </a>
      <button type="button" class="map-title" title="Name, settings and size" onClick={() => show('map')}>
        <b>{name}</b>
        <small>
          {modeOn(studio.desk).title} · {width} × {height}
        </small>
        <Icon name="settings" />
      </button>
      <nav aria-label="File">
        <GlyphButton glyph="open" label="New or open" keys="Ctrl+O" onClick={() => show('open')} />
        <GlyphButton glyph="download" label="Export" keys="Ctrl+S" onClick={() => show('export')} />
        <Buttons studio={studio} of={HISTORY} />
        <GlyphButton glyph="keys" label="Shortcuts" keys="?" onClick={() => show('keys')} />
        <button type="button" class="publish" onClick={() => show('publish')}>
          Publish
        </button>
      </nav>
      <button type="button" class="primary" title="Test the map (T)" onClick={() => show('test')}>
        <Icon name="play" />
        Test
      </button>
    </header>
  );
}

const SCREEN_KEYS: Readonly<Record<string, Screen>> = {
  T: 'test',
  '?': 'keys',
  'Ctrl+O': 'open',
  'Ctrl+S': 'export',
};

function useShortcuts(studio: Studio, isActive: boolean, show: (screen: Screen) => void): void {
  useWindowEvent('keydown', (event: KeyboardEvent) => {
    const key = keyOf(event);
    const command = COMMANDS.find(({ keys }) => keys.includes(key));
    const isSliding = key.startsWith('Arrow') && event.target instanceof HTMLInputElement;
    if (!isActive || isSliding || !(command || Object.hasOwn(SCREEN_KEYS, key))) return;
    event.preventDefault();
    if (command) studio.update(() => command.run(studio, key));
    else show(SCREEN_KEYS[key]);
  });
}

function Workshop({ draft }: { draft: GameMap | undefined }): JSX.Element {
  const redraw = useRedraw();
  const [studio] = useState(() =>
    createStudio(draft ?? newDraft(EDITABLE_MODES[0], settings().name.trim()), redraw),
  );
  const [screen, setScreen] = useState<Screen>(draft ? null : 'open');
  const [wishes, setWishes] = useState<Record<string, Wish>>({});
  const [mode, map] = [modeOn(studio.desk), mapOn(studio.desk)];
  const close = (): void => setScreen(null);
  const opening = useOpening(studio, close);

  function show(next: Screen): void {
    const [problem] = next === 'test' || next === 'publish' ? review(mapOn(studio.desk)).problems : [];
    opening.forgetError();
    studio.notice = problem ? `Mend this first: ${problem.message}` : null;
    if (problem) studio.update();
    else setScreen(next);
  }

  useShortcuts(studio, screen === null, show);
  const isFileOver = useFileDrop((files) => {
    show('open');
    opening.openFiles(files);
  });
  useEffect(() => {
    const timer = setTimeout(
      () => studio.notice && studio.update(() => Object.assign(studio, { notice: null })),
      NOTICE_MS,
    );
    return () => clearTimeout(timer);
  }, [studio.notice]);
  inspected.editor = studio;

  if (screen === 'test') {
    const onWish = (wish: Wish): void => setWishes({ ...wishes, [map.mode]: wish });
    return <TestPlay {...{ mode, map, onWish }} wish={wishes[map.mode] ?? ALONE} onLeave={close} />;
  }
  return (
    <div class="editor">
      <Header studio={studio} show={show} />
      <fieldset class="toolbox" aria-label="Tools">
        <Buttons studio={studio} of={TOOLS} />
      </fieldset>
      <Palette studio={studio} />
      <div class="board">
        <Easel studio={studio} />
        <Problems studio={studio} />
      </div>
      <footer>
        <Inspector studio={studio} />
        <fieldset class="viewing" aria-label="View">
          <Buttons studio={studio} of={VIEWING} />
        </fieldset>
      </footer>
      {studio.notice && (
        <p class="toast" role="alert">
          {studio.notice}
        </p>
      )}
      {isFileOver && <p class="drop-target">Drop it to edit it</p>}
      {screen === 'open' && <OpenDialog studio={studio} opening={opening} onClose={close} />}
      {screen === 'map' && <MapDialog studio={studio} onClose={close} />}
      {screen === 'export' && <ExportDialog studio={studio} onClose={close} />}
      {screen === 'publish' && <PublishDialog studio={studio} onClose={close} />}
      {screen === 'keys' && <KeysDialog onClose={close} />}
    </div>
  );
}

export function Editor(): JSX.Element | null {
  const [loaded, setLoaded] = useState<{ draft: GameMap | undefined }>();
  useEffect(() => {
    loadDraft().then((draft) => setLoaded({ draft }));
  }, []);
  return loaded ? <Workshop draft={loaded.draft} /> : null;
}
