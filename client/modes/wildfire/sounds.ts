import { FAINTED, WARPED } from '../../../shared/modes/wildfire/firefighters.ts';
import { HOUSE_LOST, HOUSE_RESCUED } from '../../../shared/modes/wildfire/state.ts';
import { DUG, SPLASHED, TORCHED } from '../../../shared/modes/wildfire/tools.ts';
import type { Sound } from '../../audio/sound.ts';
import { noise, sine, triangle } from '../../audio/waveforms.ts';
import { playSound } from '../../render/spatial-audio.ts';
import type { Viewport } from '../../render/viewport.ts';
import type { DrawnFire } from './fire.ts';

const CRACKLES_PER_SECOND = 14;
/** With this many flames on the screen, the fire is at its loudest. */
const ROARING_FLAMES = 250;

export const THUNDER = noise(1.2, 60, { sustain: 0.15, release: 1.3, noise: 3, filter: -500 });
export const ALARM = triangle(0.5, 880, { release: 0.7, repeatTime: 0.16, tremolo: 0.5 });
export const HORN = triangle(0.5, 294, { attack: 0.04, sustain: 0.35, release: 0.25, slide: 0.6 });
const CRACKLE = noise(0.25, 900, { randomness: 0.6, release: 0.025, noise: 6 });
const ROAR = noise(0.3, 50, { attack: 0.4, sustain: 0.3, release: 0.6, noise: 8, filter: -260 });
const HISS = noise(0.2, 2400, { attack: 0.02, release: 0.35, noise: 9, filter: 2500 });

export const SOUNDS: Readonly<Record<string, Sound>> = {
  [SPLASHED.name]: noise(0.2, 700, { attack: 0.03, sustain: 0.06, release: 0.12, noise: 7, filter: -1800 }),
  [DUG.name]: noise(0.45, 130, { randomness: 0.2, release: 0.09, noise: 3, filter: -900 }),
  [TORCHED.name]: noise(0.35, 140, { attack: 0.04, release: 0.2, slide: 3, noise: 5, filter: -1100 }),
  [WARPED.name]: sine(0.4, 330, { attack: 0.02, sustain: 0.08, release: 0.25, slide: 9, modulation: 14 }),
  [FAINTED.name]: triangle(0.5, 420, { sustain: 0.15, release: 0.35, slide: -4 }),
  [HOUSE_RESCUED.name]: sine(0.4, 660, { sustain: 0.08, release: 0.25, slide: 3 }),
  [HOUSE_LOST.name]: noise(0.9, 90, { sustain: 0.1, release: 0.7, slide: -0.5, noise: 2, filter: -700 }),
};

export function playCrackle(viewport: Viewport, flames: number): void {
  const volume = Math.sqrt(Math.min(1, flames / ROARING_FLAMES));
  const isDue = (perSecond: number): boolean => Math.random() < perSecond * volume * viewport.deltaSeconds;
  if (isDue(CRACKLES_PER_SECOND)) playSound(viewport, CRACKLE, { volume: volume * Math.random() });
  if (isDue(2.5)) playSound(viewport, ROAR, { volume });
}

export function playFire(viewport: Viewport, { tongues, quenched }: DrawnFire): void {
  playCrackle(viewport, tongues.length);
  if (quenched.length > 0) playSound(viewport, HISS, { at: quenched[0] });
}
