import { threadId, workerData } from 'node:worker_threads';
import { exposeToMainThread } from '../../../server/threads/thread.ts';
import { BadInput } from '../../../shared/engine/world/bad-input.ts';

exposeToMainThread({
  whoAreYou: () => ({ threadId, workerData }),
  refuse() {
    throw new BadInput('No.');
  },
  fail() {
    throw new RangeError('A fault.');
  },
  exit: () => process.exit(1),
  spin() {
    for (;;);
  },
});
