import { vec } from '../../../shared/math/vec2.ts';
import { NOBODY } from '../../../shared/world/events.ts';
import { seconds } from '../../../shared/world/units.ts';
import { type Deck, seekTo, shiftSpeed, skipToHighlight, step, tickOf, togglePlay } from './deck.ts';
import { follow, pan, zoom } from './operator.ts';

const SKIP_TICKS = seconds(5);
const PAN_PIXELS = 48;
const ZOOM_FACTOR = 1.25;

export function followSeat({ operator, projector: { showing } }: Deck, seat: number): void {
  if (showing) follow(operator, seat, showing.frame);
}

function followNext(deck: Deck): void {
  const seats = deck.replay.players.map(({ seat }) => seat);
  followSeat(deck, seats[seats.indexOf(deck.operator.followed) + 1] ?? NOBODY);
}

/** By the key's place, or for signs, which layouts scatter, by what it prints. */
const ACTIONS: Readonly<Record<string, (deck: Deck) => void>> = {
  Space: togglePlay,
  KeyK: togglePlay,
  ArrowLeft: (deck) => seekTo(deck, tickOf(deck) - SKIP_TICKS),
  ArrowRight: (deck) => seekTo(deck, tickOf(deck) + SKIP_TICKS),
  Home: (deck) => seekTo(deck, deck.replay.from),
  End: (deck) => seekTo(deck, deck.replay.to),
  ',': (deck) => step(deck, -1),
  '.': (deck) => step(deck, 1),
  ArrowDown: (deck) => shiftSpeed(deck, -1),
  ArrowUp: (deck) => shiftSpeed(deck, 1),
  KeyJ: (deck) => skipToHighlight(deck, -1),
  KeyL: (deck) => skipToHighlight(deck, 1),
  KeyW: ({ operator }) => pan(operator, vec(0, PAN_PIXELS)),
  KeyA: ({ operator }) => pan(operator, vec(PAN_PIXELS, 0)),
  KeyS: ({ operator }) => pan(operator, vec(0, -PAN_PIXELS)),
  KeyD: ({ operator }) => pan(operator, vec(-PAN_PIXELS, 0)),
  '+': ({ operator }) => zoom(operator, ZOOM_FACTOR),
  '=': ({ operator }) => zoom(operator, ZOOM_FACTOR),
  '-': ({ operator }) => zoom(operator, 1 / ZOOM_FACTOR),
  KeyF: followNext,
  KeyR: (deck) => followSeat(deck, NOBODY),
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
export function takeKey(deck: Deck, event: KeyboardEvent): void {
  const { code, key, ctrlKey, metaKey, altKey } = event;
  const action = ACTIONS[key] ?? ACTIONS[code];
  const owners =
    code === 'Space' ? 'select, button, [type=file]' : code.startsWith('Key') ? 'dialog' : 'select';
  const isTaken = document.activeElement?.matches(owners) || document.querySelector('dialog[open]');
  if (!action || isTaken || ctrlKey || metaKey || altKey) return;
  event.preventDefault();
  action(deck);
}
