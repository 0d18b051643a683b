import * as corners from '../../../shared/modes/corners/state.ts';
import type { Sound } from '../../audio/sound.ts';
import { jingle, noise, sine, triangle } from '../../audio/waveforms.ts';
import { ARROW_SOUNDS, THUNK, YELP } from '../../render/physics/arrows.ts';
import { BALL_SOUNDS, CORNER_LIT, CORNER_TAKEN } from '../../render/physics/ball.ts';
import { FALLING_SOUNDS } from '../../render/physics/falling.ts';
import { GNOME_SOUNDS } from '../../render/physics/gnomes.ts';
import { ROPE_SOUNDS } from '../../render/physics/ropes.ts';
import { BOOM } from '../../render/physics/terrain.ts';

export const CHEER = jingle(0.6, 784, [262, 0.2], { attack: 0.1, sustain: 0.2, release: 0.4 });
export const GROAN = jingle(0.5, 262, [-66, 0.2], { attack: 0.1, sustain: 0.2, release: 0.4 });
export const HOWL = noise(0.35, 300, { attack: 1.6, sustain: 1, release: 2, slide: 0.1, filter: -700 });

export const SOUNDS: Readonly<Record<string, Sound>> = {
  ...GNOME_SOUNDS,
  ...ARROW_SOUNDS,
  ...ROPE_SOUNDS,
  ...BALL_SOUNDS,
  [corners.CORNERED.name]: CORNER_TAKEN,
  [corners.RELIT.name]: CORNER_LIT,
  [corners.STUCK.name]: THUNK,
  [corners.KNOCKED.name]: YELP,
  [corners.EXPLODED.name]: BOOM,
  [corners.THUD.name]: FALLING_SOUNDS.thud,
  [corners.HEART_TAKEN.name]: FALLING_SOUNDS.collect,
  [corners.KNOCKOUT.name]: FALLING_SOUNDS.knockout,
  [corners.DROPPED.name]: sine(0.35, 900, { sustain: 0.1, release: 0.3, slide: -2 }),
  [corners.SERVED.name]: triangle(0.4, 587, { randomness: 0, release: 0.3, slide: 2 }),
  [corners.HALF_TIME.name]: sine(0.4, 1700, { sustain: 0.5, release: 0.1, tremolo: 0.5, repeatTime: 0.03 }),
  [corners.ARRIVED.name]: sine(0.2, 330, { release: 0.14, slide: 12 }),
  [corners.PARRIED.name]: triangle(0.4, 1400, { release: 0.16, modulation: 40 }),
  [corners.FETCHED.name]: sine(0.1, 950, { release: 0.04 }),
  [corners.ARROW_LIT.name]: noise(0.35, 420, { attack: 0.03, release: 0.2, slide: 6, filter: -1600 }),
  [corners.CAUGHT_FIRE.name]: noise(0.25, 160, { attack: 0.03, release: 0.35, bitCrush: 0.3, filter: -1200 }),
  [corners.CRUMBLED.name]: noise(0.25, 110, { attack: 0.03, release: 0.18, noise: 4, filter: -900 }),
};
