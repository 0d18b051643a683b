import * as corners from '../../../shared/modes/corners/state.ts';
import { type Sound, Wave } from '../../audio/sound.ts';
import { ARROW_SOUNDS, THUNK, YELP } from '../../render/physics/arrows.ts';
import { BALL_SOUNDS, CORNER_LIT, CORNER_TAKEN } from '../../render/physics/ball.ts';
import { FALLING_SOUNDS } from '../../render/physics/falling.ts';
import { GNOME_SOUNDS } from '../../render/physics/gnomes.ts';
import { ROPE_SOUNDS } from '../../render/physics/ropes.ts';
import { BOOM } from '../../render/physics/terrain.ts';

const note = { randomness: 0, shape: Wave.Triangle };
const hiss = { shape: Wave.Noise, attack: 0.03 };

export const CHEER: Sound = {
  ...note,
  volume: 0.6,
  frequency: 784,
  attack: 0.1,
  sustain: 0.2,
  release: 0.4,
  pitchJump: 262,
  pitchJumpTime: 0.2,
};
export const GROAN: Sound = {
  ...note,
  volume: 0.5,
  frequency: 262,
  attack: 0.1,
  sustain: 0.2,
  release: 0.4,
  pitchJump: -66,
  pitchJumpTime: 0.2,
};
export const HOWL: Sound = {
  ...hiss,
  volume: 0.35,
  frequency: 300,
  attack: 1.6,
  sustain: 1,
  release: 2,
  slide: 0.1,
  filter: -700,
};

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
  [corners.DROPPED.name]: { volume: 0.35, frequency: 900, sustain: 0.1, release: 0.3, slide: -2 },
  [corners.SERVED.name]: { ...note, volume: 0.4, frequency: 587, release: 0.3, slide: 2 },
  [corners.HALF_TIME.name]: {
    volume: 0.4,
    frequency: 1700,
    sustain: 0.5,
    release: 0.1,
    tremolo: 0.5,
    repeatTime: 0.03,
  },
  [corners.ARRIVED.name]: { volume: 0.2, frequency: 330, release: 0.14, slide: 12 },
  [corners.PARRIED.name]: {
    volume: 0.4,
    frequency: 1400,
    release: 0.16,
    shape: Wave.Triangle,
    modulation: 40,
  },
  [corners.FETCHED.name]: { volume: 0.1, frequency: 950, release: 0.04 },
  [corners.ARROW_LIT.name]: { ...hiss, volume: 0.35, frequency: 420, release: 0.2, slide: 6, filter: -1600 },
  [corners.CAUGHT_FIRE.name]: {
    ...hiss,
    volume: 0.25,
    frequency: 160,
    release: 0.35,
    bitCrush: 0.3,
    filter: -1200,
  },
  [corners.CRUMBLED.name]: { ...hiss, volume: 0.25, frequency: 110, release: 0.18, noise: 4, filter: -900 },
};
