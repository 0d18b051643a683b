// The sounds of the room, which are the same in every mode.
import { type Sound, Wave } from './sound.ts';

const note = { randomness: 0, shape: Wave.Triangle };

export const UI_SOUNDS = {
  count: { ...note, volume: 0.6, frequency: 440, sustain: 0.05, release: 0.12 },
  go: { ...note, volume: 0.7, frequency: 880, sustain: 0.14, release: 0.3 },
  chat: { volume: 0.4, frequency: 740, release: 0.08, slide: 4 },
  win: {
    ...note,
    frequency: 392,
    sustain: 0.45,
    release: 0.6,
    pitchJump: 131,
    pitchJumpTime: 0.12,
    repeatTime: 0.13,
  },
  end: {
    ...note,
    volume: 0.7,
    frequency: 392,
    sustain: 0.3,
    release: 0.5,
    pitchJump: -98,
    pitchJumpTime: 0.2,
  },
} satisfies Record<string, Sound>;
