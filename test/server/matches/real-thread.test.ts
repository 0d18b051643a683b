// A continent on a real thread, behind real sockets.
/** @module-tag slow */
import { readdirSync } from 'node:fs';
import { getPriority } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { decodeSave } from '../../../server/matches/saves.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { scratchFolder, serveProcess } from '../../support/cli.ts';
import { eventually, joinAt, openRoomAt, startMatchAt } from '../../support/player.ts';
import { startServer } from '../../support/server.ts';

const CONTINENT = { mode: 'wildfire', map: 'continent', options: { play: 'sandbox' }, bots: 1, start: true };
const tickOf = ({ replica }) => replica?.reader.world.tick ?? 0;

async function playContinent(url) {
  const { code } = await openRoomAt(url, CONTINENT);
  const session = joinAt(url, { code });
  await eventually(() => tickOf(session) > 120);
  return { code, session };
}

test('it is played, measured and downloaded, and the end of its thread ends its room alone', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const { rooms, services } = server.registry;
  const { code, session } = await playContinent(server.url);
  const { match } = rooms.get(code).state;
  expect(match.threadBusyMs).toBeGreaterThan(0);
  expect(await (await fetch(`${server.url}metrics`)).text()).toMatch(
    'sampled_law_seconds_total{mode="wildfire"',
  );
  const tick = tickOf(session);
  const file = await (await fetch(`${server.url}api/worlds/${match.recording.id}`)).arrayBuffer();
  expect(decodeSave(MODES, new Uint8Array(file)).world.tick).toBeGreaterThanOrEqual(tick);

  const neighbour = await startMatchAt(server.url);
  await match.link.thread.stop();
  await eventually(() => session.goodbye && services.threads.open.size === 0);
  const neighbourTick = tickOf(neighbour);
  await eventually(() => tickOf(neighbour) > neighbourTick);
  expect([session.goodbye.reason, session.totals.desyncs, services.loadedWorlds.size]).toEqual([
    'fault',
    0,
    0,
  ]);
});

test('it alone has a low priority, and comes back after SIGTERM and after a kill', async () => {
  const env = { TUMBLEDOWN_DATA_DIR: scratchFolder() };
  const first = await serveProcess([], env);
  const { code, session } = await playContinent(first.url);
  if (process.platform === 'linux') {
    const priorities = readdirSync(`/proc/${first.child.pid}/task`).map((id) => getPriority(Number(id)));
    const lowered = Math.min(19, getPriority() + 10);
    expect(priorities.sort((a, b) => b - a).slice(0, 2)).toEqual([lowered, getPriority()]);
  }
  const storedTick = async ({ url }) => (await (await fetch(`${url}api/rooms/${code}`)).json()).tick;
  const seenTick = tickOf(session);
  const status = await first.stop('SIGTERM');
  const second = await serveProcess([], env);
  const resumedTick = await storedTick(second);
  // A starved machine may give the thread no time before the server must exit, and then the server has to say so.
  if (status === 0) expect(resumedTick).toBeGreaterThanOrEqual(seenTick);
  else expect([status, first.output.stderr]).toEqual([1, expect.stringMatching('were not saved')]);

  const back = joinAt(second.url, { code, token: session.token });
  await eventually(() => tickOf(back) > resumedTick + 240);
  await second.stop('SIGKILL');
  expect(await storedTick(await serveProcess([], env))).toBeGreaterThan(resumedTick);
});
