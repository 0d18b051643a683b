import * as v from 'valibot';
import { OUTFIT } from '../../shared/engine/net/codec/validate.ts';
import { defineStored } from './stored.ts';

const FRACTION = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
/** By action, only where they differ from the defaults. */
const BINDINGS = v.record(v.string(), v.array(v.string()));

// Each field falls back by itself, so one bad or new field costs none of the others.
const SETTINGS = v.object({
  name: v.fallback(v.string(), ''),
  outfit: v.fallback(v.optional(OUTFIT), undefined),
  volume: v.fallback(FRACTION, 0.7),
  /** A fraction of `volume`. */
  musicVolume: v.fallback(FRACTION, 0.6),
  isMuted: v.fallback(v.boolean(), false),
  /** Null follows the system's setting. */
  reducesMotion: v.fallback(v.nullable(v.boolean()), null),
  showsNetwork: v.fallback(v.boolean(), false),
  /** Of one-click games. */
  difficulty: v.fallback(v.picklist([1, 2, 3]), 1),
  keys: v.fallback(BINDINGS, {}),
  /** Of a second player on the keyboard. */
  secondKeys: v.fallback(BINDINGS, {}),
  /** By the model of gamepad. */
  pads: v.fallback(v.record(v.string(), BINDINGS), {}),
  /** The hints that have done their job. */
  learnt: v.fallback(v.array(v.string()), []),
});

export type Settings = v.InferOutput<typeof SETTINGS>;

const stored = defineStored({
  name: 'settings',
  version: 1,
  schema: SETTINGS,
  fallback: v.parse(SETTINGS, {}),
});
const reducedMotionQuery = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');

export const SETTINGS_CHANGED = 'settingschange';
export const settings = stored.get;

export function changeSettings(change: Partial<Settings>): void {
  stored.set({ ...stored.get(), ...change });
  dispatchEvent(new Event(SETTINGS_CHANGED));
}

export function prefersReducedMotion(): boolean {
  return settings().reducesMotion ?? reducedMotionQuery?.matches ?? false;
}
