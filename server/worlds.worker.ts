import { workerData } from 'node:worker_threads';
import { MODES } from '../shared/modes/index.ts';
import { createWorldJobs } from './matches/saves.ts';
import { collectingFirst } from './threads/garbage.ts';
import { exposeToMainThread } from './threads/thread.ts';

const jobs = createWorldJobs(MODES);
exposeToMainThread(workerData === 'slow' ? collectingFirst(jobs) : jobs);
