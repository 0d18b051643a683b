import { BURST, FELL, SNUFFED, STRUCK, STUCK } from '../../../shared/modes/archery/state.ts';
import { type Sound, Wave } from '../../audio/sound.ts';
import { ARROW_SOUNDS, THUNK, YELP } from '../../render/physics/arrows.ts';
import { GNOME_SOUNDS } from '../../render/physics/gnomes.ts';
import { BOOM } from '../../render/physics/terrain.ts';

export const CHEER: Sound = {
  volume: 0.5,
  randomness: 0,
  frequency: 660,
  sustain: 0.07,
  release: 0.25,
  shape: Wave.Triangle,
  pitchJump: 330,
  pitchJumpTime: 0.07,
};

export const SOUNDS: Readonly<Record<string, Sound>> = {
  ...GNOME_SOUNDS,
  ...ARROW_SOUNDS,
  [STUCK.name]: THUNK,
  [STRUCK.name]: YELP,
  [BURST.name]: BOOM,
  [SNUFFED.name]: {
    volume: 0.6,
    randomness: 0,
    frequency: 880,
    sustain: 0.1,
    release: 0.6,
    pitchJump: 440,
    pitchJumpTime: 0.08,
    delay: 0.1,
  },
  [FELL.name]: { volume: 0.5, frequency: 800, sustain: 0.2, release: 0.3, slide: -2.5 },
};
