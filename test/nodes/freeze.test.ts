import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import pg from 'pg';
import { expect } from 'vitest';
import { sendRequest } from '../../shared/engine/net/session.ts';
import { startNodes, testNodes } from '../support/nodes.ts';
import { eventually, openRoomAt } from '../support/player.ts';
import { expectAllToFinish, startMatch } from './matches.ts';

/** Each row with the transaction that last wrote it, so that even writing the same again would show. */
const contentsOf = ({ query }) =>
  Promise.all(
    ['rooms', 'checkpoints', 'segments', 'matches'].map((table) =>
      query(`SELECT xmin, md5(${table}::text) AS hash FROM ${table} ORDER BY hash`),
    ),
  );

/**
 * At the worst moment: it is in a transaction that has passed the fence and holds the room's row, and its next
 * would discard the match's recording, because the host has just started another.
 */
async function freezeInMidWrite({ database }, { child, output }, { code, session }) {
  const blocker = new pg.Client(database);
  await blocker.connect();
  await blocker.query('BEGIN');
  await blocker.query('SELECT 1 FROM rooms WHERE code = $1 FOR UPDATE', [code]);
  await eventually(() => output.stderr.includes('Saving has failed for a room'));
  sendRequest(session, { type: 'start' });
  await eventually(() => session.room.phase === 'countdown');
  // Each retry waits for the row for half a second.
  const waiting =
    'SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))';
  await eventually(async () => (await blocker.query(waiting)).rowCount > 0);
  child.kill('SIGSTOP');
  // The signal takes effect a little later, and until then the node could still finish its write.
  await eventually(() => readFileSync(`/proc/${child.pid}/stat`, 'utf8').includes(') T '));
  await blocker.end();
}

testNodes()('a node that is frozen past its lease and then woken changes nothing', async () => {
  const site = await startNodes();
  const matches = await Promise.all(Array.from({ length: 3 }, () => startMatch(site.url)));
  const [match] = matches;
  const sleeper = await site.ownerOf(match.code);
  const { child, output } = sleeper.process;
  await freezeInMidWrite(site, sleeper.process, match);
  await eventually(() => match.resumes.length > 0);
  const successor = await site.ownerOf(match.code);
  expect(successor.name).not.toBe(sleeper.name);

  // Once all have finished, nobody else has anything to write.
  await expectAllToFinish(site, matches);
  await delay(1000);
  const before = await contentsOf(site);
  const told = JSON.stringify(match.session.room);
  child.kill('SIGCONT');
  await eventually(() => output.stderr.includes('A room has passed to another node'));
  await eventually(() => output.stderr.includes('A room is saved again'));
  await delay(1000);
  expect(await contentsOf(site)).toEqual(before);
  expect([JSON.stringify(match.session.room), match.session.totals.drops]).toEqual([told, 1]);

  // It is a node like any other again, and is given its share of new rooms.
  expect((await fetch(`${sleeper.url}api/rooms/${match.code}`)).url).toBe(
    `${successor.url}api/rooms/${match.code}`,
  );
  await eventually(async () => (await site.ownerOf((await openRoomAt(site.url, {})).code)) === sleeper);
});
