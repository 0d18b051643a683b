// Plays a mode's lesson in Chromium with real key, mouse and touch events. The page draws a frame only when the test
// asks for one, and its clock moves only then, so the machine's speed changes nothing.
import { expect } from 'vitest';
import { actionsIn } from '../../client/input/bindings.ts';
import { MOVE } from '../../client/input/devices.ts';
import { DRAG_WAIT_MS } from '../../client/input/touch.tsx';
import { clamp } from '../../shared/engine/math/scalar.ts';
import { findMode } from '../../shared/engine/mode/mode.ts';
import { buttonsToward } from '../../shared/engine/world/input.ts';
import { MODES } from '../../shared/modes/index.ts';
import { onPage, PHONE, read, until } from './browser.ts';
import { button, SMALL } from './pages.ts';

export const LESSON_DEVICES = ['keyboard and mouse', 'touch'];

const DRAG_PIXELS = 48;
const MAX_STEP_TICKS = 60 * 60;

/** Runs in the page, before its own code. */
function controlFrames() {
  const { requestAnimationFrame: requestRealFrame } = globalThis;
  const waiting = new Map();
  let [lastId, nowMs] = [0, 1000];
  globalThis.requestAnimationFrame = (run) => waiting.set(++lastId, run) && lastId;
  globalThis.cancelAnimationFrame = (id) => waiting.delete(id);
  const runFrame = (ms) => {
    for (const [id, run] of [...waiting]) if (waiting.delete(id)) run(ms);
  };
  globalThis.runTicks = (ticks) => {
    // Slightly more than a tick, so that rounding never loses one.
    nowMs += ticks * (1000 / 60 + 1e-6);
    runFrame(nowMs);
  };
  globalThis.releaseFrames = function next(ms = performance.now()) {
    requestRealFrame(next);
    runFrame(ms);
  };
}

/** Runs in the page, before its own code. While `isDragging`, a touch button waits for its drag however long it takes. */
function watchPointers(dragWaitMs) {
  const { setTimeout: setRealTimeout } = globalThis;
  globalThis.setTimeout = (run, ms, ...rest) =>
    setRealTimeout(run, globalThis.isDragging && ms === dragWaitMs ? 600_000 : ms, ...rest);
  globalThis.pointers = {};
  for (const type of ['pointerdown', 'pointermove'])
    addEventListener(type, ({ pointerId, x, y }) => Object.assign(pointers, { [pointerId]: { x, y } }), true);
  addEventListener(
    'pointerup',
    ({ pointerId, pointerType }) => pointerType === 'mouse' || delete pointers[pointerId],
  );
}

/** Chromium holds a move back until its next real frame. */
const untilPointerAt = (page, place) =>
  until(
    page,
    (_, { x, y }) => Object.values(pointers).some((at) => Math.hypot(at.x - x, at.y - y) < 1.5),
    place,
  );

const buttonOf = (page, label) =>
  page.evaluate((label) => {
    const { view, frame } = tumbledown.renderer.active;
    return view.controls(frame.world).find((control) => control.label === label).button;
  }, label);

function keyboardAndMouse(page) {
  const held = new Map();
  const send = (code, way) =>
    code.startsWith('Mouse')
      ? page.mouse[way]({ button: code === 'Mouse0' ? 'left' : 'right' })
      : page.keyboard[way](code);
  const hold = async (holder, buttons) => {
    const [before, codes] = [held.get(holder) ?? [], actionsIn(buttons).map(({ keys }) => keys[0])];
    held.set(holder, codes);
    for (const code of before) if (!codes.includes(code)) await send(code, 'up');
    for (const code of codes) if (!before.includes(code)) await send(code, 'down');
  };
  const pointAt = async (place) => {
    const { x, y } = await onPage(page, place);
    const { width, height } = page.viewportSize();
    const inside = { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) };
    await page.mouse.move(inside.x, inside.y);
    await untilPointerAt(page, inside);
  };
  return {
    pointAt,
    move: (x, y = 0) => hold('move', buttonsToward({ x, y })),
    async press(label, aim) {
      if (aim) await pointAt(aim.at);
      const button = await buttonOf(page, label);
      await hold(label, button & ~MOVE || button);
    },
    async release(label) {
      for (const holder of label ? [label] : [...held.keys()]) await hold(holder, 0);
    },
  };
}

async function fingers(page) {
  const devtools = await page.context().newCDPSession(page);
  const down = new Map();
  let lastId = 0;
  const send = (type, touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  const put = async (holder, { x, y }) => {
    const before = down.get(holder);
    down.set(holder, { x, y, id: before?.id ?? ++lastId });
    await send(before ? 'touchMove' : 'touchStart', [...down.values()]);
    await untilPointerAt(page, { x, y });
  };
  const lift = async (holder) => {
    const finger = down.get(holder);
    if (down.delete(holder)) await send('touchEnd', [finger]);
  };
  const drag = async (holder, locator, { x, y }) => {
    const box = await locator.boundingBox();
    const start = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    if (!down.has(holder)) await put(holder, start);
    if (x || y) await put(holder, { x: start.x + x * DRAG_PIXELS, y: start.y + y * DRAG_PIXELS });
  };
  return {
    pointAt: async (place) => put('point', await onPage(page, place)),
    move: (x, y = 0) => (x || y ? drag('move', page.locator('.touch-stick'), { x, y }) : lift('move')),
    async press(label, aim) {
      const [x, y] = aim ? [aim.at.x - aim.from.x, aim.at.y - aim.from.y] : [0, 0];
      const scale = (aim?.push ?? 1) / (Math.hypot(x, y) || 1);
      const locator = page.locator('.touch-button').getByText(label, { exact: true });
      await page.evaluate(`globalThis.isDragging = ${!!aim}`);
      await drag(label, locator, { x: x * scale, y: y * scale });
      // A button that aims waits a moment for a drag.
      await until(page, ({ devices }, holder) => devices.held.has(holder), `touch ${label}`);
    },
    async release(label) {
      for (const holder of label ? [label] : [...down.keys()]) await lift(holder);
    },
  };
}

/** Runs in the page. It stops early at the end of the step, or once `holds`. */
function runInPage({ lesson }, { ticks, stride, argument }, holds) {
  for (let left = ticks; left > 0 && !lesson.ending; left -= stride) {
    if (holds?.(tumbledown.renderer.active.frame.world, argument)) return true;
    runTicks(Math.min(stride, left));
  }
  return !!lesson.ending;
}

/**
 * Opens a mode's card as a beginner, plays each step with its function from `steps`, and goes on to the match.
 * A step that has not ended when its function returns runs on, with the controls held as they are.
 */
export async function finishLesson(game, mode, device, steps) {
  const isTouch = device === 'touch';
  const page = await game.newPage(isTouch ? PHONE : SMALL, { isBeginner: true });
  const hands = isTouch ? await fingers(page) : keyboardAndMouse(page);
  await page.addInitScript(controlFrames);
  await page.addInitScript(watchPointers, DRAG_WAIT_MS);
  await page.goto(game.server.url);
  await page.locator('.card', { hasText: findMode(MODES, mode).title }).click();
  await until(page, ({ lesson }) => runTicks(0) ?? (lesson && !!document.querySelector('.step')));
  expect(await read(page, ({ lesson }) => lesson.lesson.steps.length)).toBe(steps.length);

  const run = (ticks, stride, holds, argument) =>
    page.evaluate(
      `(${runInPage})(tumbledown, ${JSON.stringify({ ticks, stride, argument })}, ${holds ?? 'undefined'})`,
    );
  const player = {
    ...hands,
    page,
    isTouch,
    /** Plays so many ticks, and returns whether the step has ended. */
    run: (ticks) => run(ticks, 5),
    /** Plays until `holds(world, argument)`, which runs in the page, or the end of the step. */
    runUntil: async (holds, argument) => expect(await run(MAX_STEP_TICKS, 1, holds, argument)).toBe(true),
    /** Returns `pick(world, argument)`, which runs in the page. */
    read: (pick, argument) =>
      page.evaluate(`(${pick})(tumbledown.renderer.active.frame.world, ${JSON.stringify(argument)})`),
    goal: () => read(page, ({ lesson, frame }) => lesson.lesson.steps[lesson.index].goal?.(frame.world)),
  };
  for (const [index, playStep] of steps.entries()) {
    // The bar's height settles the camera, and is measured after the frame in which it changes.
    for (let frames = 0; frames < 3; frames++) await run(4, 4);
    await playStep(player);
    await run(MAX_STEP_TICKS, 5);
    const ending = await read(
      page,
      ({ lesson: { ending } }) => ending?.failure ?? (ending ? 'done' : 'stuck'),
    );
    expect(`Step ${index + 1}: ${ending}`).toBe(`Step ${index + 1}: done`);
    await hands.release();
    await read(page, ({ lesson }) => {
      while (lesson.ending && !lesson.isFinished) runTicks(5);
    });
  }
  await page.evaluate(() => [runTicks(7), releaseFrames()]);
  await button(page, 'Play').click();
  await until(page, ({ session, frame }, mode) => session?.room.mode === mode && frame.seat >= 0, mode);
  return page;
}
