import { ticksLeft } from '../../../shared/modes/caves/scoring.ts';
import type { Music } from '../../audio/music.ts';

/** A slow tune, like dripping water. */
export const MUSIC: Music = {
  theme: {
    stepsPerMinute: 184,
    tonic: 57,
    scale: 'minor',
    wave: 'sine',
    chords: '0054003456005634',
    melody: `7..4..2. 4---.... 5..7..9. 8---6-.. 7..9..b. 9-7-.... a..7..5. 4---....
      9..7..5. 6..8..a. b---9-7. 4---.... c..9..7. a..8..6. 7-5-3-5. 6---4-..`,
    bass: '0-----4-',
  },
  ticksLeft,
};
