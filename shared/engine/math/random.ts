import { hashStep } from './hash.ts';

/** A counter run through the hash: one integer of state, and the same numbers on every engine. */
export interface Random {
  state: number;
}

/** Different keys give unrelated streams. */
export function createRandom(...keys: number[]): Random {
  return { state: keys.reduce(hashStep, 0) };
}

/** From 0 up to, but not including, 1. */
export function randomUnit(random: Random): number {
  random.state = (random.state + 0x61c88647) | 0;
  return (hashStep(0, random.state) >>> 0) / 0x100000000;
}

export function randomBetween(random: Random, low: number, high: number): number {
  return low + randomUnit(random) * (high - low);
}

/** From 0 to `count` - 1. */
export function randomInt(random: Random, count: number): number {
  return Math.floor(randomUnit(random) * count);
}

export function chance(random: Random, probability: number): boolean {
  return randomUnit(random) < probability;
}

export function pick<T>(random: Random, items: readonly T[]): T {
  return items[randomInt(random, items.length)];
}

export function shuffled<T>(random: Random, items: readonly T[]): T[] {
  const result = items.slice();
  for (let i = result.length - 1; i > 0; i--) {
    const other = randomInt(random, i + 1);
    const item = result[i];
    result[i] = result[other];
    result[other] = item;
  }
  return result;
}
