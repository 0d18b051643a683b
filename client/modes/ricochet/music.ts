import { only } from '../../../shared/engine/world/entities.ts';
import { ROUND } from '../../../shared/modes/ricochet/state.ts';
import type { Music } from '../../audio/music.ts';

/** A tune that bounces. */
export const MUSIC: Music = {
  theme: {
    stepsPerMinute: 240,
    tonic: 60,
    scale: 'major',
    wave: 'triangle',
    chords: '0304034052305214',
    melody: `7.4.9.4. a.5.7.5. 9.7.b.7. 8.6.4... 7.4.9.4. a.7.c.a. b.8.6.8. 7.4.7...
      c.9.7.9. b.9.6... a.7.5.7. 9.7.4... 5.7.9.c. b.9.6.9. a.8.5.8. 6.8.b.8.`,
    bass: '0..4..0.',
  },
  ticksLeft: (world) => only(world, ROUND).endsAt - world.tick,
};
