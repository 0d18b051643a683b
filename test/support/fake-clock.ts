/** Time that passes only when a test says so. It fits the scheduler's Timer. */
export function createFakeClock() {
  let now = 0;
  let calls = [];
  const clock = {
    nowMs: () => now,
    pending: () => calls.length,
    at(timeMs, call) {
      const entry = { timeMs, call };
      // After calls with the same time, so that messages keep their order.
      calls.splice(calls.findLastIndex((other) => other.timeMs <= timeMs) + 1, 0, entry);
      return () => {
        calls = calls.filter((other) => other !== entry);
      };
    },
    after: (delayMs, call) => clock.at(now + Math.max(1, delayMs), call),
    /** Time passes and nothing runs, as when the process is busy. */
    freeze(ms) {
      now += ms;
    },
    async run(ms) {
      const endMs = now + ms;
      while (calls[0]?.timeMs <= endMs) {
        const { timeMs, call } = calls.shift();
        now = Math.max(now, timeMs);
        call();
        // Lets promise chains move on.
        await null;
      }
      now = Math.max(now, endMs);
    },
    async until(condition, maxMs = 60_000) {
      for (const endMs = now + maxMs; !condition(); await clock.run(5)) {
        if (now > endMs) throw new Error(`Still not true after ${maxMs} ms: ${condition}`);
      }
    },
  };
  return clock;
}
