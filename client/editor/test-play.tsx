// The draft, played in the page on the real rules. The map itself is only read.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { contentHash } from '../../shared/maps/content.ts';
import type { GameMap } from '../../shared/maps/map.ts';
import type { EditableMode } from '../../shared/modes/mode.ts';
import { seatRange, suits } from '../../shared/modes/settings.ts';
import { buttonsOfKey } from '../input/bindings.ts';
import { type Frame, nameOf } from '../render/frame.ts';
import { lendPicture } from '../render/terrain.ts';
import { Choices } from '../screens/parts/choices.tsx';
import { Dialog } from '../screens/parts/dialog.tsx';
import { useRedraw, useWindowEvent } from '../screens/parts/hooks.ts';
import { Play } from '../screens/play/play.tsx';
import { settings } from '../settings.ts';
import { GlyphButton } from './glyph.tsx';
import { type Cast, castFor, type Wish } from './model/cast.ts';
import { type Rehearsal, startRehearsal } from './model/rehearsal.ts';

const SPEEDS = [
  { speed: 1, label: '1×' },
  { speed: 0.5, label: '½×' },
  { speed: 0.25, label: '¼×' },
  { speed: 0.1, label: '⅒×' },
];

export interface TestPlayProps {
  readonly mode: EditableMode;
  readonly map: GameMap;
  readonly wish: Wish;
  onWish(wish: Wish): void;
  onLeave(): void;
}

function begin(mode: EditableMode, map: GameMap, { options, members }: Cast): Rehearsal {
  // Views keep best times by a map's id, so each version of a draft has its own.
  const id = `draft-${contentHash(map)}`;
  lendPicture(id, map.picture);
  const seed = Math.floor(Math.random() * 2 ** 31);
  return startRehearsal(mode, { mode: map.mode, map: id, seed, options }, map, members);
}

function CastDialog(props: TestPlayProps & { cast: Cast; onClose(): void }): JSX.Element {
  const { mode, wish, cast, onWish } = props;
  const counts = Array.from({ length: Math.min(8, mode.seats.max) }, (_, bots) => String(bots));
  const setBots = (bots: number): void =>
    onWish({ bots, options: bots < seatRange(mode, cast.options).max ? wish.options : {} });
  return (
    <Dialog title="Test with" onClose={props.onClose}>
      <Choices
        label="Bots"
        choices={counts.map((value) => ({ value, label: value }))}
        chosen={String(cast.members.length - 1)}
        onChoose={(bots) => setBots(Number(bots))}
      />
      {(mode.options ?? [])
        .filter(({ requires }) => suits(requires, cast.options))
        .map(({ key, label, choices }) => (
          <Choices
            key={key}
            label={label}
            choices={choices.filter(({ value }) => suits(cast.requires, { [key]: value }))}
            chosen={cast.options[key]}
            onChoose={(value) => onWish({ ...wish, options: { ...wish.options, [key]: value } })}
          />
        ))}
    </Dialog>
  );
}

function Verdict(props: { mode: EditableMode; frame: Frame; onAgain(): void; onLeave(): void }): JSX.Element {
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
  const { mode, map, wish, onLeave } = props;
  const redraw = useRedraw();
  const [take, setTake] = useState(0);
  const [showsCast, setShowsCast] = useState(false);
  const cast = useMemo(() => castFor(mode, map, wish, settings().name.trim() || 'Gnome'), [map, wish]);
  const rehearsal = useMemo(() => begin(mode, map, cast), [cast, take]);
  const pace = SPEEDS.findIndex(({ speed }) => speed === rehearsal.speed);
  const again = (): void => setTake(take + 1);
  const pause = (): unknown => Object.assign(rehearsal, { isPaused: !rehearsal.isPaused });
  const slow = (): unknown => Object.assign(rehearsal, { speed: SPEEDS[(pace + 1) % SPEEDS.length].speed });
  const shortcuts: Record<string, () => unknown> = {
    Digit1: rehearsal.stepBack,
    Digit2: pause,
    Digit3: rehearsal.stepForward,
    Digit4: slow,
    Digit5: again,
    Escape: onLeave,
  };
  const press = (code: string): void => {
    shortcuts[code]?.();
    redraw();
  };
  useWindowEvent('keydown', ({ code, ctrlKey, metaKey }: KeyboardEvent) => {
    if (!showsCast && !ctrlKey && !metaKey && !buttonsOfKey(code) && code in shortcuts) press(code);
  });

  return (
    <div class="test-play">
      <Play feed={rehearsal}>
        {({ projector: { showing } }) =>
          showing?.frame.phase === 'results' && (
            <Verdict mode={mode} frame={showing.frame} onAgain={again} onLeave={onLeave} />
          )
        }
      </Play>
      <nav class="transport" aria-label="Test">
        <button type="button" class="primary" title="Back to editing (Escape)" onClick={onLeave}>
          Edit
        </button>
        <GlyphButton glyph="earlier" label="One frame back" keys="1" onClick={() => press('Digit1')} />
        <GlyphButton
          glyph={rehearsal.isPaused ? 'play' : 'pause'}
          label={rehearsal.isPaused ? 'Resume' : 'Pause'}
          keys="2"
          onClick={() => press('Digit2')}
        />
        <GlyphButton glyph="later" label="One frame on" keys="3" onClick={() => press('Digit3')} />
        <button type="button" class="glyph" title="Speed (4)" onClick={() => press('Digit4')}>
          {SPEEDS[pace].label}
        </button>
        <GlyphButton glyph="restart" label="Start again" keys="5" onClick={again} />
        <button type="button" onClick={() => setShowsCast(true)}>
          Bots: {cast.members.length - 1}
        </button>
      </nav>
      {showsCast && <CastDialog {...props} cast={cast} onClose={() => setShowsCast(false)} />}
    </div>
  );
}
