// What the replay viewer's buttons and keys work on: the position, the speed and the camera.

import { clamp } from '../../../shared/engine/math/scalar.ts';
import { vec } from '../../../shared/engine/math/vec2.ts';
import type { Replay } from '../../../shared/engine/replay/format.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { seconds, TICK_MS } from '../../../shared/engine/world/units.ts';
import { isDialogOpen } from '../../input/keyboard.ts';
import { type Renderer, render } from '../../render/renderer.ts';
import {
  advanceReplay,
  createReplayPlayer,
  jumpTo,
  type ReplayPlayer,
  replayFrame,
  stepFrame,
} from '../../render/replay-player.ts';
import type { View } from '../../render/view.ts';
import { createViewport } from '../../render/viewport.ts';
import type { KeyHelpRow } from '../../ui/fields.tsx';
import { type FreeCamera, follow, pan, updateFreeCamera, zoom } from './free-camera.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** Above this speed the sounds would only be noise. */
const MAX_AUDIBLE_SPEED = 2;
/** After a stall, or a hidden tab, playback goes on from where it was. */
const MAX_GAP_MS = 250;
/** A highlight is shown from this long before it. */
const RUN_UP_TICKS = seconds(2);
const MAX_CAMERA_STEP_MS = 100;
const SKIP_TICKS = seconds(5);
const PAN_PIXELS = 48;
const ZOOM_FACTOR = 1.25;

interface Highlight {
  readonly tick: number;
  readonly label: string;
  readonly seat: number;
  readonly isLoss: boolean;
}

export interface ReplayControls {
  readonly replay: Replay;
  readonly view: View;
  readonly player: ReplayPlayer;
  readonly highlights: readonly Highlight[];
  readonly renderer: Renderer;
  readonly freeCamera: FreeCamera;
  isPlaying: boolean;
  speed: number;
  /** The tick to jump to. A jump waits for the next frame, so that dragging the timeline seeks once a frame. */
  jump: number | null;
  drawnAtMs: number | null;
  /** The viewport's clock. It runs at the replay's speed, so that particles and trails do too. */
  clockMs: number;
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

export function createReplayControls(canvas: HTMLCanvasElement, replay: Replay, view: View): ReplayControls {
  const viewport = createViewport(canvas);
  return {
    replay,
    view,
    player: createReplayPlayer(replay, view.rules),
    highlights: highlightsOf(replay, view.replay),
    renderer: { viewport },
    freeCamera: { viewport, avatar: view.replay?.avatar, followed: NOBODY },
    isPlaying: true,
    speed: 1,
    jump: null,
    drawnAtMs: null,
    clockMs: 0,
  };
}

export const tickOf = ({ jump, player }: ReplayControls): number => jump ?? player.tick;
export const isAtEnd = (controls: ReplayControls): boolean => tickOf(controls) >= controls.replay.to;

export function seekTo(controls: ReplayControls, tick: number): void {
  controls.jump = clamp(tick, controls.replay.from, controls.replay.to);
}

function applyJump(controls: ReplayControls): void {
  if (controls.jump !== null) jumpTo(controls.player, controls.jump);
  controls.jump = null;
}

export function togglePlay(controls: ReplayControls): void {
  controls.isPlaying = !controls.isPlaying;
  if (controls.isPlaying && isAtEnd(controls)) seekTo(controls, controls.replay.from);
}

export function step(controls: ReplayControls, direction: 1 | -1): void {
  controls.isPlaying = false;
  applyJump(controls);
  stepFrame(controls.player, direction);
}

function shiftSpeed(controls: ReplayControls, direction: 1 | -1): void {
  controls.speed = SPEEDS[SPEEDS.indexOf(controls.speed) + direction] ?? controls.speed;
}

/** Going back passes over the highlight that is playing, so that pressing again goes further. */
export function skipToHighlight(controls: ReplayControls, direction: 1 | -1): void {
  const starts = controls.highlights.map(({ tick }) => tick - RUN_UP_TICKS);
  const now = tickOf(controls);
  const ahead = starts.find((start) => start > now + seconds(0.25)) ?? controls.replay.to;
  const behind = starts.filter((start) => start < now - seconds(1)).at(-1) ?? controls.replay.from;
  seekTo(controls, direction > 0 ? ahead : behind);
}

/** Throws where the recording turns out to be damaged. */
export function drawReplay(controls: ReplayControls, nowMs: number): void {
  const elapsedMs = clamp(nowMs - (controls.drawnAtMs ?? nowMs), 0, MAX_GAP_MS);
  const pacedMs = elapsedMs * (controls.isPlaying ? controls.speed : 1);
  controls.drawnAtMs = nowMs;
  controls.clockMs += pacedMs;
  if (controls.jump !== null) applyJump(controls);
  else controls.isPlaying &&= advanceReplay(controls.player, pacedMs / TICK_MS);
  const { player, freeCamera, renderer, view } = controls;
  const frame = replayFrame(player, freeCamera.followed);
  updateFreeCamera(freeCamera, frame, Math.min(pacedMs, MAX_CAMERA_STEP_MS) / 1000);
  renderer.viewport.isSilent = controls.isPlaying && controls.speed > MAX_AUDIBLE_SPEED;
  render(renderer, frame, view, controls.clockMs);
}

export function followSeat({ freeCamera, renderer: { active } }: ReplayControls, seat: number): void {
  if (active) follow(freeCamera, seat, active.frame);
}

function followNext(controls: ReplayControls): void {
  const seats = controls.replay.players.map(({ seat }) => seat);
  followSeat(controls, seats[seats.indexOf(controls.freeCamera.followed) + 1] ?? NOBODY);
}

/** Letters go by the key's position. Signs go by what the key prints, since their places differ between layouts. */
const KEY_ACTIONS: Readonly<Record<string, (controls: ReplayControls) => void>> = {
  Space: togglePlay,
  KeyK: togglePlay,
  ArrowLeft: (controls) => seekTo(controls, tickOf(controls) - SKIP_TICKS),
  ArrowRight: (controls) => seekTo(controls, tickOf(controls) + SKIP_TICKS),
  Home: (controls) => seekTo(controls, controls.replay.from),
  End: (controls) => seekTo(controls, controls.replay.to),
  ',': (controls) => step(controls, -1),
  '.': (controls) => step(controls, 1),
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
  ['One frame back or on', ',', '.'],
  ['Last or next highlight', 'J', 'L'],
  ['Slower or faster', '↓', '↑'],
  ['Pan', 'Drag', 'W A S D'],
  ['Zoom', 'Pinch', 'Wheel', '+', '−'],
  ['Follow the next player', 'F'],
  ['Automatic camera', 'R'],
];

/** A focused list keeps its own keys, and a focused button keeps the space bar. */
export function handleKey(controls: ReplayControls, event: KeyboardEvent): void {
  const { code, key, ctrlKey, metaKey, altKey } = event;
  const action = KEY_ACTIONS[key] ?? KEY_ACTIONS[code];
  const owners =
    code === 'Space' ? 'select, button, [type=file]' : code.startsWith('Key') ? 'dialog' : 'select';
  const isTaken = document.activeElement?.matches(owners) || isDialogOpen();
  if (!action || isTaken || ctrlKey || metaKey || altKey) return;
  event.preventDefault();
  action(controls);
}
