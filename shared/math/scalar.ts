export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

/** The remainder that is never negative, for wrapping around. */
export function modulo(value: number, period: number): number {
  return ((value % period) + period) % period;
}

/** Moves toward a goal by at most `maxChange`, without overshooting. */
export function approach(value: number, goal: number, maxChange: number): number {
  return value + clamp(goal - value, -maxChange, maxChange);
}

/** The value below which `share` of the samples lie, by nearest rank. 0 for no samples. */
export function percentile(samples: readonly number[], fraction: number): number {
  const sorted = Float64Array.from(samples).sort();
  return sorted[Math.max(0, Math.ceil(fraction * sorted.length) - 1)] ?? 0;
}
