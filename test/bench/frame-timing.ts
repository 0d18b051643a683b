// Times the frames of a page while a script plays in it.
import { percentile } from '../../shared/engine/math/scalar.ts';

/** Runs in the page. Returns the gaps between frames in milliseconds. */
async function playAndTime(play, seconds) {
  const held = {};
  const hold = (code, isDown) => {
    if (held[code] !== isDown)
      document.body.dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code, bubbles: true }));
    held[code] = isDown;
  };
  const times = [await new Promise(requestAnimationFrame)];
  while (times.at(-1) - times[0] < seconds * 1000) {
    play((times.at(-1) - times[0]) / 1000, hold);
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

/** The CPU time of the page's main thread, which says more than a frame rate on a machine that is busy. */
async function meterThread(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  return async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
  };
}

/**
 * `play`, a function or its source, runs in the page before each frame. It is given the seconds so far, and
 * `hold(code, isDown)` for the keys.
 */
export async function timeFrames(page, seconds, play) {
  const threadMs = await meterThread(page);
  const before = await threadMs();
  const gapsMs = await page.evaluate(
    `(${playAndTime})(${play}, ${seconds})`.replaceAll('__name', '(f => f)'),
  );
  const round = (value) => Number(value.toFixed(1));
  return {
    framesPerSecond: round((1000 * gapsMs.length) / gapsMs.reduce((sum, gap) => sum + gap)),
    p99FrameMs: round(percentile(gapsMs, 0.99)),
    cpuMsPerFrame: round(((await threadMs()) - before) / gapsMs.length),
  };
}
