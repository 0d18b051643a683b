import { threadId, workerData } from 'node:worker_threads';
import { offer } from '../../../server/threads/offer.ts';
import { BadInput } from '../../../shared/world/bad-input.ts';

offer({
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
