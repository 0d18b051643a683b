// Which key, mouse button or gamepad button holds which `Button`. Keys go by their position, not their letter.
import { Button } from '../../shared/engine/world/input.ts';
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

export const KEYS_PER_ACTION = 2;
export const PAD_LABELS = ['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'Back', 'Start', 'L3', 'R3'];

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
};

/** What this keyboard prints on a key, as far as the page has found out. */
const printed = new Map<string, string>();

export function notePrintedKey(code: string, key: string): void {
  if (/^\p{L}$/u.test(key)) printed.set(code, key.toUpperCase());
}

export function keyLabel(code: string): string {
  return (
    printed.get(code) ?? KEY_LABELS[code] ?? code.replace(/^(Key|Digit)/, '').replace(/\B(?=[A-Z])/g, ' ')
  );
}

export function keysOf(action: InputAction): readonly string[] {
  return settings().keys[action.name] ?? action.keys;
}

export function actionsIn(buttons: number): InputAction[] {
  return ACTIONS.filter(({ name }) => buttons & Button[name]);
}

export function buttonsWhere(isHeld: (action: InputAction) => boolean): number {
  return ACTIONS.reduce((buttons, action) => (isHeld(action) ? buttons | Button[action.name] : buttons), 0);
}

export function buttonsOfKey(code: string): number {
  return buttonsWhere((action) => keysOf(action).includes(code));
}

/** Escape, Enter and Tab work the menus and the chat. With a modifier held, keys are the browser's shortcuts. */
export const canBind = (code: string): boolean => !/^(Escape|Enter|Tab|)$|^(Control|Alt|Meta)/.test(code);

/** An action that had the key gets the replaced one in exchange, so no key does two things. */
export function rebind(action: InputAction, slot: number, code: string): void {
  const replaced: string | undefined = keysOf(action)[slot];
  const keys = { ...settings().keys };
  for (const other of ACTIONS.filter((candidate) => keysOf(candidate).includes(code))) {
    keys[other.name] = keysOf(other).flatMap((key) => (key === code ? (replaced ?? []) : key));
  }
  const own = [...(keys[action.name] ?? keysOf(action))];
  own[Math.min(slot, own.length)] = code;
  changeSettings({ keys: { ...keys, [action.name]: own } });
}
