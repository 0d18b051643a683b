// The secrets by which a server knows this browser, and the rooms to which this browser and this tab can return.

import * as v from 'valibot';
import { SLEEP_MS } from '../../shared/engine/net/room-code.ts';
import { defineStored } from '../storage/stored.ts';
import { callApi, type NewRoom } from './api.ts';

const SECRET_BYTES = 16;

export const GUEST_SECRET = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));

const secret = defineStored({ name: 'guest', version: 1, schema: GUEST_SECRET, fallback: '' });

export const replaceGuestSecret = secret.set;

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

/** `name` replaces the one in the replay, since most players choose theirs only after their first run. */
const RUN_IN_REPLAY = v.object({ replay: v.string(), seat: v.number(), name: v.optional(v.string()) });

export type RunInReplay = v.InferOutput<typeof RUN_IN_REPLAY>;

const REJOIN_TOKEN = v.object({
  code: v.string(),
  /** The invitation as the server gave it. Unlike the page, the server knows its public address. */
  url: v.optional(v.string()),
  token: v.optional(v.string()),
  hostToken: v.optional(v.string()),
  /** For one-click play: the match starts as soon as its host is in the room. */
  startsAtOnce: v.optional(v.boolean()),
  /** The player has chosen to watch, which the server forgets once they have been away for a minute. */
  watches: v.optional(v.boolean()),
  /** How a phone plays in a room that has a big screen. */
  role: v.optional(v.picklist(['undecided', 'controller', 'screen'])),
  /** The run whose ghost the player races. */
  rival: v.optional(RUN_IN_REPLAY),
  /** The room was opened for the daily challenge. */
  isDaily: v.optional(v.boolean()),
});

type RejoinToken = v.InferOutput<typeof REJOIN_TOKEN>;

export type PhoneRole = NonNullable<RejoinToken['role']>;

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

export const MAX_RECENT_ROOMS = 6;

const RECENT_ROOM = v.object({
  code: v.string(),
  mode: v.string(),
  /** The name of its host, unless that is this browser's own player. */
  host: v.optional(v.string()),
  /** The name of the map of a world that it has saved. */
  world: v.optional(v.string()),
  visitedAtMs: v.number(),
});

export type RecentRoom = v.InferOutput<typeof RECENT_ROOM>;

const visited = defineStored({ name: 'rooms', version: 1, schema: v.array(RECENT_ROOM), fallback: [] });

/** The rooms that this browser has been in, latest first. One with a saved world stays until the server has lost it. */
export function recentRooms(): RecentRoom[] {
  return visited.get().filter(({ world, visitedAtMs }) => world || Date.now() - visitedAtMs < SLEEP_MS);
}

const roomsBesides = (code: string): RecentRoom[] =>
  recentRooms().filter((room) => room.code !== code.toUpperCase());

export function rememberRoom(room: Omit<RecentRoom, 'visitedAtMs'>): void {
  const rooms = [{ ...room, visitedAtMs: Date.now() }, ...roomsBesides(room.code)];
  const surplus = rooms.filter(({ world }) => !world).slice(MAX_RECENT_ROOMS);
  visited.set(rooms.filter((each) => !surplus.includes(each)));
}

export function forgetRoom(code: string): void {
  visited.set(roomsBesides(code));
}

export type CreatedRoom = Pick<RejoinToken, 'code' | 'url' | 'hostToken'>;

/** Returns the room's address. */
export function enterAsHost({ code, url, hostToken }: CreatedRoom, startsAtOnce: boolean): string {
  saveRejoinToken(code, { url, hostToken, startsAtOnce });
  return `#${code}`;
}

/** Creates a room of which this tab will be the host, and returns its address. */
export async function createRoom(
  newRoom: NewRoom,
  startsAtOnce: boolean,
  purpose: Pick<RejoinToken, 'rival' | 'isDaily'> = {},
): Promise<string> {
  const init = { method: 'POST', headers: { 'content-type': 'application/json' } };
  const created = await callApi<CreatedRoom>('rooms', { ...init, body: JSON.stringify(newRoom) });
  saveRejoinToken(created.code, purpose);
  return enterAsHost(created, startsAtOnce);
}
