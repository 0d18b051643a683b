import { FAINTED, WARPED } from '../../../shared/modes/wildfire/firefighters.ts';
import { HOUSE_LOST } from '../../../shared/modes/wildfire/state.ts';
import { DUG, SPLASHED, TORCHED } from '../../../shared/modes/wildfire/tools.ts';
import { type Sound, Wave } from '../../audio/sound.ts';
import { playSound } from '../../render/spatial-audio.ts';
import type { Viewport } from '../../render/viewport.ts';
import type { DrawnFire } from './fire.ts';

const CRACKLES_PER_SECOND = 14;
/** With this many flames on the screen, the fire is at its loudest. */
const ROARING_FLAMES = 250;

const noise = (sound: Sound): Sound => ({ shape: Wave.Noise, ...sound });
export const THUNDER = noise({
  volume: 1.2,
  frequency: 60,
  sustain: 0.15,
  release: 1.3,
  noise: 3,
  filter: -500,
});
export const ALARM: Sound = {
  volume: 0.5,
  frequency: 880,
  release: 0.7,
  shape: Wave.Triangle,
  repeatTime: 0.16,
  tremolo: 0.5,
};
const CRACKLE = noise({ volume: 0.25, randomness: 0.6, frequency: 900, release: 0.025, noise: 6 });
const ROAR = noise({
  volume: 0.3,
  frequency: 50,
  attack: 0.4,
  sustain: 0.3,
  release: 0.6,
  noise: 8,
  filter: -260,
});
const HISS = noise({ volume: 0.2, frequency: 2400, attack: 0.02, release: 0.35, noise: 9, filter: 2500 });

export const SOUNDS: Readonly<Record<string, Sound>> = {
  [SPLASHED.name]: noise({
    volume: 0.2,
    frequency: 700,
    attack: 0.03,
    sustain: 0.06,
    release: 0.12,
    noise: 7,
    filter: -1800,
  }),
  [DUG.name]: noise({ volume: 0.45, randomness: 0.2, frequency: 130, release: 0.09, noise: 3, filter: -900 }),
  [TORCHED.name]: noise({
    volume: 0.35,
    frequency: 140,
    attack: 0.04,
    release: 0.2,
    slide: 3,
    noise: 5,
    filter: -1100,
  }),
  [WARPED.name]: {
    volume: 0.4,
    frequency: 330,
    attack: 0.02,
    sustain: 0.08,
    release: 0.25,
    slide: 9,
    modulation: 14,
  },
  [FAINTED.name]: {
    volume: 0.5,
    frequency: 420,
    sustain: 0.15,
    release: 0.35,
    shape: Wave.Triangle,
    slide: -4,
  },
  [HOUSE_LOST.name]: noise({
    volume: 0.9,
    frequency: 90,
    sustain: 0.1,
    release: 0.7,
    slide: -0.5,
    noise: 2,
    filter: -700,
  }),
};

export function playFire(viewport: Viewport, { tongues, quenched }: DrawnFire): void {
  const volume = Math.sqrt(Math.min(1, tongues.length / ROARING_FLAMES));
  const isDue = (perSecond: number): boolean => Math.random() < perSecond * volume * viewport.deltaSeconds;
  if (isDue(CRACKLES_PER_SECOND)) playSound(viewport, CRACKLE, { volume: volume * Math.random() });
  if (isDue(2.5)) playSound(viewport, ROAR, { volume });
  if (quenched.length > 0) playSound(viewport, HISS, { at: quenched[0] });
}
