// What a tick costs on the heaviest valid maps, with every seat taken by the strongest bot.
import { createMatchWorld, playBots } from '../../../shared/engine/mode/match.ts';
import { completeOptions, seatRange } from '../../../shared/engine/mode/options.ts';
import { seconds, TICK_MS } from '../../../shared/engine/world/units.ts';
import { HEAVIEST } from './heaviest.ts';

/** One room may take a quarter of the thread on average, and 99 of 100 of its ticks must fit in a tick. */
const BUDGET_MS = { mean: TICK_MS / 4, p99: TICK_MS };
const WARM_UP_TICKS = seconds(2);

function cpuClockMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function measure({ mode, make, options: given }, ticks) {
  const options = completeOptions(mode, given);
  const seats = Array.from({ length: seatRange(mode, options).max }, (_, seat) => seat);
  const [map, before] = [make(), cpuClockMs()];
  const world = createMatchWorld(mode, { mode: map.mode, map: map.name, seed: 1, options }, map, seats);
  const playTick = playBots(mode, world, () => 3);
  const build = cpuClockMs() - before;
  const costs = [];
  while (costs.length < ticks && !mode.outcome(world)) {
    const start = cpuClockMs();
    playTick();
    costs.push(cpuClockMs() - start);
  }
  costs.sort((a, b) => a - b);
  const mean = costs.reduce((sum, cost) => sum + cost, 0) / costs.length;
  return { ticks: costs.length, build, mean, p99: costs[Math.floor(costs.length * 0.99)], max: costs.at(-1) };
}

export function heaviestMaps(cases = HEAVIEST, ticks = seconds(60)) {
  const fits = cases.map((each) => {
    measure(each, WARM_UP_TICKS);
    const { ticks: played, ...ms } = measure(each, ticks);
    const isWithin = ms.mean <= BUDGET_MS.mean && ms.p99 <= BUDGET_MS.p99;
    const figures = Object.entries(ms).map(([name, value]) => `${name} ${value.toFixed(2)}`);
    console.log(
      `${each.mode.title}, ${each.title}: ${played} ticks, CPU ms: ${figures.join(', ')}${isWithin ? '' : ' OVER BUDGET'}`,
    );
    return isWithin;
  });
  return fits.every(Boolean);
}
