// Real processes, really killed. Four servers run side by side, each killed five times.
/** @module-tag slow */

import { setTimeout as delay } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { verifyReplay } from '../../../server/matches/replay-files.ts';
import { createRandom, randomInt } from '../../../shared/engine/math/random.ts';
import { readReplay } from '../../../shared/engine/replay/format.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { scratchFolder, serveProcess } from '../../support/cli.ts';

const MAX_LOST_TICKS = 120;
const MATCH = { mode: 'ricochet', map: 'shed', bots: 2, start: true, options: { seconds: '20' } };
const WAIT = { timeout: 120_000, interval: 50 };

async function killRepeatedly(seed) {
  const random = createRandom(seed);
  const flags = ['--data-dir', scratchFolder(), '--max-per-address', '1000'];
  let server = await serveProcess(flags);
  const open = async (roomSeed) => {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ ...MATCH, seed: roomSeed }),
    };
    return (await (await fetch(`${server.url}api/rooms`, request)).json()).code;
  };
  const codes = [await open(seed), await open(seed + 100)];
  const look = () =>
    Promise.all(codes.map(async (code) => (await fetch(`${server.url}api/rooms/${code}`)).json()));
  const restart = async () => {
    await server.stop('SIGKILL');
    server = await serveProcess(flags);
    return look();
  };

  for (let kill = 1; kill <= 5; kill++) {
    const moment = kill * 200 + randomInt(random, 180);
    await vi.waitUntil(async () => (await look())[0].tick >= moment, WAIT);
    await delay(randomInt(random, 50));
    const before = await look();
    for (const [i, room] of (await restart()).entries()) {
      expect(room.players.map(({ name }) => name)).toEqual(before[i].players.map(({ name }) => name));
      expect(before[i].tick - room.tick).toBeLessThanOrEqual(MAX_LOST_TICKS);
    }
  }

  // Killed once more, the moment that the results are shown as saved.
  await vi.waitUntil(async () => (await look()).every(({ replay }) => replay), WAIT);
  const saved = (await look()).map(({ replay }) => replay);
  expect((await restart()).map(({ replay }) => replay)).toEqual(saved);
  for (const id of saved) {
    const replay = readReplay(
      new Uint8Array(await (await fetch(`${server.url}api/replays/${id}`)).arrayBuffer()),
    );
    expect([replay.from, verifyReplay(MODES, replay)]).toEqual([0, { hashes: expect.any(Number) }]);
  }
}

test('after SIGKILL at 20 seeded moments, every room is back within 2 s of play, and every replay verifies', async () => {
  await Promise.all([1, 2, 3, 4].map(killRepeatedly));
});
