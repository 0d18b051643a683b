import { only } from '../../../shared/engine/world/entities.ts';
import { SEASON } from '../../../shared/modes/wildfire/state.ts';
import type { Music } from '../../audio/music.ts';

/** A tune with a steady pulse. */
export const MUSIC: Music = {
  theme: {
    stepsPerMinute: 208,
    tonic: 55,
    scale: 'minor',
    wave: 'sawtooth',
    chords: '0066556430563044',
    melody: `4--7--9- 8-7-4-.. 3--6--8- a-8-6-.. 5--7--9- c-9-7-.. 8--a--8- 6---4-..
      a--7--5- 7---4-.. 9--c--9- a---8-.. c--a--7- 9--7--4- 6--8--b- 8---....`,
    bass: '0.00.0.4',
  },
  ticksLeft(world) {
    const { endsAt } = only(world, SEASON);
    return endsAt > 0 ? endsAt - world.tick : undefined;
  },
};
