// The draft, played in the page on the real rules. The map itself is only read.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { contentHash, type GameMap } from '../../shared/engine/maps/map.ts';
import { seatRange, suits } from '../../shared/engine/mode/options.ts';
import { buttonsOfKey } from '../input/bindings.ts';
import { type Frame, nameOf } from '../render/frame.ts';
import { randomSeed } from '../render/local-match.ts';
import { registerPicture } from '../render/physics/terrain.ts';
import { Play } from '../screens/play/play.tsx';
import { settings } from '../storage/settings.ts';
import { TextButton } from '../ui/buttons.tsx';
import { Choices } from '../ui/fields.tsx';
import { useRedraw, useWindowEvent } from '../ui/hooks.ts';
import { Dialog } from '../ui/layout.tsx';
import { modeOf } from './model/modes.ts';
import { startTestMatch, type TestPlayers, type TestRequest, testPlayersFor } from './model/test-match.ts';
import { ToolButton } from './tool-button.tsx';

const SPEEDS = [
  { speed: 1, label: '1×' },
  { speed: 0.5, label: '½×' },
  { speed: 0.25, label: '¼×' },
  { speed: 0.1, label: '⅒×' },
];

interface TestPlayProps {
  readonly map: GameMap;
  readonly request: TestRequest;
  onRequest(request: TestRequest): void;
  onLeave(): void;
}

function PlayersDialog(props: TestPlayProps & { players: TestPlayers; onClose(): void }): JSX.Element {
  const { request, players, onRequest } = props;
  const mode = modeOf(props.map);
  const counts = [...Array(mode.bots ? Math.min(8, mode.seats.max) : 1).keys()].map(String);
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

function TestResult(props: TestPlayProps & { frame: Frame; onAgain(): void }): JSX.Element {
  const { winners = [], title, detail } = modeOf(props.map).outcome(props.frame.world) ?? {};
  const names = winners.map((seat) => nameOf(props.frame, seat)).join(', ');
  return (
    <section class="paper test-result" role="status">
      <h2>{title ?? (names ? `Won by ${names}` : 'Nobody won')}</h2>
      {detail && <p>{detail}</p>}
      <div class="actions">
        <TextButton class="primary" label="Back to editing" onClick={props.onLeave} />
        <TextButton label="Again" onClick={props.onAgain} />
      </div>
    </section>
  );
}

export function TestPlay(props: TestPlayProps): JSX.Element {
  const { map, request, onLeave } = props;
  const redraw = useRedraw();
  const [attempt, setAttempt] = useState(0);
  const [showsPlayers, setShowsPlayers] = useState(false);
  const name = settings().name.trim() || 'Gnome';
  const players = useMemo(() => testPlayersFor(map, request, name), [map, request]);
  const testMatch = useMemo(() => {
    // Views keep best times by a map's id, so each version of a draft has its own.
    const id = `draft-${contentHash(map)}`;
    registerPicture(id, map.picture);
    const { options, members } = players;
    return startTestMatch({ mode: map.mode, map: id, seed: randomSeed(), options }, map, members);
  }, [players, attempt]);
  const speedIndex = SPEEDS.findIndex(({ speed }) => speed === testMatch.speed);
  const [current, slower] = [SPEEDS[speedIndex], SPEEDS[(speedIndex + 1) % SPEEDS.length]];
  const again = (): void => setAttempt(attempt + 1);
  const shortcuts: Record<string, () => unknown> = {
    Digit1: testMatch.stepBack,
    Digit2: () => Object.assign(testMatch, { isPaused: !testMatch.isPaused }),
    Digit3: testMatch.stepForward,
    Digit4: () => Object.assign(testMatch, { speed: slower.speed }),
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
          active?.frame.phase === 'results' && <TestResult {...props} frame={active.frame} onAgain={again} />
        }
      </Play>
      <nav class="test-bar" aria-label="Test">
        <TextButton class="primary" label="Edit" title="Back to editing (Escape)" onClick={onLeave} />
        <ToolButton icon="earlier" label="One frame back" keys="1" onClick={() => press('Digit1')} />
        <ToolButton
          icon={testMatch.isPaused ? 'play' : 'pause'}
          label={testMatch.isPaused ? 'Resume' : 'Pause'}
          keys="2"
          onClick={() => press('Digit2')}
        />
        <ToolButton icon="later" label="One frame on" keys="3" onClick={() => press('Digit3')} />
        <TextButton
          class="tool-button"
          label={current.label}
          title="Speed (4)"
          onClick={() => press('Digit4')}
        />
        <ToolButton icon="restart" label="Start again" keys="5" onClick={again} />
        <TextButton label={`Bots: ${players.members.length - 1}`} onClick={() => setShowsPlayers(true)} />
      </nav>
      {showsPlayers && <PlayersDialog {...props} players={players} onClose={() => setShowsPlayers(false)} />}
    </div>
  );
}
