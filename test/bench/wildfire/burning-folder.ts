// A data folder of release 0.1.0 with saved continents that are ablaze. Both servers can open it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import Database from 'libsql';
import { MAX_LOADED_WORLDS } from '../../../server/rooms/loaded-worlds.ts';
import { DATABASE_FILE } from '../../../server/store/sqlite.ts';
import { endSession } from '../../../shared/engine/net/session.ts';
import { importBundled } from '../bundles.ts';
import { startProcess, until, visitorAt } from '../server-process.ts';

/** The release unloads a world 5 s after its last player has gone. */
const PARKED_AFTER_MS = 8000;

/** It runs on the release's source. Fires this far apart keep every sector awake, and have fuel for minutes. */
const SET_ALIGHT = `
import { decodeSave, encodeSave } from './server/archive/world-jobs.ts';
import { COMBUSTION } from './shared/modes/wildfire/climate.ts';
import { cellsAround } from './shared/modes/wildfire/land.ts';
import { ignite } from './shared/physics/fire.ts';

export function setAlight(save) {
  const { world } = decodeSave(save);
  const field = COMBUSTION.fieldOf(world);
  for (let y = 24; y < world.height; y += 48)
    for (let x = 24; x < world.width; x += 48) for (const cell of cellsAround({ x, y }, 7)) ignite(field, cell);
  return encodeSave(world);
}`;

/** Fills the folder, and returns each room's code with its player's token. */
export async function prepareBurningFolder(release, folder) {
  const server = await startProcess(join(release, 'dist/server'), folder);
  const visitor = visitorAt(server.url, '127.0.0.1');
  const continents = [];
  for (let seed = 0; seed < MAX_LOADED_WORLDS; seed++) {
    const options = { play: 'sandbox' };
    const { code } = await visitor.openRoom({
      mode: 'wildfire',
      map: 'continent',
      options,
      seed,
      start: true,
    });
    const session = visitor.join({ code });
    await until(() => session.replica);
    continents.push({ code, token: session.token });
    endSession(session);
  }
  await delay(PARKED_AFTER_MS);
  await server.stop();

  writeFileSync(join(release, 'set-alight.ts'), SET_ALIGHT);
  const { setAlight } = await importBundled(join(release, 'set-alight.ts'));
  const database = new Database(join(folder, DATABASE_FILE));
  const update = database.prepare('UPDATE checkpoints SET save = ?, size = ? WHERE match_id = ?');
  for (const { match_id: id, save } of database.prepare('SELECT match_id, save FROM checkpoints').all()) {
    const burning = Buffer.from(setAlight(new Uint8Array(save)));
    update.run([burning, burning.length, id]);
  }
  database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  database.close();
  return continents;
}
