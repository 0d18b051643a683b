// What the replay viewer's buttons and keys work on: the position, the speed and the camera.
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { vec } from '../../../shared/engine/math/vec2.ts';
import type { Replay } from '../../../shared/engine/replay/format.ts';
import { find, NOBODY, SEAT } from '../../../shared/engine/world/entities.ts';
import { seconds, TICK_MS } from '../../../shared/engine/world/units.ts';
import { isDialogOpen } from '../../input/keyboard.ts';
import { type Renderer, render } from '../../render/renderer.ts';
import * as replayPlayer from '../../render/replay-player.ts';
import type { View } from '../../render/view.ts';
import { createViewport } from '../../render/viewport.ts';
import type { KeyHelpRow } from '../../ui/fields.tsx';
import { type FreeCamera, follow, pan, updateFreeCamera, zoom } from './free-camera.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** Above this speed the sounds would only be noise. */
const MAX_AUDIBLE_SPEED = 2;
/** After a stall, or a hidden tab, playback goes on from where it was. */
const MAX_GAP_MS = 250;
const MAX_CAMERA_STEP_MS = 100;
/** A highlight is shown from this long before it. */
const RUN_UP_TICKS = seconds(2);
const SKIP_TICKS = seconds(5);
const PAN_PIXELS = 48;
const ZOOM_FACTOR = 1.25;

export interface Highlight {
  readonly tick: number;
  readonly label: string;
  readonly seat: number;
  readonly isLoss: boolean;
}

export interface ReplayControls {
  readonly replay: Replay;
  readonly highlights: readonly Highlight[];
  readonly renderer: Renderer;
  readonly freeCamera: FreeCamera;
  isPlaying: boolean;
  isMuted: boolean;
  speed: number;
  tick(): number;
  seek(tick: number): void;
  togglePlay(): void;
  step(direction: 1 | -1): void;
  /** Throws where the recording turns out to be damaged. */
  draw(nowMs: number): void;
}

function highlightsOf({ segments }: Replay, { gains = {}, losses = {} }: View['replay'] = {}): Highlight[] {
  const labels = new Map(Object.entries({ ...gains, ...losses }));
  return segments
    .flatMap(({ marks }) => marks)
    .flatMap(([tick, name, seat]) => {
      const label = labels.get(name);
      return label ? [{ tick, label, seat, isLoss: Object.hasOwn(losses, name) }] : [];
    });
}

export function highlightTitle(replay: Replay, { label, seat, tick }: Highlight): string {
  const name = replayPlayer.holderAt(replay, seat, tick)?.name;
  return name ? `${label} (${name})` : label;
}

export function createReplayControls(canvas: HTMLCanvasElement, replay: Replay, view: View): ReplayControls {
  const viewport = createViewport(canvas);
  const player = replayPlayer.createReplayPlayer(replay, view.rules);
  /** A jump waits for the next frame, so that dragging the timeline seeks only once a frame. */
  let jump: number | null = null;
  let drawnAtMs: number | undefined;
  /** The viewport's clock runs at the replay's speed, so that particles and trails do too. */
  let clockMs = 0;
  const applyJump = (): void => {
    if (jump !== null) replayPlayer.jumpTo(player, jump);
    jump = null;
  };
  const controls: ReplayControls = {
    replay,
    highlights: highlightsOf(replay, view.replay),
    renderer: { viewport },
    freeCamera: { viewport, avatar: view.replay?.avatar, followed: NOBODY },
    isPlaying: true,
    isMuted: false,
    speed: 1,
    tick: () => jump ?? player.tick,
    seek(tick) {
      jump = clamp(tick, replay.from, replay.to);
    },
    togglePlay() {
      controls.isPlaying = !controls.isPlaying;
      if (controls.isPlaying && controls.tick() >= replay.to) controls.seek(replay.from);
    },
    step(direction) {
      controls.isPlaying = false;
      applyJump();
      replayPlayer.stepFrame(player, direction);
    },
    draw(nowMs) {
      const { speed, freeCamera, renderer } = controls;
      const elapsedMs = clamp(nowMs - (drawnAtMs ?? nowMs), 0, MAX_GAP_MS) * (controls.isPlaying ? speed : 1);
      drawnAtMs = nowMs;
      clockMs += elapsedMs;
      if (jump !== null) applyJump();
      else controls.isPlaying &&= replayPlayer.advanceReplay(player, elapsedMs / TICK_MS);
      const frame = replayPlayer.replayFrame(player, freeCamera.followed);
      const hasGone = freeCamera.followed !== NOBODY && !find(frame.world, SEAT, freeCamera.followed);
      if (hasGone) follow(freeCamera, NOBODY, frame);
      updateFreeCamera(freeCamera, frame, Math.min(elapsedMs, MAX_CAMERA_STEP_MS) / 1000);
      viewport.isSilent = controls.isMuted || (controls.isPlaying && speed > MAX_AUDIBLE_SPEED);
      render(renderer, frame, view, clockMs);
    },
  };
  return controls;
}

function shiftSpeed(controls: ReplayControls, direction: 1 | -1): void {
  controls.speed = SPEEDS[SPEEDS.indexOf(controls.speed) + direction] ?? controls.speed;
}

/** Going back passes over the highlight that is playing, so that pressing again goes further. */
export function skipToHighlight({ highlights, replay, tick, seek }: ReplayControls, direction: 1 | -1): void {
  const starts = highlights.map((highlight) => highlight.tick - RUN_UP_TICKS);
  const ahead = starts.find((start) => start > tick() + seconds(0.25)) ?? replay.to;
  const behind = starts.filter((start) => start < tick() - seconds(1)).at(-1) ?? replay.from;
  seek(direction > 0 ? ahead : behind);
}

export function followSeat({ freeCamera, renderer: { active } }: ReplayControls, seat: number): void {
  if (active) follow(freeCamera, seat, active.frame);
}

function followNext(controls: ReplayControls): void {
  const seats = controls.renderer.active?.frame.members.map(({ seat }) => seat) ?? [];
  followSeat(controls, seats[seats.indexOf(controls.freeCamera.followed) + 1] ?? NOBODY);
}

/** Letters go by the key's position. Signs go by what the key prints, since their places differ between layouts. */
const KEY_ACTIONS: Readonly<Record<string, (controls: ReplayControls) => void>> = {
  Space: ({ togglePlay }) => togglePlay(),
  KeyK: ({ togglePlay }) => togglePlay(),
  ArrowLeft: ({ seek, tick }) => seek(tick() - SKIP_TICKS),
  ArrowRight: ({ seek, tick }) => seek(tick() + SKIP_TICKS),
  Home: ({ seek, replay }) => seek(replay.from),
  End: ({ seek, replay }) => seek(replay.to),
  ',': ({ step }) => step(-1),
  '.': ({ step }) => step(1),
  ArrowDown: (controls) => shiftSpeed(controls, -1),
  ArrowUp: (controls) => shiftSpeed(controls, 1),
  KeyJ: (controls) => skipToHighlight(controls, -1),
  KeyL: (controls) => skipToHighlight(controls, 1),
  KeyW: ({ freeCamera }) => pan(freeCamera, vec(0, PAN_PIXELS)),
  KeyA: ({ freeCamera }) => pan(freeCamera, vec(PAN_PIXELS, 0)),
  KeyS: ({ freeCamera }) => pan(freeCamera, vec(0, -PAN_PIXELS)),
  KeyD: ({ freeCamera }) => pan(freeCamera, vec(-PAN_PIXELS, 0)),
  '+': ({ freeCamera }) => zoom(freeCamera, ZOOM_FACTOR),
  '=': ({ freeCamera }) => zoom(freeCamera, ZOOM_FACTOR),
  '-': ({ freeCamera }) => zoom(freeCamera, 1 / ZOOM_FACTOR),
  KeyF: followNext,
  KeyR: (controls) => followSeat(controls, NOBODY),
};

export const KEY_HELP: readonly KeyHelpRow[] = [
  ['Play or pause', 'Space', 'K'],
  ['Five seconds back or on', '←', '→'],
  ['One frame back or on', 'Comma', 'Full stop'],
  ['Last or next highlight', 'J', 'L'],
  ['Slower or faster', '↓', '↑'],
  ['Pan', 'Drag', 'W A S D'],
  ['Zoom', 'Pinch', 'Wheel', '+', '−'],
  ['Follow the next player', 'F'],
  ['Automatic camera', 'R'],
];

/**
 * A focused button keeps the space bar. A list keeps Up and Down if it was reached with Tab, since its user has no other
 * way to choose. A list that was clicked keeps no key.
 */
export function listenToKeys(controls: ReplayControls, signal: AbortSignal): void {
  let hasTabbed = false;
  const isTaken = (code: string): boolean | undefined =>
    code === 'Space'
      ? document.activeElement?.matches('button, [type=file]')
      : hasTabbed && /^Arrow(Up|Down)$/.test(code) && document.activeElement?.matches('select');
  const onKey = (event: KeyboardEvent): void => {
    const { code, key, ctrlKey, metaKey, altKey } = event;
    const action = KEY_ACTIONS[key] ?? KEY_ACTIONS[code];
    hasTabbed ||= code === 'Tab';
    if (!action || isTaken(code) || isDialogOpen() || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    action(controls);
  };
  const onPointer = (): void => {
    hasTabbed = false;
  };
  addEventListener('keydown', onKey, { signal });
  addEventListener('pointerdown', onPointer, { signal });
}
