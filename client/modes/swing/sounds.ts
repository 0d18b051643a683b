import { BOOSTED, FINISHED, HOPPED, PASSED, POPPED, SANK } from '../../../shared/modes/swing/state.ts';
import { BUMP } from '../../../shared/physics/bodies/contacts.ts';
import type { Sound } from '../../audio/sound.ts';
import { jingle, noise, saw, sine } from '../../audio/waveforms.ts';
import { ROPE_SOUNDS } from '../../render/physics/ropes.ts';

export const SOUNDS: Readonly<Record<string, Sound>> = {
  ...ROPE_SOUNDS,
  [BUMP.name]: sine(0.5, 110, { release: 0.1, slide: -3, noise: 0.3 }),
  [HOPPED.name]: sine(0.3, 240, { release: 0.1, slide: 9 }),
  [POPPED.name]: sine(0.3, 700, { release: 0.04, slide: 40 }),
  [PASSED.name]: jingle(0.4, 523, [261, 0.07], { sustain: 0.08, release: 0.3 }),
  [FINISHED.name]: jingle(0.5, 523, [131, 0.09], { sustain: 0.35, release: 0.5, repeatTime: 0.36 }),
  [BOOSTED.name]: saw(0.35, 220, { attack: 0.02, sustain: 0.08, release: 0.25, slide: 7, filter: -1400 }),
  [SANK.name]: noise(0.45, 260, { sustain: 0.04, release: 0.35, slide: -3, filter: -900 }),
};
