// The secret under which a server keeps this browser's history and best times.
import * as v from 'valibot';
import { defineStored } from '../storage.ts';

const SECRET_BYTES = 16;

const secret = defineStored({
  name: 'guest',
  version: 1,
  schema: v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)),
  fallback: '',
});

/** `randomUUID` would need a secure context, which a LAN address is not. */
export function guestSecret(): string {
  if (!secret.get()) {
    const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
    secret.set(Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''));
  }
  return secret.get();
}
