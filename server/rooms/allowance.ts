/** A token bucket: a steady rate, and a burst on top of it. */
export interface TokenBucket {
  readonly perSecond: number;
  readonly burst: number;
  tokens: number;
  countedAtMs: number;
}

export function createTokenBucket(perSecond: number, burst: number, nowMs: number): TokenBucket {
  return { perSecond, burst, tokens: burst, countedAtMs: nowMs };
}

export function takeToken(allowance: TokenBucket, nowMs: number): boolean {
  const earned = ((nowMs - allowance.countedAtMs) / 1000) * allowance.perSecond;
  allowance.tokens = Math.min(allowance.burst, allowance.tokens + earned) - 1;
  allowance.countedAtMs = nowMs;
  return allowance.tokens >= 0;
}
