import { closingTick } from '../../../shared/modes/swing/scoring.ts';
import type { Music } from '../../audio/music.ts';

/** A waltz. */
export const MUSIC: Music = {
  theme: {
    stepsPerMinute: 276,
    tonic: 56,
    scale: 'lydian',
    wave: 'triangle',
    chords: '0101521401250140',
    melody: `4-7-b- c---a- b-9-7- 8---.. 5-9-c- d---b- c-a-8- b---..
      e---b- c-a-8- 9-b-d- c---.. b-9-7- 8-a-c- d-b-8- 7---..`,
    bass: '0-4.4.',
  },
  ticksLeft: (world) => closingTick(world) - world.tick,
};
