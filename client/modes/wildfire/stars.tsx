// A storm's stars, and the most that this browser has earned in the valley at each difficulty.
import './style.css';
import type { JSX } from 'preact';
import * as v from 'valibot';
import type { ResultRow } from '../../../shared/engine/mode/result.ts';
import { decidingHouses, MAX_STARS, starsFor } from '../../../shared/modes/wildfire/villages.ts';
import type { Frame } from '../../render/frame.ts';
import { defineStored } from '../../storage/stored.ts';

/** Anyone can draw a map that cannot be lost, so only this one's stars are kept. */
export const RATED_MAP = 'valley';
const STAR = 'M0-10L3-3.9L9.7-3L4.8 1.7L6 8.4L0 5.2L-6 8.4L-4.8 1.7L-9.7-3L-3-3.9Z';

export const bestStars = defineStored<Record<string, number>>({
  name: 'wildfire-stars',
  version: 1,
  schema: v.record(v.string(), v.number()),
  fallback: {},
});

export function onResult({ outcome }: ResultRow, { confirmed }: Frame): void {
  const { map, options } = confirmed.setup;
  if (outcome !== 'won' || map !== RATED_MAP || !options.difficulty) return;
  const stars = Math.max(starsFor(decidingHouses(confirmed)), bestStars.get()[options.difficulty] ?? 0);
  bestStars.set({ ...bestStars.get(), [options.difficulty]: stars });
}

export function Stars({ count }: { count: number }): JSX.Element {
  return (
    <span class="wildfire-stars" role="img" aria-label={`${count} of ${MAX_STARS} stars`}>
      {Array.from({ length: MAX_STARS }, (_, index) => (
        <svg key={index} viewBox="-11 -11 22 22" aria-hidden="true" class={index < count ? 'earned' : ''}>
          <path d={STAR} />
        </svg>
      ))}
    </span>
  );
}
