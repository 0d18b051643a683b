// Accounts for tick time by room and by address, and slows the rooms of an address that takes other people's.
import { TICK_MS } from '../../shared/engine/world/units.ts';
import type { Room } from './room.ts';

/** All shares are of one thread's time. An address that needs more than this is heavy. */
export const FAIR_SHARE = 0.2;
/** Heavy addresses are slowed until the ticking thread is this busy, but each keeps a minimum. */
const TARGET_LOAD = 0.85;
const MIN_SHARE = 0.1;
/** Clients follow each change of speed, so it is rounded down to this step, and a rise of one step is not made. */
const SPEED_STEP = 0.02;
/** Its multiples spread evenly between 0 and 1, so that slowed rooms skip different ticks. */
const GOLDEN_RATIO = 0.618;

export interface RoomUsage {
  /** The hash of the address that opened the room. Unlike the address, it outlasts a restart. */
  readonly creator: string;
  /** Both count from the last sample. */
  busyMs: number;
  ticks: number;
  /** What it took of the ticking thread in the last sample, and what it would take at full speed. */
  share: number;
  demand: number;
  /** What a match with a thread of its own took of that thread, and that thread's total at the last sample. */
  ownThreadShare: number;
  ownThreadMs: number;
  /** The fraction of its ticks that it runs. */
  speed: number;
  dueTicks: number;
}

type AccountedRoom = Pick<Room, 'state' | 'usage' | 'isDirty'>;

export function createUsage(creator: string): RoomUsage {
  const counts = { busyMs: 0, ticks: 0, share: 0, demand: 0, ownThreadShare: 0, ownThreadMs: 0 };
  return { creator, ...counts, speed: 1, dueTicks: 0 };
}

/** Call it once a tick. */
export function runsThisTick(usage: RoomUsage): boolean {
  usage.dueTicks += usage.speed;
  if (usage.dueTicks < 1) return false;
  usage.dueTicks--;
  usage.ticks++;
  return true;
}

export function sampleUsage({ state, usage }: AccountedRoom, elapsedMs: number): void {
  const threadBusyMs = state.match?.threadBusyMs ?? 0;
  usage.ownThreadShare = Math.max(0, threadBusyMs - usage.ownThreadMs) / elapsedMs;
  usage.ownThreadMs = threadBusyMs;
  usage.share = usage.busyMs / elapsedMs;
  if (usage.ticks > 0) usage.demand = usage.busyMs / usage.ticks / TICK_MS;
  usage.busyMs = 0;
  usage.ticks = 0;
}

/** Sums a figure over the rooms of each address. */
export function totalsByCreator(
  rooms: Iterable<AccountedRoom>,
  figure: 'share' | 'demand',
): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { usage } of rooms) totals.set(usage.creator, (totals.get(usage.creator) ?? 0) + usage[figure]);
  return totals;
}

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);

/** Returns the speed of each heavy address, given how busy the thread is. One that has no neighbour is not slowed. */
function fairSpeeds(running: readonly AccountedRoom[], load: number): Map<string, number> {
  const demands = [...totalsByCreator(running, 'demand')];
  const heavy = demands.filter(([, demand]) => demand > FAIR_SHARE);
  if (demands.length < 2) return new Map();
  const outsideTicks = Math.max(0, load - sum(running.map(({ usage }) => usage.share)));
  const lightDemand = sum(demands.map(([, demand]) => (demand > FAIR_SHARE ? 0 : demand)));
  const allowed = Math.max(MIN_SHARE, (TARGET_LOAD - outsideTicks - lightDemand) / heavy.length);
  return new Map(heavy.map(([creator, demand]) => [creator, Math.min(1, allowed / demand)]));
}

/** With a `load` of null there is time for everyone. */
export function setSpeeds(rooms: readonly AccountedRoom[], load: number | null): void {
  const running = rooms.filter(({ state }) => state.phase === 'countdown' || state.phase === 'play');
  const speeds = load === null ? new Map<string, number>() : fairSpeeds(running, load);
  for (const [index, room] of rooms.entries()) {
    const { state, usage } = room;
    // A match on its own thread would free little of this one.
    const fair = (state.phase === 'play' && !state.match.link && speeds.get(usage.creator)) || 1;
    const speed = Math.max(1, Math.floor(fair / SPEED_STEP)) * SPEED_STEP;
    if (speed === usage.speed || (fair < 1 && speed > usage.speed && speed < usage.speed + 1.5 * SPEED_STEP))
      continue;
    if (usage.speed === 1) usage.dueTicks = (index * GOLDEN_RATIO) % 1;
    usage.speed = speed;
    room.isDirty = true;
  }
}

export const costOf = ({ usage }: AccountedRoom): number => usage.demand + usage.ownThreadShare;

export const costliestFirst = <T extends AccountedRoom>(rooms: Iterable<T>): T[] =>
  [...rooms].sort((a, b) => costOf(b) - costOf(a));
