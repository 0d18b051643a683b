// What lets this tab back into its rooms after a refresh. Another tab is another player.
import * as v from 'valibot';
import { defineStored } from '../storage/stored.ts';
import { createRoom, type NewRoom } from './api.ts';

// The secret under which a server keeps this browser's history and best times.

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

const MAX_REJOIN_TOKENS = 8;

const REJOIN_TOKEN = v.object({
  code: v.string(),
  /** The invitation as the server gave it, which knows its own public address. */
  url: v.optional(v.string()),
  token: v.optional(v.string()),
  hostToken: v.optional(v.string()),
  /** One-click play: the match starts as soon as its host is in the room. */
  startsAtOnce: v.optional(v.boolean()),
});

export type RejoinToken = v.InferOutput<typeof REJOIN_TOKEN>;

const rejoinTokens = defineStored({
  name: 'tickets',
  version: 1,
  schema: v.array(REJOIN_TOKEN),
  fallback: [],
  area: 'sessionStorage',
});

export function rejoinTokenFor(code: string): RejoinToken {
  return rejoinTokens.get().find((rejoin) => rejoin.code === code) ?? { code };
}

export function saveRejoinToken(rejoin: RejoinToken): void {
  rejoinTokens.set(
    [rejoin, ...rejoinTokens.get().filter(({ code }) => code !== rejoin.code)].slice(0, MAX_REJOIN_TOKENS),
  );
}

/** Creates a room and goes there as its host. */
export async function hostRoom(
  newRoom: NewRoom,
  startsAtOnce: boolean,
  go: 'assign' | 'replace' = 'assign',
): Promise<void> {
  const { code, url, hostToken } = await createRoom(newRoom);
  saveRejoinToken({ code, url, hostToken, startsAtOnce });
  location[go](`#${code}`);
}
