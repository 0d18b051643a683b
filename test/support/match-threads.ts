// A match's thread as a test on the fake clock needs it: the same jobs and the same copied messages, on this thread.
import { createMatchJobs } from '../../server/matches/thread/jobs.ts';

/** Set `tickMs` to have each tick take that long on the clock. `match()` gives what a real thread would hide. */
export function inlineMatchThread(modes, clock, randomWord) {
  let match;
  // Its clock moves only within a job, by what the job's ticks cost.
  let costMs = 0;
  let busyMs = 0;
  function nowMs() {
    const readMs = busyMs;
    busyMs += costMs;
    costMs = 0;
    return readMs;
  }
  const jobs = createMatchJobs(modes, { nowMs, randomWord }, (started) => {
    match = started;
  });
  const waiting = new Set();
  let freeAtMs = 0;

  function run(name, args) {
    const copied = structuredClone(args);
    const ticksMs = name === 'run' ? args[0].filter(({ type }) => type === 'tick').length * thread.tickMs : 0;
    function answer() {
      costMs = ticksMs;
      return structuredClone(jobs[name](...copied));
    }
    freeAtMs = Math.max(freeAtMs, clock.nowMs()) + ticksMs;
    if (freeAtMs === clock.nowMs() && waiting.size === 0) return new Promise((resolve) => resolve(answer()));
    return new Promise((resolve, reject) => {
      const cancel = clock.at(freeAtMs, () => {
        waiting.delete(fail);
        try {
          resolve(answer());
        } catch (error) {
          reject(error);
        }
      });
      const fail = () => {
        cancel();
        reject(new Error('The worker has ended.'));
      };
      waiting.add(fail);
    });
  }

  const api = Object.fromEntries(Object.keys(jobs).map((name) => [name, (...args) => run(name, args)]));
  const thread = {
    tickMs: 0,
    match: () => match,
    call: (job) => job(api),
    async stop() {
      for (const fail of waiting) fail();
      waiting.clear();
    },
  };
  return thread;
}

/** Returns the match that holds a simulated room's world, on whichever side of the messages that is. */
export const innerMatch = ({ state: { match } }) => match?.link?.thread.match() ?? match;
