/** A token bucket: a steady rate, and a burst on top of it. */
export interface Allowance {
  readonly perSecond: number;
  readonly burst: number;
  left: number;
  countedAtMs: number;
}

export function createAllowance(perSecond: number, burst: number, nowMs: number): Allowance {
  return { perSecond, burst, left: burst, countedAtMs: nowMs };
}

export function spend(allowance: Allowance, nowMs: number): boolean {
  const earned = ((nowMs - allowance.countedAtMs) / 1000) * allowance.perSecond;
  allowance.left = Math.min(allowance.burst, allowance.left + earned) - 1;
  allowance.countedAtMs = nowMs;
  return allowance.left >= 0;
}
