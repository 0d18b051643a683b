// The secrets by which a server knows this browser, and lets this tab back into its rooms.
import * as v from 'valibot';
import { defineStored } from '../storage/stored.ts';
import { callApi, type NewRoom } from './api.ts';

const SECRET_BYTES = 16;

const secret = defineStored({
  name: 'guest',
  version: 1,
  schema: v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)),
  fallback: '',
});

/** A server keeps this browser's history and best times under this secret. */
export function guestSecret(): string {
  if (!secret.get()) {
    // `randomUUID` would need a secure context, which a LAN address is not.
    const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
    secret.set(Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''));
  }
  return secret.get();
}

const MAX_REJOIN_TOKENS = 8;

const REJOIN_TOKEN = v.object({
  code: v.string(),
  /** The invitation as the server gave it. Unlike the page, the server knows its public address. */
  url: v.optional(v.string()),
  token: v.optional(v.string()),
  hostToken: v.optional(v.string()),
  /** For one-click play: the match starts as soon as its host is in the room. */
  startsAtOnce: v.optional(v.boolean()),
});

type RejoinToken = v.InferOutput<typeof REJOIN_TOKEN>;

/** They belong to one tab, because another tab is another player. */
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

export function saveRejoinToken(code: string, change: Partial<RejoinToken>): void {
  const others = rejoinTokens.get().filter((other) => other.code !== code);
  rejoinTokens.set([{ ...rejoinTokenFor(code), ...change }, ...others].slice(0, MAX_REJOIN_TOKENS));
}

/** Creates a room of which this tab will be the host, and returns its address. */
export async function createRoom(newRoom: NewRoom, startsAtOnce: boolean): Promise<string> {
  const init = { method: 'POST', headers: { 'content-type': 'application/json' } };
  const created = await callApi<RejoinToken>('rooms', { ...init, body: JSON.stringify(newRoom) });
  const { code, url, hostToken } = created;
  saveRejoinToken(code, { url, hostToken, startsAtOnce });
  return `#${code}`;
}
