// What a client costs each of the three servers, at three loads.
import { writeFileSync } from 'node:fs';
import { CHART_SIZE, drawChart } from '../../../server/loadtest/chart.ts';
import { runTrial } from '../../../server/loadtest/trial.ts';
import { interleave, median, NAMES, PLAYERS, printGoals, printMedians } from './comparison.ts';

/** These are multiples of --rooms, which make 40, 200 and 400 clients by default. */
const LOADS = { low: 0.2, main: 1, high: 2 };
/** Compiling goes on for half a minute, and would otherwise be charged to the smallest load. */
const ORDER = ['high', 'main', 'low'];
const QUIET_LATENESS_MS = 4;

const cpu = (trial) => trial.cpuMicrosPerClientPerSecond;
const cpuInStep = ({ tickPartsMs, tickHz, clients }) => (tickPartsMs.simulation * 1000 * tickHz) / clients;
const cpuOutsideStep = (trial) =>
  cpu(trial) > cpuInStep(trial) ? cpu(trial) - cpuInStep(trial) : Number.NaN;
const kilobytes = (trial) => trial.bytesPerClientPerSecond / 1000;
const lateness = (trial) => trial.latenessMs.p99;
const against = (other, figure) => (round) => figure(round.Tumbledown.main) / figure(round[other].main);

const GOALS = [
  { label: 'CPU outside `step`, against Colyseus', of: against('Colyseus', cpuOutsideStep), atMost: 0.67 },
  { label: 'CPU outside `step`, against the floor', of: against('floor', cpuOutsideStep), atMost: 1.4 },
  { label: 'All CPU, against the floor', of: against('floor', cpu), atMost: 2 },
  { label: 'Bytes down, against Colyseus', of: against('Colyseus', kilobytes), atMost: 0.4 },
  { label: 'Bytes down, kB/s', of: ({ Tumbledown }) => kilobytes(Tumbledown.main), atMost: 5 },
  { label: 'p99 lateness, against the floor', of: against('floor', lateness), atMost: 2 },
  {
    label: 'CPU per client at ten times the load',
    of: ({ Tumbledown }) => cpu(Tumbledown.high) / cpu(Tumbledown.low),
    atMost: 1.2,
  },
];

const FIGURES = {
  'CPU per client, µs/s': cpu,
  'of which outside `step`': cpuOutsideStep,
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
    const series = NAMES.map((name) => ({ name, points: pointsOf(name) }));
    return `<g transform="translate(${index * (width + 12)})">${drawChart({ title, xLabel: 'clients', series })}</g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * width + 12} ${height}">\n${charts.join('\n')}\n</svg>\n`;
}

export async function compareCost(flags) {
  const roomsAt = (load) => Math.ceil(LOADS[load] * flags.rooms);
  const rounds = await interleave(flags, roomsAt('low'), async (harness) => {
    await runTrial(harness, roomsAt('main'), flags.seconds);
    const trials = {};
    for (const load of ORDER) trials[load] = await runTrial(harness, roomsAt(load), flags.seconds);
    return trials;
  });
  console.log(`At ${flags.rooms * PLAYERS} clients:\n`);
  const mains = rounds.map((round) => Object.fromEntries(NAMES.map((name) => [name, round[name].main])));
  printMedians(mains, FIGURES);
  const areGoalsMet = printGoals(rounds, GOALS);
  if (flags.plot) writeFileSync(flags.plot, drawPlot(rounds));

  const trials = rounds.flatMap((round) => Object.values(round).flatMap(Object.values));
  const count = (isSo) => trials.filter(isSo).length;
  const faulty = count(({ desyncs, disconnects }) => desyncs + disconnects > 0);
  const starved = count(({ generator }) => generator.isBottleneck);
  console.log(
    `Of ${trials.length} trials, ${faulty} had a desync or a disconnect, and in ${starved} the generator fell behind.`,
  );
  // Time in `step` is read from the clock, so it swells whenever another program has the core.
  const wasBusy = median(rounds, ({ floor }) => lateness(floor.low)) > QUIET_LATENESS_MS;
  if (wasBusy)
    console.log('Even the floor ran late at the smallest load, so the machine was busy: run it again.');
  return areGoalsMet && faulty + starved === 0 && !wasBusy;
}
