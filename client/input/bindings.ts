// Which key, mouse button or gamepad button holds which `Button`. Keys go by their position, not their letter.
import { Button, MOVE } from '../../shared/engine/world/input.ts';
import { changeSettings, settings } from '../storage/settings.ts';

export interface InputAction {
  readonly name: Exclude<keyof typeof Button, 'Point'>;
  readonly label: string;
  readonly keys: readonly string[];
  /** Indices in the standard gamepad layout. */
  readonly pad: readonly number[];
}

export const ACTIONS: readonly InputAction[] = [
  { name: 'Up', label: 'Up', keys: ['KeyW', 'ArrowUp'], pad: [12] },
  { name: 'Left', label: 'Left', keys: ['KeyA', 'ArrowLeft'], pad: [14] },
  { name: 'Down', label: 'Down', keys: ['KeyS', 'ArrowDown'], pad: [13] },
  { name: 'Right', label: 'Right', keys: ['KeyD', 'ArrowRight'], pad: [15] },
  { name: 'Jump', label: 'Jump', keys: ['Space'], pad: [0, 4] },
  { name: 'Primary', label: 'First tool', keys: ['Mouse0', 'KeyJ'], pad: [7, 2] },
  { name: 'Secondary', label: 'Second tool', keys: ['Mouse2', 'KeyK'], pad: [6, 1] },
  { name: 'Tertiary', label: 'Third tool', keys: ['KeyE', 'KeyL'], pad: [5, 3] },
  { name: 'Restart', label: 'Restart', keys: ['KeyR'], pad: [8] },
  { name: 'Pause', label: 'Pause', keys: ['KeyP'], pad: [10] },
  { name: 'Advance', label: 'One step', keys: ['Period'], pad: [11] },
  { name: 'Slow', label: 'Slow motion', keys: ['Comma'], pad: [4] },
];

/** The keyboard as one player has it, or as the first or the second of two who share it. */
export type KeySet = 'whole' | 'first' | 'second';

/** It adds a second player on the keyboard. No hand rests near it. */
export const JOIN_KEY = 'F2';

const SECOND_KEYS: Partial<Record<InputAction['name'], readonly string[]>> = {
  Up: ['ArrowUp'],
  Left: ['ArrowLeft'],
  Down: ['ArrowDown'],
  Right: ['ArrowRight'],
  Jump: ['Slash', 'Numpad0'],
  Primary: ['Period', 'Numpad1'],
  Secondary: ['Comma', 'Numpad2'],
  Tertiary: ['KeyM', 'Numpad3'],
  Restart: ['Backspace'],
};
/** J and K lie beside the second player's hand, so the first of two players gets these as well. */
const SPARE_KEYS: typeof SECOND_KEYS = { Primary: ['KeyF'], Secondary: ['KeyG'] };

const KEY_LABELS: Record<string, string> = {
  Mouse0: 'Click',
  Mouse1: 'Middle click',
  Mouse2: 'Right click',
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowDown: '↓',
  ArrowRight: '→',
  Period: '.',
  Comma: ',',
  Slash: '/',
};

/** A key cap with one of these alone is hard to read. */
const SMALL_SIGNS: Record<string, string> = {
  '.': 'Full stop',
  ',': 'Comma',
  '/': 'Slash',
  "'": 'Apostrophe',
  '`': 'Backtick',
};

/** What this keyboard prints on a key, as far as the page has found out. */
const printed = new Map<string, string>();

/** Digits keep their names, since some layouts print another sign below them. */
function notePrinted(code: string, key: string): void {
  if (/^\S$/u.test(key) && !/^(Digit|Numpad)/.test(code))
    printed.set(code, key.toUpperCase().length === 1 ? key.toUpperCase() : key);
}

export function notePrintedKey({ code, key, shiftKey, altKey, ctrlKey }: KeyboardEvent): void {
  if (!shiftKey && !altKey && !ctrlKey) notePrinted(code, key);
}

/** Only Chromium tells the layout, and only in a secure context. Elsewhere each key is learnt when it is pressed. */
export async function learnKeyboardLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap?(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap?.().catch(() => undefined);
  for (const [code, key] of layout ?? []) notePrinted(code, key);
}

export function keyLabel(code: string): string {
  const label =
    printed.get(code) ??
    KEY_LABELS[code] ??
    code.replace(/^(Key|Digit)/, '').replace(/([a-z])(?=[A-Z\d])/g, '$1 ');
  return SMALL_SIGNS[label] ?? label;
}

export function keysOf(action: InputAction, set: KeySet = 'whole'): readonly string[] {
  const { keys, secondKeys } = settings();
  if (set === 'second') return secondKeys[action.name] ?? SECOND_KEYS[action.name] ?? [];
  const own = keys[action.name] ?? action.keys;
  if (set === 'whole') return own;
  const spare = SPARE_KEYS[action.name]?.filter((code) => !buttonsOfKey(code)) ?? [];
  return [...own, ...spare].filter((code) => !buttonsOfKey(code, 'second'));
}

/** The second player's main keys, in one line. */
export function describeSecondKeys(): string {
  const keysFor = (buttons: number, separator = ''): string =>
    actionsIn(buttons)
      .flatMap((action) => keysOf(action, 'second').slice(0, 1).map(keyLabel))
      .join(separator);
  const tools = keysFor(Button.Primary | Button.Secondary | Button.Tertiary, ', ');
  return `Move: ${keysFor(MOVE, ' ')} · Jump: ${keysFor(Button.Jump)} · Tools: ${tools}`;
}

export function actionsIn(buttons: number): InputAction[] {
  return ACTIONS.filter(({ name }) => buttons & Button[name]);
}

export function buttonsOfKey(code: string, set: KeySet = 'whole'): number {
  const actions = ACTIONS.filter((action) => keysOf(action, set).includes(code));
  return actions.reduce((buttons, { name }) => buttons | Button[name], 0);
}

/** Escape, Enter and Tab work the menus and the chat. With a modifier held, keys are the browser's shortcuts. */
export const canBind = (code: string): boolean => !/^(Escape|Enter|Tab|)$|^(Control|Alt|Meta)/.test(code);

/**
 * Returns the changed bindings, by action, when `code` is put in a slot of `action`. An action that had the code gets
 * the replaced one in exchange, so nothing does two things.
 */
export function exchange<A extends { readonly name: string }>(
  actions: readonly A[],
  codesOf: (action: A) => readonly string[],
  action: A,
  slot: number,
  code: string,
): Record<string, string[]> {
  const replaced: string | undefined = codesOf(action)[slot];
  const changed: Record<string, string[]> = {};
  for (const other of actions.filter((candidate) => codesOf(candidate).includes(code)))
    changed[other.name] = codesOf(other).flatMap((each) => (each === code ? (replaced ?? []) : each));
  const own = [...(changed[action.name] ?? codesOf(action))];
  own[Math.min(slot, own.length)] = code;
  return { ...changed, [action.name]: own };
}

export function rebind(
  action: InputAction,
  slot: number,
  code: string,
  set: 'whole' | 'second' = 'whole',
): void {
  const field = set === 'second' ? 'secondKeys' : 'keys';
  const changed = exchange(ACTIONS, (each) => keysOf(each, set), action, slot, code);
  changeSettings({ [field]: { ...settings()[field], ...changed } });
}
