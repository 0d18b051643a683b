// A class behind one router: real sockets, and a real server process with its default flags.
/** @module-tag slow */

import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Button, connect } from '../../../server/index.ts';
import { MOON } from '../../../shared/engine/mode/teams.ts';
import { serveProcess } from '../../support/cli.ts';
import { eventually, openRoomAt } from '../../support/player.ts';
import { crowdOf, guestOf } from '../../support/simulated-group.ts';

const MATCHES = 4;
/** This keeps the host under the limit on requests. */
const REQUEST_GAP_MS = 300;

/** On Archery's isles a side that keeps running off the edge has lost within ten seconds. */
function runOffTheEdge(view) {
  const { team } = view.entities('seat').find(({ id }) => id === view.seat) ?? {};
  return { buttons: team === MOON ? Button.Right | (view.tick % 40 < 20 ? Button.Jump : 0) : 0 };
}

/** A cup draws its maps at random, so the host starts until it is that one. A stopped match moves nobody. */
async function startOnIsles(host) {
  do {
    for (const [type, phases] of [
      ['lobby', ['lobby']],
      ['start', ['countdown', 'play']],
    ]) {
      await delay(REQUEST_GAP_MS);
      host.send({ type });
      await eventually(() => phases.includes(host.room.phase));
    }
  } while (host.room.map.id !== 'isles');
}

test('thirty clients from one address finish a cup in which everyone played', {
  timeout: 900_000,
}, async () => {
  const server = await serveProcess();
  const { url } = await openRoomAt(server.url, { mode: 'archery' });
  const names = crowdOf(30);
  const players = await Promise.all(
    names.map((name) => connect(url, { name, guest: guestOf(name), play: runOffTheEdge })),
  );
  for (const player of players) onTestFinished(player.close);
  const host = players.find(({ member, room }) => member === room.host);
  host.send({ type: 'configure', cup: { modes: ['archery'], matches: MATCHES, held: true } });
  for (let match = 1; match <= MATCHES; match++) {
    await startOnIsles(host);
    await eventually(() => host.room.result?.replay);
  }

  await eventually(() => players.every(({ room }) => room.playlist.played === MATCHES));
  const { table } = host.room.playlist;
  expect(new Set(table.filter(({ played }) => played > 0).map(({ name }) => name))).toEqual(new Set(names));
  expect(table.reduce((sum, { points }) => sum + points, 0)).toBe(MATCHES * 40);
  for (const { room } of players) expect(room.playlist.table).toEqual(table);
});
