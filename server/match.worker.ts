// The thread of one match whose world is too costly to share one.
import { randomInt } from 'node:crypto';
import { MODES } from '../shared/modes/index.ts';
import { REAL_TIMER } from './matches/scheduler.ts';
import { createMatchJobs, type MatchJobs } from './matches/thread/jobs.ts';
import { lowerThreadPriority } from './threads/priority.ts';
import { exposeToMainThread } from './threads/thread.ts';

const jobs = createMatchJobs(MODES, { nowMs: REAL_TIMER.nowMs, randomWord: () => randomInt(2 ** 32) });

exposeToMainThread({
  ...jobs,
  start(...args) {
    // Loading keeps the usual priority, since people wait for it and it soon ends.
    lowerThreadPriority();
    return jobs.start(...args);
  },
} satisfies MatchJobs);
