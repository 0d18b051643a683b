import { MODES } from '../../shared/modes/index.ts';
import { exposeToMainThread } from '../threads/thread.ts';
import { createWorldJobs } from './world-jobs.ts';

exposeToMainThread(createWorldJobs(MODES));
