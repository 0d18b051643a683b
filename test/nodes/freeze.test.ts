import { setTimeout as delay } from 'node:timers/promises';
import { expect } from 'vitest';
import { startNodes, testNodes } from '../support/nodes.ts';
import { eventually } from '../support/player.ts';
import { expectAllToFinish, playsOn, startMatch } from './matches.ts';

/** Each row with the transaction that last wrote it, so that even writing the same again would show. */
const contentsOf = ({ query }) =>
  Promise.all(
    ['rooms', 'checkpoints', 'segments', 'matches'].map((table) =>
      query(`SELECT xmin, md5(${table}::text) AS hash FROM ${table} ORDER BY hash`),
    ),
  );

testNodes()('a node that is frozen past its lease and then woken changes nothing', async () => {
  const site = await startNodes();
  const matches = await Promise.all(Array.from({ length: 3 }, () => startMatch(site.url)));
  const [match] = matches;
  const sleeper = await site.ownerOf(match.code);
  const { child, output } = sleeper.process;
  child.kill('SIGSTOP');
  await eventually(() => playsOn(match));
  const heir = await site.ownerOf(match.code);
  expect(heir.name).not.toBe(sleeper.name);

  // Once all have finished, nobody else has anything to write. The sleeper is still in the middle of its match.
  await expectAllToFinish(site, matches);
  await delay(1000);
  const before = await contentsOf(site);
  const told = JSON.stringify(match.session.room);
  child.kill('SIGCONT');
  await eventually(() => output.stderr.includes('A room has passed to another node'));
  await delay(3000);
  expect(await contentsOf(site)).toEqual(before);
  expect([JSON.stringify(match.session.room), match.session.totals.drops]).toEqual([told, 1]);

  // It is a node like any other again, and has the fewest rooms.
  expect((await fetch(`${sleeper.url}api/rooms/${match.code}`)).url).toBe(
    `${heir.url}api/rooms/${match.code}`,
  );
  expect((await site.ownerOf((await startMatch(site.url)).code)).name).toBe(sleeper.name);
});
