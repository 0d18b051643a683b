import { BOOSTED, FINISHED, HOPPED, PASSED, POPPED, SANK } from '../../../shared/modes/swing/state.ts';
import { BUMP } from '../../../shared/physics/bodies/contacts.ts';
import { type Sound, Wave } from '../../audio/sound.ts';
import { ROPE_SOUNDS } from '../../render/physics/ropes.ts';

export const SOUNDS: Readonly<Record<string, Sound>> = {
  ...ROPE_SOUNDS,
  [BUMP.name]: { volume: 0.5, frequency: 110, release: 0.1, slide: -3, noise: 0.3 },
  [HOPPED.name]: { volume: 0.3, frequency: 240, release: 0.1, slide: 9 },
  [POPPED.name]: { volume: 0.3, frequency: 700, release: 0.04, slide: 40 },
  [PASSED.name]: {
    volume: 0.4,
    randomness: 0,
    frequency: 523,
    sustain: 0.08,
    release: 0.3,
    shape: Wave.Triangle,
    pitchJump: 261,
    pitchJumpTime: 0.07,
  },
  [FINISHED.name]: {
    volume: 0.5,
    randomness: 0,
    frequency: 523,
    sustain: 0.35,
    release: 0.5,
    shape: Wave.Triangle,
    pitchJump: 131,
    pitchJumpTime: 0.09,
    repeatTime: 0.36,
  },
  [BOOSTED.name]: {
    volume: 0.35,
    frequency: 220,
    attack: 0.02,
    sustain: 0.08,
    release: 0.25,
    shape: Wave.Saw,
    slide: 7,
    filter: -1400,
  },
  [SANK.name]: {
    volume: 0.45,
    frequency: 260,
    sustain: 0.04,
    release: 0.35,
    shape: Wave.Noise,
    slide: -3,
    filter: -900,
  },
};
