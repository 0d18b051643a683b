import { setTimeout as delay } from 'node:timers/promises';
import { expect } from 'vitest';
import { sendRequest } from '../../shared/engine/net/session.ts';
import { startNodes, testNodes } from '../support/nodes.ts';
import { eventually, joinAt, openRoomAt, SHORT_MATCH } from '../support/player.ts';
import { PASSWORD } from '../support/postgres.ts';
import { expectAllToFinish, startMatch, tickOf } from './matches.ts';

const OUTAGE_MS = 20_000;

testNodes()('stopping PostgreSQL for 20 s ends no match, and the recordings catch up', async () => {
  const site = await startNodes();
  const { url, nodes, postgres, query } = site;
  const healths = () =>
    Promise.all(nodes.map(async (node) => (await (await fetch(`${node.url}healthz`)).json()).status));
  const leases = () => query('SELECT code, owner, epoch FROM rooms ORDER BY code');
  // One on each node ends during the outage, and one outlasts it.
  const longer = { ...SHORT_MATCH, options: { seconds: '60' } };
  const long = await Promise.all(nodes.map(() => startMatch(url, longer)));
  const short = await Promise.all(nodes.map(() => startMatch(url)));
  const before = await leases();

  await postgres.stop();
  const outage = delay(OUTAGE_MS);
  await eventually(async () => (await healths()).every((status) => status === 'degraded'));
  expect(await openRoomAt(url, {})).toMatchObject({
    status: 503,
    message: 'The server cannot reach its database just now. Try again in a moment.',
  });
  // With nobody to say where a room is, a client asks each node in turn.
  for (const { code } of long) {
    const watcher = joinAt(url, { code, spectate: true });
    await eventually(() => watcher.status === 'open');
    sendRequest(watcher, { type: 'leave' });
  }
  await outage;
  await eventually(() => short.every(({ session }) => session.room.phase === 'results'));
  expect(short.map(({ session }) => session.room.result.replay)).toEqual([undefined, undefined, undefined]);
  expect(Math.min(...long.map(({ session }) => tickOf(session)))).toBeGreaterThan(20 * 60);

  await postgres.start();
  await eventually(async () => (await healths()).every((status) => status === 'ok'));
  await expectAllToFinish(site, [...short, ...long]);
  expect(await leases()).toEqual(before);
  expect([...short, ...long].filter(({ session }) => session.totals.drops > 0)).toEqual([]);
  expect((await openRoomAt(url, {})).status).toBe(201);
  for (const { process } of nodes) {
    expect(process.output.stderr).toMatch(/The database is away.*The database is back/s);
    expect(JSON.stringify(process.output)).not.toContain(PASSWORD);
  }
});
