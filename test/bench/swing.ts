import { percentile } from '../../shared/engine/math/scalar.ts';
import { playBots } from '../../shared/engine/mode/match.ts';
import { all } from '../../shared/engine/world/entities.ts';
import { step } from '../../shared/engine/world/step.ts';
import { TICK_SECONDS } from '../../shared/engine/world/units.ts';
import { SWING } from '../../shared/modes/swing/mode.ts';
import { hasFinished, RACER, raceTicks } from '../../shared/modes/swing/state.ts';
import { worldOf } from '../support/worlds.ts';

const strengthOf = (seat) => 3 - (seat % 3);

function stepMicros(plan, ticks) {
  const world = worldOf(SWING, plan);
  const before = process.cpuUsage();
  for (const commands of ticks) step(SWING.rules, world, commands);
  return process.cpuUsage(before).user / ticks.length;
}

function raceOn(map, seeds) {
  const times = { 1: [], 2: [], 3: [] };
  const costs = [];
  let unfinished = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const plan = { seed, players: 8, map };
    const world = worldOf(SWING, plan);
    const play = playBots(SWING, world, strengthOf);
    const ticks = [];
    while (!SWING.outcome(world)) ticks.push(play());
    for (const racer of all(world, RACER)) {
      if (hasFinished(world, racer)) times[strengthOf(racer.id)].push(raceTicks(world, racer) * TICK_SECONDS);
      else unfinished++;
    }
    // The first ten seconds, when all eight are racing.
    costs.push(stepMicros(plan, ticks.slice(0, 600)));
  }
  const median = (samples) => Number(percentile(samples, 0.5).toFixed(1));
  return { medianSeconds: Object.values(times).map(median), unfinished, stepMicros: median(costs) };
}

/** Races of eight bots on each course: the times by strength, weakest first, and the CPU time of `step`. */
export function raceEveryCourse(seeds = 10) {
  return Object.fromEntries(SWING.maps.map(({ id, make }) => [id, raceOn(make(1), seeds)]));
}
