// Sounds are synthesised by ZzFX from a few numbers each, so there is nothing to download.
import type { ZZFX } from 'zzfx';
import { settings } from '../storage/settings.ts';

/** ZzFX's parameters, in its order and with its units: seconds and hertz. */
const PARAMETERS = [
  'volume',
  'randomness',
  'frequency',
  'attack',
  'sustain',
  'release',
  'shape',
  'shapeCurve',
  'slide',
  'deltaSlide',
  'pitchJump',
  'pitchJumpTime',
  'repeatTime',
  'noise',
  'modulation',
  'bitCrush',
  'delay',
  'sustainVolume',
  'decay',
  'tremolo',
  'filter',
] as const;

export const Wave = { Sine: 0, Triangle: 1, Saw: 2, Tan: 3, Noise: 4, Square: 5 } as const;

/** A negative `filter` is a low-pass, and a positive one a high-pass. Keep each in a constant: it is cached by identity. */
export type Sound = Readonly<Partial<Record<(typeof PARAMETERS)[number], number>>>;

/** The same sound twice within this time would only be louder. */
const MIN_GAP_MS = 35;
const DEFAULT_RANDOMNESS = 0.05;

let synth: typeof ZZFX | undefined;
/** While a clip is recorded, sounds go here too. */
let capture: AudioNode | undefined;
const built = new WeakMap<Sound, { samples: number[]; playedAtMs: number }>();

/** Call it from a click or a key: a browser allows sound only after one, and ZzFX starts as it loads. */
export async function unlockAudio(): Promise<void> {
  try {
    const [{ ZZFX }, { startSequencer }] = await Promise.all([import('zzfx'), import('./sequencer.ts')]);
    if (!synth) startSequencer(ZZFX.audioContext);
    synth = ZZFX;
    if (synth.audioContext.state !== 'running') await synth.audioContext.resume();
  } catch {
    // With no audio device the game is silent.
  }
}

/** A sound that has no place in the world, as in a menu. */
export function playUiSound(sound: Sound, { volume = 1, pitch = 1, pan = 0 } = {}): void {
  const loudness = settings().isMuted ? 0 : volume * settings().volume * 3;
  if (synth?.audioContext.state !== 'running' || loudness <= 0 || document.hidden) return;
  const entry = built.get(sound) ?? {
    samples: synth.buildSamples(...PARAMETERS.map((name) => (name === 'randomness' ? 0 : sound[name]))),
    playedAtMs: -Infinity,
  };
  built.set(sound, entry);
  if (performance.now() - entry.playedAtMs < MIN_GAP_MS) return;
  entry.playedAtMs = performance.now();
  const detune = 1 + (sound.randomness ?? DEFAULT_RANDOMNESS) * (Math.random() * 2 - 1);
  const source = synth.playSamples([entry.samples], loudness, pitch * detune, pan);
  if (capture)
    source.connect(new GainNode(source.context, { gain: synth.volume * loudness })).connect(capture);
}

/** Returns a track of the sounds that are played until the signal aborts, or nothing if none can be. */
export function captureSounds(signal: AbortSignal): MediaStreamTrack | undefined {
  if (synth?.audioContext.state !== 'running') return undefined;
  const destination = new MediaStreamAudioDestinationNode(synth.audioContext);
  // Without a source the track would stall between sounds, and a recorder would wait for it.
  const silence = new ConstantSourceNode(synth.audioContext, { offset: 0 });
  silence.connect(destination);
  silence.start();
  capture = destination;
  signal.addEventListener('abort', () => {
    silence.stop();
    capture = undefined;
  });
  return destination.stream.getAudioTracks()[0];
}

// The sounds of the room, which are the same in every mode.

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
