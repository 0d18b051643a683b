import type { Sound } from '../../audio/sound.ts';
import { jingle, noise, saw, sine } from '../../audio/waveforms.ts';
import { FALLING_SOUNDS } from '../../render/physics/falling.ts';

export const SOUNDS = {
  ...FALLING_SOUNDS,
  dig: noise(0.16, 210, { randomness: 0.2, release: 0.06, noise: 6, filter: -1100 }),
  push: saw(0.35, 70, { attack: 0.02, sustain: 0.07, release: 0.08, noise: 2, filter: -420 }),
  tunnel: sine(0.35, 190, { attack: 0.02, sustain: 0.08, release: 0.14, slide: 9 }),
  sprout: sine(0.12, 420, { randomness: 0.2, release: 0.07, slide: 12 }),
  tink: sine(0.2, 1250, { randomness: 0.1, release: 0.12 }),
  explode: noise(0.7, 75, {
    randomness: 0.2,
    sustain: 0.07,
    release: 0.45,
    noise: 1.6,
    bitCrush: 0.2,
    filter: -900,
  }),
  unlock: jingle(0.4, 392, [131, 0.08], { attack: 0.02, sustain: 0.25, release: 0.35, repeatTime: 0.1 }),
  enter: sine(0.25, 330, { release: 0.12, slide: 14 }),
  exit: jingle(0.45, 523, [262, 0.09], { sustain: 0.3, release: 0.5, repeatTime: 0.12, delay: 0.1 }),
} satisfies Record<string, Sound>;
