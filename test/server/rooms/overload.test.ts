import { expect, onTestFinished, test, vi } from 'vitest';
import { openRoom } from '../../../server/rooms/create-room.ts';
import { createLoadGauge, watchLoad } from '../../../server/rooms/overload.ts';
import { healthProblemOf, openRooms } from '../../../server/rooms/registry.ts';
import { createUsage } from '../../../server/rooms/usage.ts';
import { labelOf } from '../../../server/store/secrets.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';

function useFakeInterval() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  return { info: vi.fn(), warn: vi.fn() };
}

function statesFor(loads) {
  const log = useFakeInterval();
  const left = [...loads];
  const { isOverloaded } = watchLoad(() => left.shift(), log);
  const states = loads.map(() => Number(vi.advanceTimersByTime(1000) && isOverloaded())).join('');
  return { states, changes: log.warn.mock.calls.length + log.info.mock.calls.length };
}

test('a spike is no overload, and an overload ends at once only far below where it began', () => {
  const loads = [1, 1, 0, 0.8, 0.8, 0.8, 0.7, 0.7, 0.7, 0.2, 0.2, 0.2];
  expect(statesFor(loads)).toEqual({ states: '000001111110', changes: 2 });
});

test('a load that wanders across both marks is one overload, which ends after 20 calm seconds', () => {
  const wave = [...Array(5).fill(0.8), ...Array(10).fill(0.55)];
  const { states, changes } = statesFor([...wave, ...wave, ...wave, ...wave, ...Array(13).fill(0.55)]);
  expect(states).toBe(`00${'1'.repeat(69)}00`);
  expect(changes).toBe(2);
});

test('matches that are about to start count at the cost of the running ones', () => {
  const inPhase = (phase) => ({ state: { phase, match: {} }, usage: createUsage('') });
  const rooms = Array(10).fill(inPhase('play'));
  const { isOverloaded } = watchLoad(
    () => 0.4,
    useFakeInterval(),
    () => rooms,
  );
  vi.advanceTimersByTime(3000);
  rooms.push(...Array(8).fill(inPhase('countdown')), ...Array(30).fill(inPhase('lobby')));
  expect(isOverloaded()).toBe(false);
  rooms.push(inPhase('countdown'));
  expect(isOverloaded()).toBe(true);
});

test('a thread that is held up without using the processor is not overloaded', () => {
  const gauge = createLoadGauge();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  expect(gauge()).toBe(0);
});

/** A server on the fake clock, on which a step of Ricochet takes `stepMs`. Other modes take no time. */
function startCostlyServer(stepMs) {
  const log = useFakeInterval();
  const server = createSimulatedServer({ services: { isOverloaded: () => load.isOverloaded() } });
  const { registry, clock } = server;
  const now = vi.spyOn(performance, 'now').mockImplementation(clock.nowMs);
  onTestFinished(() => now.mockRestore());
  const sample = { busyMs: 0, atMs: clock.nowMs() };
  registry.services.meter.timeLaws = ({ name }) => {
    if (name !== 'ricochet') return;
    clock.freeze(stepMs);
    sample.busyMs += stepMs;
  };
  function gauge() {
    const share = sample.busyMs / (clock.nowMs() - sample.atMs);
    Object.assign(sample, { busyMs: 0, atMs: clock.nowMs() });
    return share;
  }
  const load = watchLoad(gauge, log, () => openRooms(registry));
  async function run(seconds) {
    for (let second = 0; second < seconds; second++) {
      await server.run(1000);
      vi.advanceTimersByTime(1000);
    }
  }
  const open = async (address, mode) =>
    (await openRoom(registry, { mode, bots: 2, start: true }, address)).room;
  async function rateOf(room) {
    const [fromTick, fromMs] = [room.state.match.clock, clock.nowMs()];
    await run(4);
    return (1000 * (room.state.match.clock - fromTick)) / (clock.nowMs() - fromMs);
  }
  return { server, log, run, open, rateOf };
}

test('an address that fills the thread is refused and slowed, and its neighbour is neither', async () => {
  const { server, log, run, open, rateOf } = startCostlyServer(4);
  const costly = [];
  for (let count = 0; count < 8; count++) costly.push(await open('greedy', 'ricochet'));
  await run(8);
  await expect(open('greedy', 'ricochet')).rejects.toThrow("Your address's rooms take much of its time");
  expect(costly.map(({ usage }) => usage.speed)).toEqual(Array(8).fill(1));
  const [{ costliest }] = log.warn.mock.calls.find(([, message]) => message.includes('overloaded'));
  expect(costliest[0]).toEqual({ room: expect.any(String), mode: 'ricochet', address: 'greedy', cost: 0.24 });
  expect(costly.map(labelOf)).toContain(costliest[0].room);

  const watcher = server.join(costly[0], { spectate: true });
  const neighbour = await open('modest', 'archery');
  await run(5);
  expect(await rateOf(neighbour)).toBeCloseTo(60, 0);
  expect(await rateOf(costly[0])).toBeCloseTo((60 * 0.85) / (8 * 0.24), -0.5);
  expect(watcher.session.room.speed).toBeCloseTo(0.44, 1);
  expect(healthProblemOf(server.registry)).toContain('It has slowed 8 of its rooms');

  for (const room of costly.slice(1)) room.isClosed = true;
  await run(4);
  expect(await rateOf(costly[0])).toBeCloseTo(60, 0);
  expect(watcher.session.room.speed).toBeUndefined();
  expect(healthProblemOf(server.registry)).toBeUndefined();
});

test('a server that many modest addresses fill refuses the next, and slows nobody', async () => {
  const { run, open, rateOf } = startCostlyServer(1.4);
  const rooms = [];
  for (let count = 0; count < 10; count++) rooms.push(await open(`address ${count}`, 'ricochet'));
  await run(8);
  await expect(open('next', 'ricochet')).rejects.toThrow('Try again in a minute');
  expect(await rateOf(rooms[0])).toBeCloseTo(60, 0);
});
