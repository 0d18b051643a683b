// Steps the rooms of one mode with one build, on request. Each build has a thread, so they share no compiled code.
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { createInputScript } from '../../../server/loadtest/inputs.ts';
import { createRandom } from '../../../shared/engine/math/random.ts';
import { cpuMs } from '../cpu.ts';

const { url, name, rooms: count, players } = workerData;
const build = await import(url);
const mode = build.MODES.find(({ rules }) => rules.name === name);
const options = build.completeOptions(mode, {}, players);
const { id: map, make } = build.defaultMap(mode, options);
const seats = [...Array(Math.min(players, build.seatRange(mode, options).max)).keys()];

function openRoom(seed) {
  const world = build.createMatchWorld(mode, { mode: name, map, seed, options }, make(seed), seats);
  const scripts = seats.map((seat) => createInputScript(createRandom(seed, seat), mode, world));
  return { seed, world, scripts, commands: [] };
}

const rooms = Array.from({ length: count }, (_, index) => openRoom(index + 1));

/** Does all that a tick needs but `step`, so that none of it is measured. */
function prepareTick() {
  for (const [index, { world, seed }] of rooms.entries()) {
    if (mode.outcome(world)) rooms[index] = openRoom(seed + count);
    const room = rooms[index];
    build.clearJournal(room.world);
    room.commands = room.scripts.map((next, seat) => ({ type: 'input', seat, input: next() }));
  }
}

/** Returns the mean of what `measure` finds in a step. */
function play(ticks, measure, rules = mode.rules) {
  const stepAll = () => {
    for (const { world, commands } of rooms) build.step(rules, world, commands);
  };
  let total = 0;
  for (let tick = 0; tick < ticks; tick++) {
    prepareTick();
    total += measure(stepAll);
  }
  return total / ticks / count;
}

/** Adds what was collected meanwhile to the heap's growth. */
function allocatedBytes(work) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const grown = getHeapStatistics().used_heap_size - before;
  const used = ({ heapStatistics }) => heapStatistics.usedHeapSize;
  return profiler.stop().statistics.reduce((sum, gc) => sum + used(gc.beforeGC) - used(gc.afterGC), grown);
}

const MEASURES = {
  micros: (ticks) => 1000 * play(ticks, cpuMs),
  bytes: (ticks) => play(ticks, allocatedBytes),
  laws(ticks) {
    const micros = Object.fromEntries(mode.rules.laws.map((law) => [law.name, 0]));
    const timed = (law) => (world, random) => {
      const start = performance.now();
      law.run(world, random);
      micros[law.name] += (1000 * (performance.now() - start)) / ticks / count;
    };
    play(ticks, cpuMs, { ...mode.rules, laws: mode.rules.laws.map((law) => ({ ...law, run: timed(law) })) });
    return micros;
  },
};

parentPort.on('message', ({ measure, ticks }) => parentPort.postMessage(MEASURES[measure](ticks)));
