// Plays the cued theme on oscillators. Notes are scheduled a little ahead, so that a slow frame is not heard.
import { settings } from '../storage/settings.ts';
import { cue } from './music.ts';
import { MENU_THEME, type Note, notesAt, riseOf, stepSeconds, type Theme } from './theme.ts';

const SCHEDULE_EVERY_MS = 100;
const AHEAD_SECONDS = 0.35;
const ATTACK_SECONDS = 0.012;
/** At full volume, the loudest step stays well under the game's sounds. */
const LOUDNESS = 0.12;
/** Takes the edge off square and saw waves. */
const CUTOFF_HERTZ = 1800;
/** These waves sound about twice as loud as the others. */
const BRIGHT_WAVES: readonly OscillatorType[] = ['square', 'sawtooth'];

function playNote(
  output: AudioNode,
  { pitch, steps, volume, wave }: Note,
  at: number,
  seconds: number,
): void {
  const { context } = output;
  const end = at + (steps + 0.8) * seconds;
  const oscillator = new OscillatorNode(context, { type: wave, frequency: 440 * 2 ** ((pitch - 69) / 12) });
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(
    BRIGHT_WAVES.includes(wave) ? volume / 2 : volume,
    at + ATTACK_SECONDS,
  );
  envelope.gain.exponentialRampToValueAtTime(0.01, end);
  oscillator.connect(envelope).connect(output);
  oscillator.start(at);
  oscillator.stop(end);
}

export function startSequencer(context: AudioContext): void {
  const output = new BiquadFilterNode(context, { frequency: CUTOFF_HERTZ });
  const fader = new GainNode(context, { gain: 0 });
  output.connect(fader).connect(context.destination);
  let playing: Theme | undefined;
  let step = 0;
  let nextAt = 0;
  let isRising = false;

  setInterval(() => {
    const { isMuted, volume, musicVolume } = settings();
    const loudness = isMuted || cue.isSilent || document.hidden ? 0 : LOUDNESS * volume * musicVolume;
    fader.gain.value = loudness;
    if (loudness === 0) return;
    const theme = cue.music?.theme ?? MENU_THEME;
    const rise = riseOf(cue.world && cue.music?.ticksLeft?.(cue.world));
    if (theme !== playing) step = 0;
    playing = theme;
    const seconds = stepSeconds(theme, rise);
    for (nextAt = Math.max(nextAt, context.currentTime); nextAt < context.currentTime + AHEAD_SECONDS; ) {
      // The key changes only at the start of a bar.
      if (step % theme.bass.length === 0) isRising = rise > 0;
      for (const note of notesAt(theme, step++, isRising)) playNote(output, note, nextAt, seconds);
      nextAt += seconds;
    }
  }, SCHEDULE_EVERY_MS);
}
