// How much one socket, one address and the whole server may take on.
import { MAX_PEOPLE } from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { OverLimit } from '../store/errors.ts';
import { hashSecret } from '../store/secrets.ts';
import { checkShare } from './overload.ts';
import type { RoomRegistry } from './registry.ts';

export interface ServerLimits {
  readonly maxRooms: number;
  /** Bounds the sockets of one address, and also its rooms unless they have a bound of their own. */
  readonly maxPerAddress: number;
  readonly maxRoomsPerAddress?: number;
  /** False turns off the gallery, the leaderboards and the list of rooms. */
  readonly publicLists?: boolean;
}

export const LISTS_ARE_OFF = 'The host of this server has turned its public lists off.';

export function checkPublicRoom({ publicLists }: ServerLimits, request: { readonly public?: boolean }): void {
  if (request.public && publicLists === false) throw new BadInput(LISTS_ARE_OFF);
}

/**
 * A full room can share one address, while each person has a second tab and a dead socket that has yet to time out.
 * A class of 30 can have a room each, and that is still under half of the server's.
 */
export const DEFAULT_LIMITS: Required<ServerLimits> = {
  maxRooms: 100,
  maxPerAddress: 3 * MAX_PEOPLE,
  maxRoomsPerAddress: 48,
  publicLists: true,
};

export const roomsPerAddress = (limits: ServerLimits): number =>
  limits.maxRoomsPerAddress ?? limits.maxPerAddress;

/** Allows a steady rate, and a burst on top of it. */
export interface TokenBucket {
  readonly perSecond: number;
  readonly burst: number;
  tokens: number;
  countedAtMs: number;
}

export function createTokenBucket(perSecond: number, burst: number, nowMs: number): TokenBucket {
  return { perSecond, burst, tokens: burst, countedAtMs: nowMs };
}

export function takeToken(bucket: TokenBucket, nowMs: number, cost = 1): boolean {
  const earned = ((nowMs - bucket.countedAtMs) / 1000) * bucket.perSecond;
  bucket.tokens = Math.max(bucket.tokens, Math.min(bucket.burst, bucket.tokens + earned)) - cost;
  bucket.countedAtMs = nowMs;
  return bucket.tokens >= 0;
}

/** What was sent while the server stood still arrives all at once, and may be more than a burst. */
export function allowForStall(bucket: TokenBucket, stallMs: number): void {
  bucket.tokens += (stallMs / 1000) * bucket.perSecond;
}

/** Enough to fill every room, and for one address's players to be reconnecting meanwhile. */
export function maxSockets({ maxRooms, maxPerAddress }: ServerLimits): number {
  return maxRooms * MAX_PEOPLE + maxPerAddress;
}

export function checkRoomsOfAddress(limits: ServerLimits, count: number): void {
  if (count < roomsPerAddress(limits)) return;
  throw new OverLimit(
    'Your address has too many rooms open. The host can raise --max-per-address.',
    'address',
  );
}

/** Throws OverLimit if a lone server cannot open another room for this address. */
export function checkLimits(
  { rooms, waking, services: { limits, isOverloaded } }: RoomRegistry,
  address: string,
): void {
  if (isOverloaded()) checkShare([...rooms.values()], hashSecret(address));
  const creators = [...[...rooms.values()].map((room) => room.creatorAddress), ...waking.values()];
  if (creators.length >= limits.maxRooms)
    throw new OverLimit(`This server is full, at ${limits.maxRooms} rooms. Its host can raise --max-rooms.`);
  checkRoomsOfAddress(limits, creators.filter((creator) => creator === address).length);
}
