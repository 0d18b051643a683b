// The map editor, at #editor. It knows no mode: all that differs comes from a mode's palette, EditorSpec and view.
import './editor.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { Icon, TextButton } from '../ui/buttons.tsx';
import { KeyHelp } from '../ui/fields.tsx';
import { FileWarnings, useFileDrop } from '../ui/files.tsx';
import { useRedraw, useTimeout, useWindowEvent } from '../ui/hooks.ts';
import { inspected } from '../ui/inspect.ts';
import { Dialog, Toast } from '../ui/layout.tsx';
import { EditorCanvas } from './canvas.tsx';
import { COMMANDS, HISTORY, keyOf, SHORTCUTS, TOOLS, type ToolbarCommand, VIEWING } from './commands.ts';
import { MapDialog } from './dialogs/map.tsx';
import { OpenDialog } from './dialogs/open.tsx';
import { useMapOpener } from './dialogs/opener.ts';
import { ImportDialog } from './dialogs/picture.tsx';
import { ExportDialog, PublishDialog } from './dialogs/share.tsx';
import { type FirstDraft, loadFirstDraft, placeholderDraft } from './drafts/actions.ts';
import { loadListedDraft } from './drafts/from-gallery.ts';
import { guardUnwritten, LEAVING_EVENTS } from './drafts/store.ts';
import { closePlaytest, createEditor, type Editor, notify, saveMap } from './editor.ts';
import { checkDraft } from './model/modes.ts';
import { currentMap, currentMode } from './model/state.ts';
import type { TestRequest } from './model/test-match.ts';
import { Inspector, Palette, Problems } from './panels.tsx';
import { PlaytestPanel } from './playtest/panel.tsx';
import { startPlaytest } from './playtest/playtest.ts';
import { TestPlay } from './test-play.tsx';
import { ToolButton } from './tool-button.tsx';

const NOTICE_MS = 5000;
const ALONE: TestRequest = { bots: 0, options: {} };

type Screen = 'open' | 'map' | 'export' | 'publish' | 'keys' | 'test' | null;

function buttonsOf(editor: Editor, commands: readonly ToolbarCommand[]): JSX.Element[] {
  return commands.map(({ icon, label, keys, run, isOn, isDisabled }) => (
    <ToolButton
      key={label}
      {...{ icon, label }}
      keys={keys[0]}
      isOn={isOn?.(editor)}
      disabled={isDisabled?.(editor)}
      onClick={() => editor.update(() => run(editor))}
    />
  ));
}

/** Says so, if the map cannot be played. */
function isPlayable(editor: Editor): boolean {
  const [problem] = checkDraft(currentMap(editor.state)).problems;
  if (problem) notify(editor, `Mend this first: ${problem.message}`);
  return !problem;
}

function playtest(editor: Editor): void {
  if (!currentMode(editor.state).editor.playtest || !isPlayable(editor)) return;
  closePlaytest(editor);
  editor.playtest = startPlaytest(currentMap(editor.state), () => editor.update());
  editor.update();
}

function Header({ editor, show }: { editor: Editor; show(screen: Screen): void }): JSX.Element {
  const { name, width, height } = currentMap(editor.state);
  const test = (): void => show('test');
  return (
    <header>
      <a class="button tool-button" href="./" aria-label="Home" title="Home">
        <Icon name="back" />
      </a>
      <button type="button" class="map-title" title="Name, settings and size" onClick={() => show('map')}>
        <b>{name}</b>
        <small>
          {currentMode(editor.state).title} · {width} × {height}
        </small>
        <Icon name="settings" />
      </button>
      <nav aria-label="File">
        <ToolButton icon="open" label="Drafts, new or open" keys="Ctrl+O" onClick={() => show('open')} />
        <ToolButton icon="download" label="Export" keys="Ctrl+S" onClick={() => show('export')} />
        {buttonsOf(editor, HISTORY)}
        <ToolButton icon="keys" label="Shortcuts" keys="?" onClick={() => show('keys')} />
        <TextButton class="publish" label="Publish" onClick={() => show('publish')} />
      </nav>
      <TextButton class="primary" icon="play" label="Test" title="Test the map (T)" onClick={test} />
    </header>
  );
}

const SCREEN_KEYS: Readonly<Record<string, Screen>> = {
  T: 'test',
  '?': 'keys',
  'Ctrl+O': 'open',
  'Ctrl+S': 'export',
};

function useShortcuts(editor: Editor, isActive: boolean, show: (screen: Screen) => void): void {
  useWindowEvent('keydown', (event: KeyboardEvent) => {
    const key = keyOf(event);
    const command = [...COMMANDS, { keys: ['P'], run: playtest }].find(({ keys }) => keys.includes(key));
    const isSliding = key.startsWith('Arrow') && event.target instanceof HTMLInputElement;
    if (!isActive || isSliding || !(command || Object.hasOwn(SCREEN_KEYS, key))) return;
    event.preventDefault();
    if (command) editor.update(() => command.run(editor, key));
    else show(SCREEN_KEYS[key]);
  });
}

/** An edit that is under way, such as a stroke, is saved as it stands when the page or the editor is left. */
function useSaveOnLeaving(editor: Editor): void {
  useLayoutEffect(() => {
    const mounted = new AbortController();
    const save = (event: Event): void => {
      saveMap(editor);
      guardUnwritten(event);
    };
    for (const type of LEAVING_EVENTS) addEventListener(type, save, { signal: mounted.signal });
    return () => {
      mounted.abort();
      saveMap(editor);
    };
  }, []);
}

/** A test has an entry of its own in the browser's history, so that Back returns to editing. */
const isTestEntry = (): boolean => history.state?.isTest === true;

function Workspace({ draft, error }: FirstDraft): JSX.Element {
  const redraw = useRedraw();
  const [editor] = useState(() =>
    Object.assign(createEditor(draft ?? placeholderDraft(), redraw), { notice: error ?? null }),
  );
  const [screen, setScreen] = useState<Screen>(draft ? null : 'open');
  const [requests, setRequests] = useState<Record<string, TestRequest>>({});
  const map = currentMap(editor.state);
  const close = (): void => setScreen(null);
  const opener = useMapOpener(editor, close);

  function show(next: Screen): void {
    opener.forgetError();
    if ((next === 'test' || next === 'publish') && !isPlayable(editor)) return;
    editor.notice = null;
    if (next === 'test' && !isTestEntry()) history.pushState({ isTest: true }, '');
    setScreen(next);
  }

  // The test's entry is also left after a reload, and when a dropped file ends the test.
  useLayoutEffect(() => {
    if (screen !== 'test' && isTestEntry()) history.back();
  }, [screen === 'test']);
  useWindowEvent('popstate', () => (isTestEntry() ? show('test') : screen === 'test' && close()));
  useSaveOnLeaving(editor);
  useEffect(() => () => closePlaytest(editor), []);

  useShortcuts(editor, screen === null && opener.warnings.length === 0, show);
  const isFileOver = useFileDrop((files) => {
    show('open');
    opener.openFiles(files, screen === 'open' ? undefined : currentMode(editor.state));
  });
  useTimeout(() => editor.notice && notify(editor, null), NOTICE_MS, editor.notice);
  inspected.editor = editor;

  if (screen === 'test') {
    const onRequest = (request: TestRequest): void => setRequests({ ...requests, [map.mode]: request });
    return <TestPlay map={map} onRequest={onRequest} request={requests[map.mode] ?? ALONE} onLeave={close} />;
  }
  return (
    <div class="editor">
      <Header editor={editor} show={show} />
      <fieldset class="toolbox" aria-label="Tools">
        {buttonsOf(editor, TOOLS)}
      </fieldset>
      <Palette editor={editor} />
      <div class="editor-middle">
        <div class="board">
          <EditorCanvas editor={editor} />
          <Problems editor={editor} />
        </div>
        {editor.playtest && (
          <PlaytestPanel editor={editor} playtest={editor.playtest} onAgain={() => playtest(editor)} />
        )}
      </div>
      <footer>
        <Inspector editor={editor} />
        {currentMode(editor.state).editor.playtest && (
          <ToolButton
            icon="chart"
            label="Is it any good?"
            keys="P"
            isLabelled
            onClick={() => playtest(editor)}
          />
        )}
        <fieldset class="viewing" aria-label="View">
          {buttonsOf(editor, VIEWING)}
        </fieldset>
      </footer>
      <Toast text={editor.notice} />
      {isFileOver && <p class="drop-target">Drop it to edit it</p>}
      {screen === 'open' && <OpenDialog editor={editor} opener={opener} onClose={close} />}
      {opener.importing && <ImportDialog {...opener.importing} onClose={opener.endImport} />}
      {opener.warnings.length > 0 && (
        <Dialog title="About this file" onClose={opener.forgetWarnings}>
          <FileWarnings warnings={opener.warnings} />
        </Dialog>
      )}
      {screen === 'map' && <MapDialog editor={editor} opener={opener} onClose={close} />}
      {screen === 'export' && <ExportDialog editor={editor} onClose={close} />}
      {screen === 'publish' && <PublishDialog editor={editor} onClose={close} />}
      {screen === 'keys' && (
        <Dialog title="Shortcuts" onClose={close}>
          <KeyHelp class="shortcuts" rows={SHORTCUTS} />
        </Dialog>
      )}
    </div>
  );
}

/** `listed` is the id of a map in the gallery, to open as a new draft. */
export function EditorPage({ listed }: { listed?: string }): JSX.Element | null {
  const [loaded, setLoaded] = useState<FirstDraft>();
  useEffect(() => {
    if (!listed) loadFirstDraft().then(setLoaded);
  }, []);
  useEffect(() => {
    if (!listed) return;
    setLoaded(undefined);
    loadListedDraft(listed).then(setLoaded);
  }, [listed]);
  return loaded ? <Workspace {...loaded} /> : null;
}
