// What a client costs our server, the last release, Colyseus and the two floors.
import { writeFileSync } from 'node:fs';
import { CHART_SIZE, drawChart } from '../../../server/loadtest/chart.ts';
import { generatorCores, serverCores } from '../../../server/loadtest/limit.ts';
import { runTrial } from '../../../server/loadtest/trial.ts';
import { interleave, median, PLAYERS, printGoals, printMedians } from './comparison.ts';

/** These are multiples of --rooms, which make 40, 200 and 400 clients by default. */
const LOADS = { low: 0.2, main: 1, high: 2 };
/**
 * The loads that each server runs, in order, each for this multiple of --seconds. Whatever a goal reads runs in full.
 * The largest load comes first, because compiling would otherwise be charged to the smallest. The three game servers
 * have done the same work by the time that they reach the main load.
 */
const WARM_UP = ['high', 0.5];
// biome-ignore format: a row for each server
const SCHEDULES = {
  Tumbledown: [WARM_UP, ['high', 1], ['main', 1], ['low', 1]],
  release: [WARM_UP, ['high', 1], ['main', 1]],
  Colyseus: [WARM_UP, ['high', 1], ['main', 1], ['low', 0.5]],
  floor: [WARM_UP, ['main', 1], ['low', 1]],
  'burst floor': [WARM_UP, ['main', 1]],
};
const NAMES = Object.keys(SCHEDULES);
const PLOTTED = ['Tumbledown', 'Colyseus', 'floor'];
/** Colyseus has no counterpart to our ping and its answer, which are one packet a second each way. */
const MAX_RATE_DIFFERENCE = 1.5;
const QUIET_LATENESS_MS = 4;

const cpu = (trial) => trial.cpuMicrosPerClientPerSecond;
const cpuInStep = ({ tickPartsMs, tickHz, clients }) => (tickPartsMs.simulation * 1000 * tickHz) / clients;
const cpuOutsideStep = (trial) =>
  cpu(trial) > cpuInStep(trial) ? cpu(trial) - cpuInStep(trial) : Number.NaN;
const kilobytes = (trial) => trial.bytesPerClientPerSecond / 1000;
const lateness = (trial) => trial.latenessMs.p99;
const generatorCpu = (trial) => trial.generator.cpuMicrosPerClientPerSecond;
const coresInUse = (trial) => serverCores(trial) + generatorCores(trial);
const against =
  (other, figure, load = 'main') =>
  (round) =>
    figure(round.Tumbledown[load]) / figure(round[other][load]);

const GOALS = [
  { label: 'Time in `step`, against the release', of: against('release', cpuInStep), atMost: 0.5 },
  { label: 'All CPU, against the release', of: against('release', cpu), atMost: 0.7 },
  { label: "The generator's CPU, against the release", of: against('release', generatorCpu), atMost: 0.6 },
  { label: 'CPU outside `step`, against Colyseus', of: against('Colyseus', cpuOutsideStep), atMost: 0.7 },
  { label: 'CPU outside `step`, against the floor', of: against('floor', cpuOutsideStep), atMost: 1.4 },
  { label: 'All CPU, against the floor', of: against('floor', cpu), atMost: 2 },
  { label: 'Bytes down, against Colyseus', of: against('Colyseus', kilobytes), atMost: 0.4 },
  { label: 'Bytes down, kB/s', of: ({ Tumbledown }) => kilobytes(Tumbledown.main), atMost: 5 },
  {
    label: 'CPU per client at ten times the load',
    of: ({ Tumbledown }) => cpu(Tumbledown.high) / cpu(Tumbledown.low),
    atMost: 1.2,
  },
];

/** It is taken at the larger of two loads at which our server and its generator together use at most one core. */
function latenessGoal(rounds) {
  const coresAt = (load) => median(rounds, ({ Tumbledown }) => coresInUse(Tumbledown[load]));
  const load = ['main', 'low'].find((each) => coresAt(each) <= 1);
  const label = 'p99 lateness, against the floor';
  if (!load) return { label: `${label} (no load left a core free)`, of: () => Number.NaN, atMost: 2 };
  const where = `${rounds[0].Tumbledown[load].clients} clients, ${coresAt(load).toFixed(2)} cores in use`;
  return { label: `${label} (${where})`, of: against('floor', lateness, load), atMost: 2 };
}

/** The release is left out, since sending fewer packets than it did is a gain. */
function namesWithOtherRates(mains) {
  const rate = (name, way) => median(mains, (round) => round[name].packetsPerClientPerSecond[way]);
  const differs = (name, way) => Math.abs(rate(name, way) - rate('Tumbledown', way)) > MAX_RATE_DIFFERENCE;
  return NAMES.filter((name) => name !== 'release' && (differs(name, 'up') || differs(name, 'down')));
}

const FIGURES = {
  'CPU per client, µs/s': cpu,
  'of which outside `step`': cpuOutsideStep,
  'One `step` of one room, µs': (trial) => (trial.tickPartsMs.simulation * 1000) / trial.rooms,
  "The generator's CPU per client, µs/s": generatorCpu,
  'Down per client, kB/s': kilobytes,
  'Packets down per client a second': (trial) => trial.packetsPerClientPerSecond.down,
  'Packets up per client a second': (trial) => trial.packetsPerClientPerSecond.up,
  'p99 lateness, ms': lateness,
  'Tick rate, Hz': (trial) => trial.tickHz,
  'Resident memory, MB': (trial) => trial.memoryMb.resident,
};

function drawPlot(rounds) {
  const { width, height } = CHART_SIZE;
  const charts = Object.entries({
    'Server CPU per client, µs/s': cpu,
    'Down per client, kB/s': kilobytes,
  }).map(([title, figure], index) => {
    const pointsOf = (name) =>
      Object.keys(LOADS).map((load) => [
        rounds[0][name][load].clients,
        median(rounds, (round) => figure(round[name][load])),
      ]);
    const series = PLOTTED.map((name) => ({ name, points: pointsOf(name) }));
    return `<g transform="translate(${index * (width + 12)})">${drawChart({ title, xLabel: 'clients', series })}</g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * width + 12} ${height}">\n${charts.join('\n')}\n</svg>\n`;
}

export async function compareCost(flags) {
  const roomsAt = (load) => Math.ceil(LOADS[load] * flags.rooms);
  async function measure(harness, name) {
    const trials = {};
    for (const [load, share] of SCHEDULES[name])
      trials[load] = await runTrial(harness, roomsAt(load), Math.ceil(share * flags.seconds));
    return trials;
  }
  const rounds = await interleave(flags, roomsAt('low'), measure, NAMES);
  console.log(`At ${flags.rooms * PLAYERS} clients:\n`);
  const mains = rounds.map((round) => Object.fromEntries(NAMES.map((name) => [name, round[name].main])));
  printMedians(mains, FIGURES);
  const areGoalsMet = printGoals(rounds, [...GOALS, latenessGoal(rounds)]);
  if (flags.plot) writeFileSync(flags.plot, drawPlot(rounds));

  const trials = rounds.flatMap((round) => Object.values(round).flatMap(Object.values));
  const count = (isSo) => trials.filter(isSo).length;
  const faulty = count(({ desyncs, disconnects }) => desyncs + disconnects > 0);
  // The release's largest load only warms it up.
  const warmUps = rounds.map(({ release }) => release.high);
  const starved = count((trial) => trial.generator.isBottleneck && !warmUps.includes(trial));
  console.log(
    `Of ${trials.length} trials, ${faulty} had a desync or a disconnect, and in ${starved} the generator fell behind.`,
  );
  // Time in `step` is read from the clock, so it swells whenever another program has the core.
  const wasBusy = median(rounds, ({ floor }) => lateness(floor.low)) > QUIET_LATENESS_MS;
  if (wasBusy)
    console.log('Even the floor ran late at the smallest load, so the machine was busy: run it again.');
  const unequal = namesWithOtherRates(mains);
  if (unequal.length > 0) console.log(`These had other packet rates than ours: ${unequal.join(', ')}.`);
  return areGoalsMet && faulty + starved + unequal.length === 0 && !wasBusy;
}
