import { BLAST, CLEARED, COLLECT, RELIGHT } from '../../../shared/modes/ricochet/state.ts';
import { type Sound, Wave } from '../../audio/sound.ts';
import { BALL_SOUNDS, CORNER_LIT, CORNER_TAKEN } from '../../render/physics/ball.ts';

export const SOUNDS: Record<string, Sound> = {
  ...BALL_SOUNDS,
  [COLLECT.name]: CORNER_TAKEN,
  [RELIGHT.name]: CORNER_LIT,
  [BLAST.name]: { volume: 1.3, frequency: 70, sustain: 0.08, release: 0.5, shape: Wave.Noise, filter: -600 },
  [CLEARED.name]: {
    randomness: 0,
    frequency: 392,
    sustain: 0.5,
    release: 0.5,
    shape: Wave.Triangle,
    pitchJump: 131,
    pitchJumpTime: 0.11,
    repeatTime: 0.12,
    delay: 0.1,
  },
};
