/** @module-tag slow */
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, serveProcess, tumbledown } from '../../support/cli.ts';
import { levelsFile } from '../../support/levels.ts';
import { eventually, joinAt, startMatchAt } from '../../support/player.ts';

test("a running server's backup restores its maps, and its match for the same player", async () => {
  const [dataDir, shelf, restored] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const { url } = await serveProcess(['--data-dir', dataDir]);
  const { maps } = await (await fetch(`${url}api/maps`, { method: 'POST', body: levelsFile() })).json();
  const session = await startMatchAt(url);
  const { code } = session.room;
  await eventually(() => session.replica?.reader.world.tick > 180);

  const file = join(shelf, "Monday's copy.db");
  expect(await tumbledown(['backup', file, '--data-dir', dataDir])).toMatchObject({ code: 0, stderr: '' });
  expect(readdirSync(shelf)).toEqual(["Monday's copy.db"]);
  expect(await (await fetch(`${url}healthz`)).json()).toEqual({ status: 'ok' });

  copyFileSync(file, join(restored, 'tumbledown.db'));
  const second = await serveProcess(['--data-dir', restored]);
  const mapAt = async (base) => (await fetch(`${base}api/maps/${maps[0].id}`)).text();
  expect(await mapAt(second.url)).toBe(await mapAt(url));
  const back = joinAt(second.url, { code, token: session.token });
  await eventually(() => back.room);
  expect(back.member).toBe(session.member);
  // On a slow machine, the match may have ended before the copy was made.
  await eventually(() => back.room.result || back.replica?.reader.world.tick > 0);
  expect(back.room.phase).not.toBe('lobby');
});

test('a backup that cannot be made names the cause, and changes nothing', async () => {
  const [empty, damaged, shelf] = [scratchFolder(), scratchFolder(), scratchFolder()];
  writeFileSync(join(damaged, 'tumbledown.db'), 'These are not the bytes of a database.'.repeat(20));
  writeFileSync(join(shelf, 'old'), 'precious');
  for (const [name, folder, cause] of [
    ['old', damaged, 'exists already'],
    ['new', empty, 'holds no tumbledown.db'],
    ['new', damaged, 'not a database'],
    ['missing/new', damaged, 'its folder does not exist'],
  ]) {
    const { code, stderr } = await tumbledown(['backup', join(shelf, name)], { TUMBLEDOWN_DATA_DIR: folder });
    expect([code, stderr]).toEqual([2, expect.stringMatching(`^error: .*${cause}.*\n$`)]);
  }
  expect([readdirSync(empty), readdirSync(shelf)]).toEqual([[], ['old']]);
  expect(readFileSync(join(shelf, 'old'), 'utf8')).toBe('precious');
});
