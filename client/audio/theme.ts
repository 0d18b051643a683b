// A tune written as a few lines of text, and the notes that it gives at each step.
import { clamp } from '../../shared/engine/math/scalar.ts';
import { TICKS_PER_SECOND } from '../../shared/engine/world/units.ts';

export interface Theme {
  /** A step is the shortest note, an eighth. */
  readonly stepsPerMinute: number;
  /** The MIDI number of the melody's degree 0. */
  readonly tonic: number;
  readonly scale: keyof typeof SCALES;
  readonly wave: OscillatorType;
  /** One degree of the scale for each bar, on which its chord is built. */
  readonly chords: string;
  /** A word is a bar, and a character a step: a degree as a hexadecimal digit, `-` to hold, or `.` to rest. */
  readonly melody: string;
  /** One bar in the same form, whose degrees count from the chord's. */
  readonly bass: string;
}

export interface Note {
  /** A MIDI number. */
  readonly pitch: number;
  readonly steps: number;
  readonly volume: number;
  readonly wave: OscillatorType;
}

/** In semitones above the tonic. */
const SCALES = {
  major: [0, 2, 4, 5, 7, 9, 11],
  minor: [0, 2, 3, 5, 7, 8, 10],
  dorian: [0, 2, 3, 5, 7, 9, 10],
  lydian: [0, 2, 4, 6, 7, 9, 11],
  mixolydian: [0, 2, 4, 5, 7, 9, 10],
};
const OCTAVE = 12;
const ARPEGGIO = [0, 2, 4, 7, 4, 2, 4, 2];
/** The melody rests for one pass in this many, so that it lasts an evening. */
const PASSES = 3;
const RISE_SECONDS = 30;
const RISE_SEMITONES = 2;
const RISE_TEMPO = 0.25;

/** It is 0 until the last half minute, and then grows to 1. */
export const riseOf = (ticksLeft = Infinity): number =>
  clamp(1 - ticksLeft / (RISE_SECONDS * TICKS_PER_SECOND), 0, 1);

export const stepSeconds = (theme: Theme, rise: number): number =>
  60 / (theme.stepsPerMinute * (1 + RISE_TEMPO * rise));

/** Returns the note that begins at this step of a bar, if one does. */
function readBar(bar: string, at: number): { degree: number; steps: number } | undefined {
  const written = /^([\da-f])-*/.exec(bar.slice(at));
  return written ? { degree: Number.parseInt(written[1], 16), steps: written[0].length } : undefined;
}

/** A rising theme is a tone higher, and has a note of its chord on every step. */
export function notesAt(theme: Theme, step: number, isRising: boolean): Note[] {
  const bars = theme.melody.trim().split(/\s+/);
  const [bar, at] = [Math.floor(step / theme.bass.length), step % theme.bass.length];
  const chord = Number(theme.chords[bar % bars.length]);
  const tonic = theme.tonic + (isRising ? RISE_SEMITONES : 0);
  const pitchOf = (degree: number, octaves: number): number =>
    tonic + SCALES[theme.scale][degree % 7] + OCTAVE * (Math.floor(degree / 7) + octaves);
  const isResting = !isRising && Math.floor(bar / bars.length) % PASSES === PASSES - 1;
  const melody = isResting ? undefined : readBar(bars[bar % bars.length], at);
  const bass = readBar(theme.bass, at);
  const notes: Note[] = [];
  if (melody)
    notes.push({ pitch: pitchOf(melody.degree, 0), steps: melody.steps, volume: 1, wave: theme.wave });
  if (bass)
    notes.push({ pitch: pitchOf(chord + bass.degree, -1), steps: bass.steps, volume: 0.8, wave: 'triangle' });
  if (isRising || isResting || at % 2 === 1)
    notes.push({
      pitch: pitchOf(chord + ARPEGGIO[at], 0),
      steps: 1,
      volume: isRising ? 0.6 : 0.35,
      wave: 'sine',
    });
  return notes;
}

export const MENU_THEME: Theme = {
  stepsPerMinute: 168,
  tonic: 58,
  scale: 'major',
  wave: 'sine',
  chords: '0534051430345340',
  melody: `4-7-9- 9--87- 7-5-7- 6---4- 4-7-9- c--b9- a-8-5- 6-8---
    a--9a- 9-7-4- 5-7-a- 8---.. 9-7-5- 5-7-a- 8-6-4- 7---..`,
  bass: '0---4-',
};
