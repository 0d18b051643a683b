import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { aimStick, PAD_ACTIONS, padButtons, padLabel, rebindPad } from '../../client/input/pad-bindings.ts';
import { connectedPads, pollPads } from '../../client/input/pads.ts';
import { changeSettings } from '../../client/storage/settings.ts';
import { Button } from '../../shared/engine/world/input.ts';
import { installPads, PAD } from '../support/pads.ts';

beforeEach(() => {
  vi.stubGlobal('navigator', {});
  vi.stubGlobal('dispatchEvent', () => true);
  installPads();
  pollPads(0);
  changeSettings({ pads: {} });
});
afterEach(() => vi.unstubAllGlobals());

const action = (name) => PAD_ACTIONS.find((each) => each.name === name);

/** Returns the first pad, once it has shown this state. */
function show(more, button = undefined) {
  plugPad(0, more);
  if (button !== undefined) pads[0].buttons[button].pressed = true;
  pollPads(0);
  return connectedPads()[0];
}

const odd = (axes, button) => show({ id: 'Odd pad', mapping: '', axes }, button);
const effectOf = (pad) => [padButtons(pad), Math.hypot(aimStick(pad).x, aimStick(pad).y)];

test('a pad of unknown layout neither walks nor aims by itself', () => {
  expect(effectOf(odd([-1, 1, -1, -1, 0, 3.28]))).toEqual([0, 0]);
  // Some triggers read 0 until they are first pulled.
  odd([-1, 1, 0, 0]);
  expect(effectOf(odd([-1, 1, -1, -1]))).toEqual([0, 0]);
});

test('its first stick walks once it has been centred, and any axis can be bound to aim or to a tool', () => {
  const pad = odd([0, 0, -1, 0, 0]);
  rebindPad(pad, action('AimRight'), 0, 'Axis3+');
  rebindPad(pad, action('AimDown'), 0, 'Axis4-');
  rebindPad(pad, action('Primary'), 0, 'Axis2+');
  odd([0, 0, 0, 0, 0]);
  odd([1, 0, 1, -0.6, 0.8]);
  expect([padButtons(pad), aimStick(pad)]).toEqual([Button.Right | Button.Primary, { x: -0.6, y: -0.8 }]);
});

test('a button trades places with the one that it replaces, on that model alone', () => {
  rebindPad(odd([]), action('Jump'), 0, 'Button2');
  expect([PAD.X, PAD.A].map((button) => padButtons(odd([], button)))).toEqual([Button.Jump, Button.Primary]);
  expect(padButtons(show({}, PAD.X))).toBe(Button.Primary);
});

test('LB is slow motion where a mode has that, and jumps elsewhere', () => {
  const pad = show({}, PAD.LB);
  expect([Button.Jump | Button.Slow, Button.Jump, 0].map((offered) => padButtons(pad, offered))).toEqual([
    Button.Slow,
    Button.Jump,
    Button.Jump,
  ]);
});

test.each([
  ['Xbox Wireless Controller (STANDARD GAMEPAD Vendor: 045e Product: 0b13)', 'standard', 'A', 'RT'],
  ['Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)', 'standard', '✕', 'R2'],
  ['057e-2009-Pro Controller', 'standard', 'B', 'ZR'],
  ['054c-0268-PLAYSTATION(R)3 Controller', '', 'Button 1', 'Button 8'],
])('the buttons of %s have their own names', (id, mapping, ...names) => {
  const pad = show({ id, mapping });
  expect(['Button0', 'Button7'].map((input) => padLabel(pad, input))).toEqual(names);
});
