import { MODES } from '../../shared/modes/index.ts';
import { offer } from '../threads/offer.ts';
import { createMapJobs } from './map-jobs.ts';

offer(createMapJobs(MODES));
