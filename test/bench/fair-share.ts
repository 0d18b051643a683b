// Whether one visitor's bots or downloads shut another out, today and in release 0.1.0. Needs Linux.
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { Agent, get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import Database from 'libsql';
import { writeMap } from '../../shared/engine/maps/format.ts';
import { endSession } from '../../shared/engine/net/session.ts';
import { RELEASE_COMMIT } from '../support/release.ts';
import { buildRelease, buildServer, ROOT } from './bundles.ts';
import { HEAVIEST } from './maps/heaviest.ts';
import { startProcess, until, visitorAt } from './server-process.ts';

const GREEDY_ADDRESS = '127.0.0.2';
const SETTLE_MS = 15_000;
const WINDOW_MS = 8000;
const MIN_TICK_HZ = 59.5;
const CORNERS = { mode: 'corners', bots: 4, seed: 1, start: true };
/** It is all that the default limits allow an address. */
const BOT_ROOMS = 48;
/** Both are within an address's limits on connections and on requests in a minute. */
const DOWNLOADERS = 32;
const MAX_DOWNLOADS = 10_000;
/** A replay of half an hour has about this many. */
const SEGMENTS = 2550;

/** Returns the id of one of the release's replays, after repeating a segment until it is as large as a long match's. */
function lengthenReplay(folder) {
  const database = new Database(join(folder, 'tumbledown.db'));
  const [{ id }] = database.prepare('SELECT id FROM matches ORDER BY replay_size DESC LIMIT 1').all([]);
  const repeat = database.prepare(`INSERT INTO segments SELECT match_id, ?1, ?1, size, bytes FROM segments
    WHERE match_id = ?2 ORDER BY size DESC LIMIT 1`);
  for (let index = 0; index < SEGMENTS; index++) repeat.run([1e6 + index, id]);
  database.close();
  return id;
}

/** Each returns a function that ends the load. */
const LOADS = {
  async [`${BOT_ROOMS} rooms of Swing bots`](url) {
    // On the built-in courses, all the rooms that an address may open do not fill a quick machine.
    const body = writeMap(HEAVIEST.find(({ title }) => title === 'one heap').make());
    const { maps } = await (await fetch(`${url}api/maps`, { method: 'POST', body })).json();
    const room = { map: maps[0].id, bots: 8, strength: 3, start: true };
    await Promise.all(Array.from({ length: BOT_ROOMS }, () => visitorAt(url, GREEDY_ADDRESS).openRoom(room)));
    return () => {};
  },
  [`${DOWNLOADERS} downloads of a replay at a time`](url, replay) {
    const agent = new Agent({ keepAlive: true, localAddress: GREEDY_ADDRESS });
    let left = MAX_DOWNLOADS;
    async function download() {
      while (left-- > 0) {
        const [response] = await once(get(`${url}api/replays/${replay}`, { agent }), 'response');
        if (response.statusCode !== 200) throw new Error(`A download got ${response.statusCode}.`);
        await once(response.resume(), 'end');
      }
    }
    const downloads = Array.from({ length: DOWNLOADERS }, download);
    return () => {
      left = 0;
      return Promise.all(downloads);
    };
  },
};

async function run(built, startLoad) {
  const folder = mkdtempSync(join(tmpdir(), 'tumbledown-'));
  cpSync(join(ROOT, 'test/fixtures/0.1.0/data'), folder, { recursive: true });
  const replay = lengthenReplay(folder);
  const { url, stop } = await startProcess(built, folder);
  const [neighbour, newcomer] = ['127.0.0.3', '127.0.0.4'].map((address) => visitorAt(url, address));
  const session = neighbour.join({ code: (await neighbour.openRoom(CORNERS)).code, spectate: true });
  await until(() => session.room?.phase === 'play');
  const endLoad = await startLoad(url, replay);
  await delay(SETTLE_MS);
  const [fromTick, fromMs] = [session.replica.reader.clock, session.heardAtMs];
  await delay(WINDOW_MS);
  const hz = (1000 * (session.replica.reader.clock - fromTick)) / (session.heardAtMs - fromMs);
  const { status } = await newcomer.openRoom(CORNERS);
  await endLoad();
  endSession(session);
  await stop('SIGKILL');
  rmSync(folder, { recursive: true, force: true });
  return { hz, status };
}

export async function fairShare() {
  const builds = [join(buildRelease(), 'dist/server'), buildServer()];
  console.log(
    `| One visitor's load | ${RELEASE_COMMIT}: neighbour | new room | Today: neighbour | new room | Met |`,
  );
  console.log(`|${' - |'.repeat(6)}`);
  let isAllMet = true;
  for (const [label, startLoad] of Object.entries(LOADS)) {
    const runs = [await run(builds[0], startLoad), await run(builds[1], startLoad)];
    const isMet = runs[1].status === 201 && runs[1].hz >= MIN_TICK_HZ;
    const figures = runs.flatMap(({ hz, status }) => [`${hz.toFixed(1)} Hz`, status]);
    console.log(`| ${[label, ...figures, isMet ? 'yes' : 'NO'].join(' | ')} |`);
    isAllMet &&= isMet;
  }
  return isAllMet;
}
