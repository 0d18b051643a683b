import { MODES } from '../shared/modes/index.ts';
import { createWorldJobs } from './matches/saves.ts';
import { exposeToMainThread } from './threads/thread.ts';

exposeToMainThread(createWorldJobs(MODES));
