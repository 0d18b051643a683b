import { BLAST, CLEARED, COLLECT, RELIGHT } from '../../../shared/modes/ricochet/state.ts';
import type { Sound } from '../../audio/sound.ts';
import { jingle, noise } from '../../audio/waveforms.ts';
import { BALL_SOUNDS, CORNER_LIT, CORNER_TAKEN } from '../../render/physics/ball.ts';

export const SOUNDS: Record<string, Sound> = {
  ...BALL_SOUNDS,
  [COLLECT.name]: CORNER_TAKEN,
  [RELIGHT.name]: CORNER_LIT,
  [BLAST.name]: noise(1.3, 70, { sustain: 0.08, release: 0.5, filter: -600 }),
  [CLEARED.name]: jingle(1, 392, [131, 0.11], { sustain: 0.5, release: 0.5, repeatTime: 0.12, delay: 0.1 }),
};
