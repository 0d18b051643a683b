// The dialog that chooses a clip, shows it, and saves it as a video or gives a link to it.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Replay } from '../../../shared/engine/replay/format.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { formatTime, seconds } from '../../../shared/engine/world/units.ts';
import { everyFrame } from '../../render/renderer.ts';
import { holderAt } from '../../render/replay-player.ts';
import type { View } from '../../render/view.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { download } from '../../ui/files.tsx';
import { useCanvas } from '../../ui/hooks.ts';
import { Dialog } from '../../ui/layout.tsx';
import { InviteLink } from '../room/invite.tsx';
import {
  addressOfMoment,
  bestHighlight,
  CLIP_LENGTHS,
  type Clip,
  DEFAULT_CLIP_TICKS,
  startBefore,
} from './clip.ts';
import { type Highlight, highlightTitle, type ReplayControls } from './controls.ts';
import {
  type ClipPlayer,
  createClipPlayer,
  drawClip,
  playFromStart,
  progressOf,
  startRecording,
  type VideoCapture,
  videoFormat,
} from './video.ts';

const NO_RECORDER =
  'This browser cannot record a video. Recent versions of Chrome, Edge, Firefox and Safari can.';
const HOW_IT_WORKS = `Saving takes as long as the clip, which is at most ${CLIP_LENGTHS.at(-1)} seconds.`;

/** A clip that leads up to a highlight keeps doing so when its length changes. */
interface Choice extends Clip {
  readonly highlight?: Highlight;
}

/** Whoever has paused in mid-replay has found their moment already. */
function firstChoice({ replay, highlights, freeCamera, isPlaying, tick }: ReplayControls): Choice {
  const choice = { followed: freeCamera.followed, ticks: DEFAULT_CLIP_TICKS };
  if (!isPlaying && tick() < replay.to) return { ...choice, from: Math.floor(tick()) };
  const highlight = bestHighlight(replay, highlights, choice.followed);
  return { ...choice, highlight, from: startBefore(replay, highlight?.tick ?? replay.to, choice.ticks) };
}

interface FieldsProps {
  readonly replay: Replay;
  readonly highlights: readonly Highlight[];
  readonly canFollow: boolean;
  readonly choice: Choice;
  onChoose(choice: Choice): void;
}

function ClipFields({ replay, highlights, canFollow, choice, onChoose }: FieldsProps): JSX.Element {
  const change = (changed: Partial<Choice>): void => {
    const next = { ...choice, ...changed };
    onChoose(next.highlight ? { ...next, from: startBefore(replay, next.highlight.tick, next.ticks) } : next);
  };
  const seats = new Set(canFollow ? replay.players.map(({ seat }) => seat) : []);
  const holders = [...seats].flatMap((seat) => holderAt(replay, seat, choice.from + choice.ticks) ?? []);
  const start = formatTime(choice.from - replay.from);
  return (
    <>
      {highlights.length > 0 && (
        <label class="row">
          Highlight
          <select
            value={choice.highlight ? highlights.indexOf(choice.highlight) : -1}
            onInput={({ currentTarget }) => change({ highlight: highlights[Number(currentTarget.value)] })}
          >
            <option value={-1} disabled>
              My own choice
            </option>
            {highlights.map((highlight, index) => (
              <option key={highlight} value={index}>
                {formatTime(highlight.tick - replay.from).slice(0, -3)} {highlightTitle(replay, highlight)}
              </option>
            ))}
          </select>
        </label>
      )}
      <label class="row">
        Starts at {start}
        <input
          type="range"
          aria-label="Start"
          aria-valuetext={start}
          min={replay.from}
          max={replay.to}
          value={choice.from}
          onInput={({ currentTarget }) => change({ highlight: undefined, from: currentTarget.valueAsNumber })}
        />
      </label>
      <div class="row">
        <select
          aria-label="Length"
          value={choice.ticks}
          onInput={({ currentTarget }) => change({ ticks: Number(currentTarget.value) })}
        >
          {CLIP_LENGTHS.map((length) => (
            <option key={length} value={seconds(length)}>
              {length} seconds
            </option>
          ))}
        </select>
        <select
          aria-label="Camera of the clip"
          value={choice.followed}
          onInput={({ currentTarget }) => change({ followed: Number(currentTarget.value) })}
        >
          <option value={NOBODY}>Automatic camera</option>
          {holders.map(({ seat, name }) => (
            <option key={seat} value={seat}>
              Follow {name}
            </option>
          ))}
        </select>
      </div>
    </>
  );
}

interface ClipDialogProps {
  /** The viewer's own, which stand still while the dialog is open. */
  readonly controls: ReplayControls;
  readonly view: View;
  /** The replay's id, unless it was opened from a file. */
  readonly id?: string;
  /** It has no extension. */
  readonly fileName: string;
  onFault(error: unknown): void;
  onClose(): void;
}

export function ClipDialog({ controls, view, id, fileName, onFault, onClose }: ClipDialogProps): JSX.Element {
  const { replay, highlights, freeCamera } = controls;
  const [choice, setChoice] = useState(() => firstChoice(controls));
  const [status, setStatus] = useState(HOW_IT_WORKS);
  const [isRecording, setIsRecording] = useState(false);
  const recording = useRef<VideoCapture>(null);
  const progress = useRef<HTMLProgressElement>(null);
  const format = useMemo(videoFormat, []);

  function start(element: HTMLCanvasElement, signal: AbortSignal): ClipPlayer {
    const player = createClipPlayer(element, replay, view, choice);
    everyFrame((nowMs) => {
      try {
        drawClip(player, nowMs);
      } catch (error) {
        onFault(error);
      }
      const played = progressOf(player);
      if (progress.current) progress.current.value = played;
      if (played < 1) return;
      if (recording.current) recording.current.finish();
      else playFromStart(player);
    }, signal);
    signal.addEventListener('abort', () => recording.current?.cancel());
    return player;
  }

  const [canvas, player] = useCanvas(start);
  useLayoutEffect(() => {
    if (!player || isRecording) return;
    player.clip = choice;
    player.controls.renderer.viewport.cameraOverride.centre = null;
    playFromStart(player);
  }, [player, choice, isRecording]);

  async function save(): Promise<void> {
    if (!player || !format || recording.current) return;
    setIsRecording(true);
    setStatus('Recording…');
    try {
      recording.current = startRecording(player, format);
      const file = await recording.current.file;
      const name = `${fileName}.${format.extension}`;
      if (file) download(file, name);
      setStatus(file ? `Saved as ${name}` : 'Cancelled. Nothing was saved.');
    } catch (error) {
      setStatus(`The video could not be made. ${(error as Error).message}`);
    }
    recording.current = null;
    setIsRecording(false);
  }

  // One button does both, so that it keeps the focus. The second half of a double click must not cancel.
  const saveOrCancel = ({ detail: clicks }: MouseEvent): void => {
    if (clicks > 1) return;
    if (isRecording) recording.current?.cancel();
    else void save();
  };
  return (
    <Dialog title="Save a clip" onClose={onClose}>
      <div class="clip-preview">
        <canvas ref={canvas} role="img" aria-label="The clip" />
        <progress ref={progress} aria-label={isRecording ? 'Recorded' : 'Played'} />
      </div>
      <fieldset class="clip-fields" aria-label="What the clip shows" disabled={isRecording}>
        <ClipFields
          {...{ replay, highlights, choice }}
          canFollow={!!freeCamera.avatar}
          onChoose={setChoice}
        />
      </fieldset>
      {format && (
        <TextButton class="primary" label={isRecording ? 'Cancel' : 'Save video'} onClick={saveOrCancel} />
      )}
      <p class="note clip-status" role="status">
        {format ? status : NO_RECORDER}
      </p>
      {id ? (
        <InviteLink
          key={choice}
          link={new URL(addressOfMoment(id, replay, choice), location.href).href}
          label="Link to this moment"
          note="The link opens the whole replay at this moment."
        />
      ) : (
        <p class="note">A replay that was opened from a file has no link.</p>
      )}
    </Dialog>
  );
}
