import { ticksLeft } from '../../../shared/modes/corners/state.ts';
import type { Music } from '../../audio/music.ts';

/** A march. */
export const MUSIC: Music = {
  theme: {
    stepsPerMinute: 264,
    tonic: 55,
    scale: 'mixolydian',
    wave: 'square',
    chords: '0063006433006634',
    melody: `7.74.47. 9-87-4.. 6.63.68. a-7-5-.. 7.74.79. b-9-7-9. a.8.6.8. b---8-..
      a-a-ca7. 5.7.a-.. 9-9-b97. 4.7.9-.. 8.a.d-a. 8-6-8-a. c-a-7-5. 6-8-b-..`,
    bass: '0.4.0.44',
  },
  ticksLeft,
};
