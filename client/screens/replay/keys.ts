import { vec } from '../../../shared/math/vec2.ts';
import { NOBODY } from '../../../shared/world/events.ts';
import { seconds } from '../../../shared/world/units.ts';
import {
  type ReplayControls,
  seekTo,
  shiftSpeed,
  skipToHighlight,
  step,
  tickOf,
  togglePlay,
} from './deck.ts';
import { follow, pan, zoom } from './operator.ts';

const SKIP_TICKS = seconds(5);
const PAN_PIXELS = 48;
const ZOOM_FACTOR = 1.25;

export function followSeat({ freeCamera, renderer: { active } }: ReplayControls, seat: number): void {
  if (active) follow(freeCamera, seat, active.frame);
}

function followNext(controls: ReplayControls): void {
  const seats = controls.replay.players.map(({ seat }) => seat);
  followSeat(controls, seats[seats.indexOf(controls.freeCamera.followed) + 1] ?? NOBODY);
}

/** By the key's place, or for signs, which layouts scatter, by what it prints. */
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

export const KEY_HELP: readonly (readonly [does: string, ...keys: string[]])[] = [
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

/** A list keeps its own keys, and a button its space bar. */
export function handleKey(controls: ReplayControls, event: KeyboardEvent): void {
  const { code, key, ctrlKey, metaKey, altKey } = event;
  const action = KEY_ACTIONS[key] ?? KEY_ACTIONS[code];
  const owners =
    code === 'Space' ? 'select, button, [type=file]' : code.startsWith('Key') ? 'dialog' : 'select';
  const isTaken = document.activeElement?.matches(owners) || document.querySelector('dialog[open]');
  if (!action || isTaken || ctrlKey || metaKey || altKey) return;
  event.preventDefault();
  action(controls);
}
