import { MODES } from '../../shared/modes/index.ts';
import { offer } from '../threads/offer.ts';
import { createWorldJobs } from './world-jobs.ts';

offer(createWorldJobs(MODES));
