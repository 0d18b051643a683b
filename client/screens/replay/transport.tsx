// The bar under a replay: its timeline, pace and camera.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { NOBODY } from '../../../shared/world/events.ts';
import { formatTime } from '../../../shared/world/units.ts';
import { IconButton } from '../parts/icon.tsx';
import { type Deck, SPEEDS, seekTo, skipToHighlight, step, tickOf, togglePlay } from './deck.ts';
import { followSeat } from './keys.ts';
import { isFree } from './operator.ts';

/** Marks closer together than this share of the timeline are drawn as one. */
const MARK_SLOTS = 200;
const FREE = -2;

interface Props {
  readonly deck: Deck;
}

function Marks({ deck: { replay, highlights } }: Props): JSX.Element {
  const shareOf = (tick: number): number => (tick - replay.from) / Math.max(1, replay.to - replay.from);
  const slots = new Map(
    highlights.map((each) => [`${Math.round(shareOf(each.tick) * MARK_SLOTS)} ${each.isLoss}`, each]),
  );
  return (
    <div class="marks" aria-hidden="true">
      {[...slots].map(([key, { tick, label, seat, isLoss }]) => {
        const name = replay.players.find((player) => player.seat === seat)?.name;
        const title = name ? `${label} (${name})` : label;
        return (
          <i
            key={key}
            class={isLoss ? 'loss' : 'gain'}
            title={title}
            style={{ left: `${100 * shareOf(tick)}%` }}
          />
        );
      })}
    </div>
  );
}

function Timeline({ deck }: Props): JSX.Element {
  const { from, to } = deck.replay;
  const marks = useMemo(() => <Marks deck={deck} />, [deck]);
  const time = formatTime(tickOf(deck) - from);
  return (
    <div class="timeline">
      <span role="timer">{time}</span>
      <div class="track">
        {marks}
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={time}
          min={from}
          max={to}
          value={Math.round(tickOf(deck))}
          onInput={({ currentTarget }) => seekTo(deck, currentTarget.valueAsNumber)}
        />
      </div>
      <span>{formatTime(to - from)}</span>
    </div>
  );
}

export function Transport({ deck }: Props): JSX.Element {
  const { operator, replay, isPlaying } = deck;
  const isRoaming = operator.followed === NOBODY && isFree(operator);
  return (
    <section class="transport" aria-label="Replay controls">
      <Timeline deck={deck} />
      <select
        aria-label="Speed"
        value={deck.speed}
        onInput={({ currentTarget }) => {
          deck.speed = Number(currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <div class="buttons">
        <IconButton icon="earlier" label="Last highlight" onClick={() => skipToHighlight(deck, -1)} />
        <IconButton icon="back" label="One frame back" onClick={() => step(deck, -1)} />
        <IconButton
          icon={isPlaying ? 'pause' : 'play'}
          label={isPlaying ? 'Pause' : 'Play'}
          onClick={() => togglePlay(deck)}
        />
        <IconButton icon="on" label="One frame on" onClick={() => step(deck, 1)} />
        <IconButton icon="later" label="Next highlight" onClick={() => skipToHighlight(deck, 1)} />
      </div>
      <select
        aria-label="Camera"
        value={isRoaming ? FREE : operator.followed}
        onInput={({ currentTarget }) => followSeat(deck, Number(currentTarget.value))}
      >
        <option value={NOBODY}>Automatic camera</option>
        <option value={FREE} disabled>
          Free camera
        </option>
        {replay.players.map(({ seat, name }) => (
          <option key={seat} value={seat}>
            Follow {name}
          </option>
        ))}
      </select>
    </section>
  );
}
