import { BURST, FELL, SNUFFED, STRUCK, STUCK } from '../../../shared/modes/archery/state.ts';
import type { Sound } from '../../audio/sound.ts';
import { jingle, sine } from '../../audio/waveforms.ts';
import { ARROW_SOUNDS, THUNK, YELP } from '../../render/physics/arrows.ts';
import { GNOME_SOUNDS } from '../../render/physics/gnomes.ts';
import { BOOM } from '../../render/physics/terrain.ts';

export const CHEER = jingle(0.5, 660, [330, 0.07], { sustain: 0.07, release: 0.25 });
export const YOUR_TURN = jingle(0.35, 440, [220, 0.1], { sustain: 0.1, release: 0.2 });

export const SOUNDS: Readonly<Record<string, Sound>> = {
  ...GNOME_SOUNDS,
  ...ARROW_SOUNDS,
  [STUCK.name]: THUNK,
  [STRUCK.name]: YELP,
  [BURST.name]: BOOM,
  [SNUFFED.name]: sine(0.6, 880, {
    randomness: 0,
    sustain: 0.1,
    release: 0.6,
    pitchJump: 440,
    pitchJumpTime: 0.08,
    delay: 0.1,
  }),
  [FELL.name]: sine(0.5, 800, { sustain: 0.2, release: 0.3, slide: -2.5 }),
};
