import { MODES } from '../shared/modes/index.ts';
import { exposeToMainThread } from './threads/thread.ts';
import { createMapJobs } from './uploads/map-jobs.ts';

exposeToMainThread(createMapJobs(MODES));
