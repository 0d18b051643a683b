/** @module-tag slow */

import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { connectPlayer } from '../../../server/connect/player.ts';
import { Button, connect } from '../../../server/index.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { freePort } from '../../support/free-port.ts';
import { ROOT } from '../../support/needs.ts';
import { eventually } from '../../support/player.ts';
import { run } from '../../support/programs.ts';
import { startServer } from '../../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

const openRoom = () => server.openRoom({ mode: 'ricochet', bots: 1 });
const ownSeat = (view) => view.entities('seat').find(({ id }) => id === view.seat);

async function join(url, options = {}, how = connect) {
  const player = await how(url, { name: 'Runner', ...options });
  onTestFinished(player.close);
  return player;
}

/** Runs a program in the checkout, where `tumbledown` names the built package. */
const runScript = (source) =>
  run([process.execPath, '--input-type=module', '-e', `import { connect } from 'tumbledown'; ${source}`], {
    cwd: ROOT,
  });

test('it joins by a link, sends requests, hears messages, and plays on a predicted world', async () => {
  const { url, code, hostToken } = await openRoom();
  const seen = [];
  const play = (view) => {
    seen.push({
      phase: player.room.phase,
      lead: view.tick - view.confirmed.tick,
      held: ownSeat(view.confirmed),
    });
    if (seen.length === 1) return { buttons: Button.Left, aimX: 4, aimY: 5 };
  };
  const player = await join(`${url.toLowerCase()}.`, { hostToken, play });
  expect(player.room).toMatchObject({ code, phase: 'lobby', host: player.member });
  const lines = [];
  player.on('chat', ({ name, text }) => lines.push(`${name}: ${text}`));
  expect(player.send({ type: 'chat', text: 'Hello' })).toBe(true);
  player.send({ type: 'start' });
  await eventually(() => seen.length > 30 && seen.at(-1).held.buttons === Button.Left);
  expect(seen.at(-1).held).toMatchObject({ aimX: 4, aimY: 5 });
  expect([...new Set(seen.map(({ phase }) => phase))]).toEqual(['play']);
  expect(Math.max(...seen.map(({ lead }) => lead))).toBeGreaterThan(0);
  expect(lines).toEqual(['Runner: Hello']);
  player.close();
  expect(player.send({ type: 'lobby' })).toBe(false);
});

test('it takes its place back after a lost connection', async () => {
  const player = await join((await openRoom()).url);
  const { member } = player;
  const welcome = new Promise((resolve) => player.on('welcome', resolve));
  for (const socket of server.app.websocketServer.clients) socket.terminate();
  expect(await welcome).toMatchObject({ member });
});

test("it plays on the server's snapshots where its own rules are of another release", async () => {
  const { url, hostToken } = await openRoom();
  const older = { ...RICOCHET, rules: { ...RICOCHET.rules, clientVersion: 0 } };
  let latest;
  const play = (view) => {
    latest = {
      lead: view.tick - view.confirmed.tick,
      buttons: ownSeat(view).buttons,
      pose: view.entities('ball')[0].pose,
    };
    return { buttons: Button.Up };
  };
  (await join(url, { hostToken, play }, (...args) => connectPlayer([older], ...args))).send({
    type: 'start',
  });
  await eventually(() => latest?.buttons === Button.Up);
  expect(latest).toMatchObject({ lead: 0, pose: { x: expect.any(Number) } });
});

test('a spectator takes no seat', async () => {
  const player = await join((await openRoom()).url, { spectate: true });
  expect(player.room.members.find(({ id }) => id === player.member).seat).toBe(-1);
});

test.each([
  ['unknown-room', async () => [`${server.url}#NOSUCHROOM`]],
  ['malformed', async () => [(await openRoom()).url, { guest: 'short' }]],
  ['invitation', async () => [server.url]],
  ['invitation', async () => ['ABCDEF']],
  ['unreachable', async () => [`http://127.0.0.1:${await freePort()}/#ABCDEF`]],
])('it rejects with the reason %s', async (reason, argumentsOf) => {
  const error = await join(...(await argumentsOf())).catch((caught) => caught);
  expect(error).toBeInstanceOf(Error);
  expect(error.reason).toBe(reason);
});

test('a program ends by itself after an import, a close, a refusal and a goodbye', async () => {
  const [first, second] = [await openRoom(), await openRoom()];
  const printed = await runScript(`
    console.log(process.getActiveResourcesInfo().includes('Timeout'));
    (await connect('${first.url}', { name: 'A' })).close();
    await connect('${server.url}#NOSUCHROOM', { name: 'B' }).catch(() => {});
    const player = await connect('${second.url}', { name: 'C' });
    player.on('bye', ({ reason }) => console.log(reason));
    player.send({ type: 'leave' });
  `);
  expect(printed).toBe('false\nleft');
});

test('what `play` returns in error ends the program with the cause', async () => {
  const { url } = await server.openRoom({ mode: 'ricochet', bots: 2, start: true });
  await expect(
    runScript(`await connect('${url}', { name: 'A', play: () => ({ buttons: 'left' }) })`),
  ).rejects.toThrow('The input that `play` returned is not valid at "buttons"');
});
