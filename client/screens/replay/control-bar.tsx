// The bar under a replay: its timeline, speed and camera.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { formatTime } from '../../../shared/engine/world/units.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { followSeat, highlightTitle, type ReplayControls, SPEEDS, skipToHighlight } from './controls.ts';
import { isFree } from './free-camera.ts';

/** Marks closer together than this fraction of the timeline are drawn as one. */
const MARK_SLOTS = 200;
/** The camera list's value for a camera that was moved by hand. The other values are seats. */
const FREE = -2;

interface Props {
  readonly controls: ReplayControls;
}

function Marks({ controls: { replay, highlights } }: Props): JSX.Element {
  const fractionOf = (tick: number): number => (tick - replay.from) / Math.max(1, replay.to - replay.from);
  const slots = new Map(
    highlights.map((each) => [`${Math.round(fractionOf(each.tick) * MARK_SLOTS)} ${each.isLoss}`, each]),
  );
  return (
    <div class="marks" aria-hidden="true">
      {[...slots].map(([key, highlight]) => {
        const { tick, isLoss } = highlight;
        const title = highlightTitle(replay, highlight);
        const left = `${100 * fractionOf(tick)}%`;
        return <i key={key} class={isLoss ? 'loss' : 'gain'} title={title} style={{ left }} />;
      })}
    </div>
  );
}

function Timeline({ controls }: Props): JSX.Element {
  const { from, to } = controls.replay;
  const marks = useMemo(() => <Marks controls={controls} />, [controls]);
  const time = formatTime(controls.tick() - from);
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
          value={Math.round(controls.tick())}
          onInput={({ currentTarget }) => controls.seek(currentTarget.valueAsNumber)}
        />
      </div>
      <span>{formatTime(to - from)}</span>
    </div>
  );
}

export function ControlBar({ controls }: Props): JSX.Element {
  const { freeCamera, renderer, isPlaying, togglePlay } = controls;
  const followable = (freeCamera.avatar && renderer.active?.frame.members) || [];
  const isManual = freeCamera.followed === NOBODY && isFree(freeCamera);
  return (
    <section class="control-bar" aria-label="Replay controls">
      <Timeline controls={controls} />
      <select
        aria-label="Speed"
        value={controls.speed}
        onInput={({ currentTarget }) => {
          controls.speed = Number(currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <div class="buttons">
        <IconButton icon="earlier" label="Last highlight" onClick={() => skipToHighlight(controls, -1)} />
        <IconButton icon="back" label="One frame back" onClick={() => controls.step(-1)} />
        <IconButton
          icon={isPlaying ? 'pause' : 'play'}
          label={isPlaying ? 'Pause' : 'Play'}
          onClick={togglePlay}
        />
        <IconButton icon="on" label="One frame on" onClick={() => controls.step(1)} />
        <IconButton icon="later" label="Next highlight" onClick={() => skipToHighlight(controls, 1)} />
      </div>
      <select
        aria-label="Camera"
        value={isManual ? FREE : freeCamera.followed}
        onInput={({ currentTarget }) => followSeat(controls, Number(currentTarget.value))}
      >
        <option value={NOBODY}>Automatic camera</option>
        <option value={FREE} disabled>
          Free camera
        </option>
        {followable.map(({ seat, name }) => (
          <option key={seat} value={seat}>
            Follow {name}
          </option>
        ))}
      </select>
    </section>
  );
}
