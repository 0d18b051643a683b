// What does not fit into the server's memory is refused, and fits again once other work has ended.
import { totalmem } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createMemoryBudget, reserveMemory } from '../../../server/memory/budget.ts';
import { closeRoom } from '../../../server/rooms/room.ts';
import { MIB } from '../../../shared/engine/maps/map.ts';
import { chunk, header, hillPng, pngOf } from '../../support/png.ts';
import { startServer } from '../../support/server.ts';

test.each([
  [512 * MIB, undefined, 512 * MIB],
  [512 * MIB, 300, 300 * MIB],
  ...[0, undefined, 2 ** 64].map((none) => [none, undefined, totalmem()]),
])('with a cap of %s and the flag at %s, the limit is %s', (cap, flag, limit) => {
  const spy = vi.spyOn(process, 'constrainedMemory').mockReturnValue(cap);
  onTestFinished(() => spy.mockRestore());
  expect(createMemoryBudget(flag, () => 0).limitBytes).toBe(limit);
});

test('both what is reserved and what the process really takes count', () => {
  const budget = { ...createMemoryBudget(512, () => 0), residentBytes: () => 100 * MIB };
  const reserve = (mib) => reserveMemory(budget, mib * MIB, 'It');
  const release = reserve(200);
  expect(() => reserve(200)).toThrow(/^It needs 200 MiB of memory, .* of 512. Try again later/);
  expect(() => reserve(400)).toThrow('a server with more memory');
  release();
  release();
  expect(budget.reservedBytes).toBe(0);
  budget.residentBytes = () => 300 * MIB;
  expect(() => reserve(200)).toThrow('Try again later');
});

async function startSmallServer(maxMemory) {
  const server = await startServer({ maxMemory });
  onTestFinished(server.close);
  const { memory } = server.registry.services;
  // This process also holds other tests.
  memory.residentBytes = () => 0;
  const upload = async (route, body) => {
    const response = await fetch(`${server.url}api/${route}`, { method: 'POST', body });
    return [response.status, (await response.json()).message];
  };
  return { server, memory, upload };
}

const refusal = (what) => [503, expect.stringMatching(`^${what} needs \\d+ MiB of memory`)];

test('an upload is refused by its size or its header, before it is decoded', { tags: 'slow' }, async () => {
  const { memory, upload } = await startSmallServer(256);
  const huge = pngOf(header({ width: 4096, height: 4096 }), chunk('IDAT', [0]));
  expect(await upload('maps', huge)).toEqual(refusal('This map'));
  const converted = await upload('maps?store=false', huge);
  expect(converted).toEqual(refusal('This map'));
  expect(await upload('maps', new Uint8Array(5 * MIB).fill(65))).toEqual(refusal('This map'));
  expect(await upload('worlds', Uint8Array.of(0x1f, 0x8b, 0, 0, 16, 0))).toEqual(
    refusal('Reading this world'),
  );
  expect(await upload('maps', hillPng())).toEqual([201, undefined]);
  expect(memory.reservedBytes).toBe(0);
  memory.limitBytes = 0;
  expect(await upload('maps', hillPng())).toEqual(refusal('This upload'));
});

test('a continent is refused while another fills the memory', { tags: 'slow' }, async () => {
  const { server } = await startSmallServer(384);
  const request = { mode: 'wildfire', map: 'continent', start: true };
  const { code } = await server.openRoom(request);
  // Nobody is in it, and it must not fall asleep however slow this machine is.
  server.registry.rooms.get(code).occupiedAtMs = Infinity;
  const second = await server.post('api/rooms', request);
  expect([second.status, (await second.json()).message]).toEqual(refusal('This world'));
  expect((await server.post('api/rooms', { mode: 'ricochet', bots: 2, start: true })).status).toBe(201);
  closeRoom(server.registry.rooms.get(code), 'closed');
  expect((await server.post('api/rooms', request)).status).toBe(201);
});
