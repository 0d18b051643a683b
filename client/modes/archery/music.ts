import { ticksLeft } from '../../../shared/modes/archery/scoring.ts';
import type { Music } from '../../audio/music.ts';

/** A jig. */
export const MUSIC: Music = {
  theme: {
    stepsPerMinute: 300,
    tonic: 57,
    scale: 'dorian',
    wave: 'triangle',
    chords: '0604063026302640',
    melody: `7-47-9 8-66-3 4-77-9 b--8-. b-97-9 a-86-8 7-55-3 4--7-.
      9-bd-b a-86-. a-ca-7 9--7-. 9-bd-b d-a8-a b-86-4 7---..`,
    bass: '0-.4-.',
  },
  ticksLeft,
};
