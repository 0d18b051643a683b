import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createSender } from '../../../client/screens/controller/sender.ts';
import { vec } from '../../../shared/engine/math/vec2.ts';
import { Button } from '../../../shared/engine/world/input.ts';

const [BOW, HOOK] = [Button.Primary, Button.Secondary];

let [sent, sender] = [];
beforeEach(() => {
  vi.useFakeTimers();
  sent = [];
  sender = createSender(([, ...held]) => sent.push(held), HOOK);
});
afterEach(() => vi.useRealTimers());

test('a button goes at once, and a thumb that moves 240 times a second costs about 30 packets', () => {
  sender.hold(BOW, null);
  expect(sent).toEqual([[BOW, 0, 0]]);
  for (let move = 1; move <= 250; move++) {
    sender.hold(BOW, vec(move / 250, -0.5));
    vi.advanceTimersByTime(4);
  }
  vi.advanceTimersByTime(40);
  expect(sent.length).toBeLessThanOrEqual(33);
  expect(sent.at(-1)).toEqual([BOW, 100, -50]);
  expect(sent.every(([buttons]) => buttons === BOW)).toBe(true);
});

test('what is held is repeated, until the controls go', () => {
  sender.hold(Button.Left, null);
  vi.advanceTimersByTime(850);
  expect(sent).toEqual(Array(5).fill([Button.Left, 0, 0]));
  sender.stop();
  expect([sent.at(-1), vi.getTimerCount()]).toEqual([[0, 0, 0], 0]);
});

test.each([
  [100, [HOOK, 0, HOOK]],
  [390, [HOOK, HOOK, HOOK]],
])('a drag that starts %i ms after a throw leads to %j', (delayMs, buttons) => {
  sender.hold(HOOK, null);
  vi.advanceTimersByTime(delayMs);
  sender.hold(HOOK, vec(1, 0));
  expect(sent.map(([held]) => held)).toEqual(buttons);
  expect(sent.at(-1)).toEqual([HOOK, 100, 0]);
});
