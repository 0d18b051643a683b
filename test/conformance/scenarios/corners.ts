import { everyHazard } from '../../bench/corners/match-stats.ts';

// These matches end before the hazards would come in by themselves.
export default [{ title: 'corners', options: everyHazard('always') }];
