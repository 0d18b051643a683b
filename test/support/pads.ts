// Simulated gamepads for a page. A press lasts two frames, however slow those are.

export const PAD = { A: 0, B: 1, X: 2, Y: 3, LB: 4, START: 9, UP: 12, DOWN: 13, LEFT: 14, RIGHT: 15 };

/** Runs in the page, or in Node with `navigator` stubbed. */
export function installPads() {
  globalThis.pads = [null, null, null, null, null];
  globalThis.plugPad = (index, more) => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    pads[index] = { index, id: 'Xbox Controller', mapping: 'standard', axes: [0, 0, 0, 0], buttons, ...more };
  };
  navigator.getGamepads = () => pads;
}

/** Call it before the page is opened. After a reload, no pad is plugged in. */
export async function padsOn(page) {
  await page.addInitScript(installPads);
  const inPage = (change, ...values) =>
    page.evaluate(`(async () => {
      (${change})(...${JSON.stringify(values)});
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    })()`);
  const set = (index, button, pressed) =>
    inPage(
      (index, button, pressed) => Object.assign(pads[index].buttons[button], { pressed }),
      index,
      button,
      pressed,
    );
  /** It is one call, so that no delay between two calls can make the press a long one. */
  const tap = (index, button) =>
    page.evaluate(
      async ([index, button]) => {
        for (const pressed of [true, false]) {
          pads[index].buttons[button].pressed = pressed;
          for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        }
      },
      [index, button],
    );
  return {
    set,
    tap,
    plug: (index, more = {}) => inPage((index, more) => plugPad(index, more), index, more),
    unplug: (index) => inPage((index) => pads.splice(index, 1, null), index),
    tilt: (index, axes) => inPage((index, axes) => Object.assign(pads[index], { axes }), index, axes),
    /** Presses the first pad's D-pad until the focus is on this element. */
    async focus(locator, way = PAD.DOWN) {
      await locator.waitFor();
      for (let presses = 0; presses < 120; presses++) {
        if (await locator.evaluate((element) => element === document.activeElement)) return;
        await tap(0, way);
      }
      throw new Error(`A pad cannot reach ${locator}.`);
    },
  };
}
