import { beforeEach, expect, test, vi } from 'vitest';
import {
  ACTIONS,
  buttonsOfKey,
  canBind,
  keyLabel,
  keysOf,
  learnKeyboardLayout,
  rebind,
} from '../../client/input/bindings.ts';
import { stickButtons } from '../../client/input/devices.ts';
import { changeSettings } from '../../client/storage/settings.ts';
import { Button } from '../../shared/engine/world/input.ts';

globalThis.dispatchEvent = () => true;
const action = (name) => ACTIONS.find((candidate) => candidate.name === name);

beforeEach(() => changeSettings({ keys: {}, secondKeys: {} }));

test('a key that is in use trades places with the one that it replaces', () => {
  rebind(action('Jump'), 0, 'KeyW');
  expect([buttonsOfKey('KeyW'), buttonsOfKey('Space')]).toEqual([Button.Jump, Button.Up]);
  rebind(action('Left'), 0, 'ArrowLeft');
  expect(keysOf(action('Left'))).toEqual(['ArrowLeft', 'KeyA']);
});

test('no order of changes gives a key two meanings', () => {
  const codes = ['Space', 'KeyW', 'Mouse0', 'KeyQ', 'KeyR'];
  for (let turn = 0; turn < 120; turn++) {
    const [target, code] = [ACTIONS[(turn * 7) % ACTIONS.length], codes[turn % codes.length]];
    rebind(target, (turn >> 2) % 2, code);
    const bound = ACTIONS.flatMap((each) => keysOf(each));
    expect(new Set(bound).size).toBe(bound.length);
    expect(buttonsOfKey(code)).toBe(Button[target.name]);
  }
});

test('the keys of the menus and the modifiers cannot be bound', () => {
  expect(['', 'Escape', 'Enter', 'Tab', 'ControlLeft', 'AltRight', 'MetaLeft'].filter(canBind)).toEqual([]);
  expect(['KeyQ', 'NumpadEnter', 'ShiftLeft', 'Mouse1'].every(canBind)).toBe(true);
});

test('a stick has a dead zone, and forgives a slanting thumb', () => {
  expect(stickButtons({ x: 0.2, y: 0.1 })).toBe(0);
  expect(stickButtons({ x: 0.9, y: -0.4 })).toBe(Button.Right);
  expect(stickButtons({ x: -0.6, y: 0.6 })).toBe(Button.Left | Button.Down);
});

test('two players on the keyboard never share a key, and a lone player keeps all of theirs', () => {
  const meanings = (code) => ['whole', 'first', 'second'].map((set) => buttonsOfKey(code, set));
  expect(meanings('ArrowUp')).toEqual([Button.Up, 0, Button.Up]);
  expect(meanings('KeyF')).toEqual([0, Button.Primary, 0]);
  rebind(action('Jump'), 0, 'KeyJ', 'second');
  rebind(action('Jump'), 1, 'KeyF');
  expect(meanings('KeyJ')).toEqual([Button.Primary, 0, Button.Jump]);
  expect(meanings('KeyF')).toEqual([Button.Jump, Button.Jump, 0]);
});

test("keys are named as the keyboard's layout prints them", async () => {
  const layout = new Map(Object.entries({ KeyW: 'z', Slash: '!', Minus: 'ß', Digit1: '&' }));
  vi.stubGlobal('navigator', { keyboard: { getLayoutMap: async () => layout } });
  await learnKeyboardLayout();
  vi.unstubAllGlobals();
  expect([...layout.keys(), 'Numpad0', 'ShiftLeft'].map(keyLabel)).toEqual([
    'Z',
    '!',
    'ß',
    '1',
    'Numpad 0',
    'Shift Left',
  ]);
});
