// The draft, played in the page on the real rules. The map itself is only read.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { contentHash, type GameMap } from '../../shared/engine/maps/map.ts';
import type { EditableMode } from '../../shared/engine/mode/mode.ts';
import { seatRange, suits } from '../../shared/engine/mode/options.ts';
import { buttonsOfKey } from '../input/bindings.ts';
import { type Frame, nameOf } from '../render/frame.ts';
import { registerPicture } from '../render/physics/terrain.ts';
import { Play } from '../screens/play/play.tsx';
import { settings } from '../storage/settings.ts';
import { Choices } from '../ui/fields.tsx';
import { useRedraw, useWindowEvent } from '../ui/hooks.ts';
import { Dialog } from '../ui/layout.tsx';
import {
  startTestMatch,
  type TestMatch,
  type TestPlayers,
  type TestRequest,
  testPlayersFor,
} from './model/test-match.ts';
import { ToolButton } from './tool-button.tsx';

const SPEEDS = [
  { speed: 1, label: '1×' },
  { speed: 0.5, label: '½×' },
  { speed: 0.25, label: '¼×' },
  { speed: 0.1, label: '⅒×' },
];

export interface TestPlayProps {
  readonly mode: EditableMode;
  readonly map: GameMap;
  readonly request: TestRequest;
  onRequest(request: TestRequest): void;
  onLeave(): void;
}

function begin(mode: EditableMode, map: GameMap, { options, members }: TestPlayers): TestMatch {
  // Views keep best times by a map's id, so each version of a draft has its own.
  const id = `draft-${contentHash(map)}`;
  registerPicture(id, map.picture);
  const seed = Math.floor(Math.random() * 2 ** 31);
  return startTestMatch(mode, { mode: map.mode, map: id, seed, options }, map, members);
}

function PlayersDialog(props: TestPlayProps & { players: TestPlayers; onClose(): void }): JSX.Element {
  const { mode, request, players, onRequest } = props;
  const counts = Array.from({ length: Math.min(8, mode.seats.max) }, (_, bots) => String(bots));
  const setBots = (bots: number): void =>
    onRequest({ bots, options: bots < seatRange(mode, players.options).max ? request.options : {} });
  return (
    <Dialog title="Test with" onClose={props.onClose}>
      <Choices
        label="Bots"
        choices={counts.map((value) => ({ value, label: value }))}
        chosen={String(players.members.length - 1)}
        onChoose={(bots) => setBots(Number(bots))}
      />
      {(mode.options ?? [])
        .filter(({ requires }) => suits(requires, players.options))
        .map(({ key, label, choices }) => (
          <Choices
            key={key}
            label={label}
            choices={choices.filter(({ value }) => suits(players.requires, { [key]: value }))}
            chosen={players.options[key]}
            onChoose={(value) => onRequest({ ...request, options: { ...request.options, [key]: value } })}
          />
        ))}
    </Dialog>
  );
}

function TestResult(props: {
  mode: EditableMode;
  frame: Frame;
  onAgain(): void;
  onLeave(): void;
}): JSX.Element {
  const { winners = [], title, detail } = props.mode.outcome(props.frame.world) ?? {};
  const names = winners.map((seat) => nameOf(props.frame, seat)).join(', ');
  return (
    <section class="paper verdict" role="status">
      <h2>{title ?? (names ? `Won by ${names}` : 'Nobody won')}</h2>
      {detail && <p>{detail}</p>}
      <div class="actions">
        <button type="button" class="primary" onClick={props.onLeave}>
          Back to editing
        </button>
        <button type="button" onClick={props.onAgain}>
          Again
        </button>
      </div>
    </section>
  );
}

export function TestPlay(props: TestPlayProps): JSX.Element {
  const { mode, map, request, onLeave } = props;
  const redraw = useRedraw();
  const [attempt, setAttempt] = useState(0);
  const [showsPlayers, setShowsPlayers] = useState(false);
  const players = useMemo(
    () => testPlayersFor(mode, map, request, settings().name.trim() || 'Gnome'),
    [map, request],
  );
  const testMatch = useMemo(() => begin(mode, map, players), [players, attempt]);
  const pace = SPEEDS.findIndex(({ speed }) => speed === testMatch.speed);
  const again = (): void => setAttempt(attempt + 1);
  const pause = (): unknown => Object.assign(testMatch, { isPaused: !testMatch.isPaused });
  const slow = (): unknown => Object.assign(testMatch, { speed: SPEEDS[(pace + 1) % SPEEDS.length].speed });
  const shortcuts: Record<string, () => unknown> = {
    Digit1: testMatch.stepBack,
    Digit2: pause,
    Digit3: testMatch.stepForward,
    Digit4: slow,
    Digit5: again,
    Escape: onLeave,
  };
  const press = (code: string): void => {
    shortcuts[code]?.();
    redraw();
  };
  useWindowEvent('keydown', ({ code, ctrlKey, metaKey }: KeyboardEvent) => {
    if (!showsPlayers && !ctrlKey && !metaKey && !buttonsOfKey(code) && code in shortcuts) press(code);
  });

  return (
    <div class="test-play">
      <Play source={testMatch}>
        {({ renderer: { active } }) =>
          active?.frame.phase === 'results' && (
            <TestResult mode={mode} frame={active.frame} onAgain={again} onLeave={onLeave} />
          )
        }
      </Play>
      <nav class="transport" aria-label="Test">
        <button type="button" class="primary" title="Back to editing (Escape)" onClick={onLeave}>
          Edit
        </button>
        <ToolButton icon="earlier" label="One frame back" keys="1" onClick={() => press('Digit1')} />
        <ToolButton
          icon={testMatch.isPaused ? 'play' : 'pause'}
          label={testMatch.isPaused ? 'Resume' : 'Pause'}
          keys="2"
          onClick={() => press('Digit2')}
        />
        <ToolButton icon="later" label="One frame on" keys="3" onClick={() => press('Digit3')} />
        <button type="button" class="glyph" title="Speed (4)" onClick={() => press('Digit4')}>
          {SPEEDS[pace].label}
        </button>
        <ToolButton icon="restart" label="Start again" keys="5" onClick={again} />
        <button type="button" onClick={() => setShowsPlayers(true)}>
          Bots: {players.members.length - 1}
        </button>
      </nav>
      {showsPlayers && <PlayersDialog {...props} players={players} onClose={() => setShowsPlayers(false)} />}
    </div>
  );
}
