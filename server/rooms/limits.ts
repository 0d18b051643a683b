// Notices that the thread which ticks the rooms is nearly full, while there is still time to refuse new ones.

import { MAX_SEATS } from '../../shared/engine/world/entities.ts';
import { type Logger, OverLimit } from '../store/errors.ts';
import { MAX_SPECTATORS } from './members.ts';
import type { RoomRegistry } from './registry.ts';
import type { Room } from './room.ts';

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

/** Each call gives the share of the time since the last in which this thread was busy. */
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

/** Matches in their countdown cost nothing yet, so they are counted at what the running ones cost. */
export function watchLoad(
  gauge: () => number,
  log: Logger,
  rooms: () => Iterable<Pick<Room, 'phase'>> = () => [],
): { share(): number; isOverloaded(): boolean; stop(): void } {
  const samples = new Array(SAMPLES).fill({ load: 0, matches: 0 });
  const mean = (key: 'load' | 'matches'): number =>
    samples.reduce((sum, sample) => sum + sample[key], 0) / SAMPLES;
  const count = (...phases: Room['phase'][]): number =>
    [...rooms()].filter(({ phase }) => phases.includes(phase)).length;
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

export interface ServerLimits {
  readonly maxRooms: number;
  /** Sockets from one address, and also rooms. */
  readonly maxPerAddress: number;
}

/** Enough to fill every room, and for one address's players to be reconnecting meanwhile. */
export function maxSockets({ maxRooms, maxPerAddress }: ServerLimits): number {
  return maxRooms * (MAX_SEATS + MAX_SPECTATORS) + maxPerAddress;
}

export function checkRoomsOfAddress({ services }: RoomRegistry, count: number): void {
  if (count < services.limits.maxPerAddress) return;
  throw new OverLimit(
    'Your address has too many rooms open. The host can raise --max-per-address.',
    'address',
  );
}

export function checkLimits(registry: RoomRegistry, address: string): void {
  const { rooms } = registry;
  const { limits, isOverloaded } = registry.services;
  if (isOverloaded()) throw new OverLimit(`${OVERLOADED} Try again in a minute.`, 'server');
  if (rooms.size >= limits.maxRooms) {
    throw new OverLimit(
      `This server is full, at ${limits.maxRooms} rooms. Its host can raise --max-rooms.`,
      'server',
    );
  }
  checkRoomsOfAddress(registry, [...rooms.values()].filter((room) => room.creatorAddress === address).length);
}
