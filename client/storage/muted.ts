// The members whose chat this browser hides.
import * as v from 'valibot';
import { defineStored } from './stored.ts';

/** Beyond this many, over all rooms, the oldest are heard again. */
const MAX_MUTED = 256;

const muted = defineStored({ name: 'muted', version: 1, schema: v.array(v.string()), fallback: [] });

const keyOf = (code: string, member: number): string => `${code} ${member}`;

export const isMuted = (code: string, member: number): boolean => muted.get().includes(keyOf(code, member));

export function setMuted(code: string, member: number, isOn: boolean): void {
  const key = keyOf(code, member);
  const others = muted.get().filter((other) => other !== key);
  muted.set(isOn ? [...others, key].slice(-MAX_MUTED) : others);
}
