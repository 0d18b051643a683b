import { MODES } from '../shared/modes/index.ts';
import { exposeToParent } from './threads/child-process.ts';
import { createMapJobs } from './uploads/map-jobs.ts';

exposeToParent(createMapJobs(MODES));
