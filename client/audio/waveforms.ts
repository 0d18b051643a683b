// Each function makes a sound from its volume, its frequency in hertz, and any other ZzFX parameters.
import { type Sound, Wave } from './sound.ts';

function waveform(shape: number): (volume: number, frequency: number, rest: Sound) => Sound {
  return (volume, frequency, rest) => ({ shape, volume, frequency, ...rest });
}

export const sine = waveform(Wave.Sine);
export const triangle = waveform(Wave.Triangle);
export const saw = waveform(Wave.Saw);
export const noise = waveform(Wave.Noise);

/** A note that is always in tune, and jumps by `hertz` after `seconds`. */
export function jingle(
  volume: number,
  frequency: number,
  jump: [hertz: number, seconds: number],
  rest: Sound,
): Sound {
  return triangle(volume, frequency, { randomness: 0, pitchJump: jump[0], pitchJumpTime: jump[1], ...rest });
}
