// How much one socket, one address and the whole server may take on.
import { MAX_PEOPLE } from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { type Logger, OverLimit } from '../store/errors.ts';
import type { RoomRegistry } from './registry.ts';
import type { Room } from './room.ts';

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

const SAMPLE_EVERY_MS = 1000;
const SAMPLES = 3;
/** Shares of the thread's time. What is left over is for lobbies that have yet to start. */
const OVERLOADED_ABOVE = 0.75;
const RECOVERED_BELOW = 0.6;
/** With less of a core than this, it is other programs that fill the machine, and refusing rooms cures nothing. */
const MIN_CPU_SHARE = 0.2;
/** Under this load, or this many matches, what one of them costs is lost in the noise. */
const FORECAST_FROM = { load: 0.25, matches: 8 };

export const OVERLOADED =
  'This server is too busy for another room, and keeps its running matches smooth instead.';

/** Each call of the gauge gives the share of the time since the last call in which this thread was busy. */
export function createLoadGauge(): () => number {
  const read = () => ({ loop: performance.eventLoopUtilization(), cpu: process.cpuUsage() });
  let last = read();
  return () => {
    const { active, idle, utilization } = performance.eventLoopUtilization(last.loop);
    const { user, system } = process.cpuUsage(last.cpu);
    last = read();
    return (user + system) / 1000 > MIN_CPU_SHARE * (active + idle) ? utilization : 0;
  };
}

/**
 * Notices that the ticking thread is nearly full, while there is still time to refuse new rooms. Matches in their
 * countdown cost nothing yet, so they are counted at what the running ones cost.
 */
export function watchLoad(
  gauge: () => number,
  log: Logger,
  rooms: () => Iterable<Pick<Room, 'state'>> = () => [],
): { share(): number; isOverloaded(): boolean; stop(): void } {
  const samples = new Array(SAMPLES).fill({ load: 0, matches: 0 });
  const mean = (key: 'load' | 'matches'): number =>
    samples.reduce((sum, sample) => sum + sample[key], 0) / SAMPLES;
  const count = (...phases: Room['state']['phase'][]): number =>
    [...rooms()].filter(({ state }) => phases.includes(state.phase)).length;
  const willOverload = (): boolean =>
    mean('load') >= FORECAST_FROM.load &&
    mean('matches') >= FORECAST_FROM.matches &&
    (mean('load') / mean('matches')) * count('countdown', 'play') > OVERLOADED_ABOVE;
  let isOverloaded = false;
  const timer = setInterval(() => {
    samples.push({ load: gauge(), matches: count('play') });
    samples.shift();
    const load = mean('load');
    if (isOverloaded ? load >= RECOVERED_BELOW : load <= OVERLOADED_ABOVE) return;
    isOverloaded = !isOverloaded;
    if (isOverloaded) log.warn({ load }, 'The server is overloaded, and refuses new rooms');
    else log.info({ load }, 'The server takes new rooms again');
  }, SAMPLE_EVERY_MS).unref();
  return {
    share: () => mean('load'),
    isOverloaded: () => isOverloaded || willOverload(),
    stop: () => clearInterval(timer),
  };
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
  if (isOverloaded()) throw new OverLimit(`${OVERLOADED} Try again in a minute.`);
  const creators = [...[...rooms.values()].map((room) => room.creatorAddress), ...waking.values()];
  if (creators.length >= limits.maxRooms)
    throw new OverLimit(`This server is full, at ${limits.maxRooms} rooms. Its host can raise --max-rooms.`);
  checkRoomsOfAddress(limits, creators.filter((creator) => creator === address).length);
}
