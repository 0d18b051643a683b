import { timingSafeEqual } from 'node:crypto';
import type { Services } from './model.ts';

/** 32 characters, with none that are easily taken for each other. */
const ALPHABET = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';

function randomText({ randomWord }: Services, length: number): string {
  return Array.from({ length }, () => ALPHABET[randomWord() & 31]).join('');
}

/** 50 bits: short enough to read aloud, and out of reach of guessing at the rate that is allowed. */
export const newRoomCode = (services: Services): string => randomText(services, 10);
export const newToken = (services: Services): string => randomText(services, 26);

export function isSameSecret(secret: string, given: string | undefined): boolean {
  const [a, b] = [Buffer.from(secret), Buffer.from(given ?? '')];
  return a.length > 0 && a.length === b.length && timingSafeEqual(a, b);
}
