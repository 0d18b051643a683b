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

/** Returns the place of the lowest bit that is set. */
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Returns the value below which `fraction` of the samples lie, by nearest rank, or 0 for no samples. */
export function percentile(samples: readonly number[], fraction: number): number {
  const sorted = new Float64Array(samples).sort();
  return sorted[Math.max(0, Math.ceil(fraction * sorted.length) - 1)] ?? 0;
}

// Math.sin and its kin give different bits on different engines. These use only + - * / and sqrt,
// which IEEE 754 fixes exactly, and are good to 1e-11.

export const TAU = 2 * Math.PI;
const QUARTER_TURN = Math.PI / 2;

/** The same direction, between -π and π. */
export function wrapAngle(radians: number): number {
  return radians - TAU * Math.round(radians / TAU);
}

export function sin(radians: number): number {
  const wrapped = wrapAngle(radians);
  // sin(π - x) = sin x keeps the Taylor series where it converges fast.
  const x = Math.abs(wrapped) > QUARTER_TURN ? Math.sign(wrapped) * Math.PI - wrapped : wrapped;
  let series = 1;
  for (let n = 16; n >= 2; n -= 2) series = 1 - (series * x * x) / (n * (n + 1));
  return x * series;
}

export function cos(radians: number): number {
  return sin(radians + QUARTER_TURN);
}

/** For a slope from -1 to 1. */
function atan(slope: number): number {
  // tan(a/2) = t / (1 + √(1 + t²)), twice, leaves a slope under 0.2 for the series.
  const half = slope / (1 + Math.sqrt(1 + slope * slope));
  const x = half / (1 + Math.sqrt(1 + half * half));
  let series = 0;
  for (let n = 15; n >= 1; n -= 2) series = 1 / n - x * x * series;
  return 4 * x * series;
}

export function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  const side = y < 0 ? -1 : 1;
  if (Math.abs(y) > Math.abs(x)) return side * QUARTER_TURN - atan(x / y);
  return x > 0 ? atan(y / x) : atan(y / x) + side * Math.PI;
}
