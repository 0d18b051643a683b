// Notices that the ticking thread is nearly full, and decides whose new rooms are refused meanwhile.
import { type Logger, OverLimit } from '../store/errors.ts';
import { labelOf } from '../store/secrets.ts';
import type { Room } from './room.ts';
import { costliestFirst, costOf, FAIR_SHARE, sampleUsage, setSpeeds, totalsByCreator } from './usage.ts';

const SAMPLE_EVERY_MS = 1000;
const SAMPLES = 3;
/** Shares of the thread's time. What is left over is for lobbies that have yet to start. */
const OVERLOADED_ABOVE = 0.75;
const RECOVERED_BELOW = 0.6;
/** A full server's load wanders across both marks, so it must stay low for this many samples, or else fall far. */
const CALM_SAMPLES = 20;
const IDLE_BELOW = 0.3;
/** With less of a core than this, it is other programs that fill the machine, and refusing rooms cures nothing. */
const MIN_CPU_SHARE = 0.2;
/** Under this load, or this many matches, what one of them costs is lost in the noise. */
const FORECAST_FROM = { load: 0.25, matches: 8 };
const ROOMS_IN_LOG = 5;

export const OVERLOADED = 'This server is too busy for another room.';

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

function describeCost(room: Room): object {
  const { config, creatorAddress } = room;
  const cost = Number(costOf(room).toFixed(3));
  return { room: labelOf(room), mode: config.mode.rules.name, address: creatorAddress || undefined, cost };
}

/** Returns a function that accounts for the time since its last call, and logs the rooms that stand out. */
function createAccounting(log: Logger): (rooms: readonly Room[], load: number | null) => void {
  const logged = new WeakSet<Room>();
  let sampledAtMs = performance.now();
  return (rooms, load) => {
    const wasSlowing = rooms.some(({ usage }) => usage.speed < 1);
    const nowMs = performance.now();
    for (const room of rooms) sampleUsage(room, nowMs - sampledAtMs);
    sampledAtMs = nowMs;
    setSpeeds(rooms, load);
    const slowed = costliestFirst(rooms.filter(({ usage }) => usage.speed < 1));
    if (slowed.length > 0 && !wasSlowing) {
      const costliest = slowed.slice(0, ROOMS_IN_LOG).map(describeCost);
      log.warn({ rooms: slowed.length, costliest }, 'Rooms that take more than their share are slowed');
    }
    for (const room of rooms.filter((each) => costOf(each) > FAIR_SHARE && !logged.has(each))) {
      logged.add(room);
      log.warn(describeCost(room), 'A room is costly');
    }
  };
}

/** Matches in their countdown cost nothing yet, so they are counted at what the running ones cost. */
export function watchLoad(
  gauge: () => number,
  log: Logger,
  rooms: () => Room[] = () => [],
): { share(): number; isOverloaded(): boolean; stop(): void } {
  const samples = new Array(SAMPLES).fill({ load: 0, matches: 0 });
  const account = createAccounting(log);
  const mean = (key: 'load' | 'matches'): number =>
    samples.reduce((sum, sample) => sum + sample[key], 0) / SAMPLES;
  const count = (...phases: Room['state']['phase'][]): number =>
    rooms().filter(({ state }) => phases.includes(state.phase)).length;
  const willOverload = (): boolean =>
    mean('load') >= FORECAST_FROM.load &&
    mean('matches') >= FORECAST_FROM.matches &&
    (mean('load') / mean('matches')) * count('countdown', 'play') > OVERLOADED_ABOVE;
  let isOverloaded = false;
  let calmSamples = 0;
  const timer = setInterval(() => {
    const sample = { load: gauge(), matches: count('play') };
    samples.push(sample);
    samples.shift();
    const load = mean('load');
    const wasOverloaded = isOverloaded;
    calmSamples = load < RECOVERED_BELOW ? calmSamples + 1 : 0;
    isOverloaded = wasOverloaded ? calmSamples < CALM_SAMPLES && load >= IDLE_BELOW : load > OVERLOADED_ABOVE;
    account(rooms(), isOverloaded ? sample.load : null);
    if (isOverloaded === wasOverloaded) return;
    const costliest = costliestFirst(rooms()).slice(0, ROOMS_IN_LOG).map(describeCost);
    if (isOverloaded) log.warn({ load, costliest }, 'The server is overloaded, and refuses new rooms');
    else log.info({ load }, 'The server takes new rooms again');
  }, SAMPLE_EVERY_MS).unref();
  return {
    share: () => mean('load'),
    isOverloaded: () => isOverloaded || willOverload(),
    stop: () => clearInterval(timer),
  };
}

/** Whether slowing some address would make time for another's room. */
export const hasHeavyAddress = (rooms: Iterable<Room>): boolean =>
  [...totalsByCreator(rooms, 'share').values()].some((share) => share > FAIR_SHARE);

/** For an overloaded server. Throws OverLimit, unless the time for this address's room can come from a heavy one. */
export function checkShare(rooms: readonly Room[], creator: string): void {
  const isHeavy = (totalsByCreator(rooms, 'demand').get(creator) ?? 0) > FAIR_SHARE;
  if (isHeavy)
    throw new OverLimit(`${OVERLOADED} Your address's rooms take much of its time, so close some.`);
  if (!hasHeavyAddress(rooms)) throw new OverLimit(`${OVERLOADED} Try again in a minute.`);
}
