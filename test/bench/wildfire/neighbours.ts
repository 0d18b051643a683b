// What one visitor's burning continents cost somebody else's Four Corners room, today and in release 0.1.0. Needs Linux.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import Table from 'cli-table3';
import { scrapeNode, serverStatsOf } from '../../../server/loadtest/scrape.ts';
import { decodeSave } from '../../../server/matches/saves.ts';
import { endSession } from '../../../shared/engine/net/session.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { isBurning } from '../../../shared/physics/fire/state.ts';
import { RELEASE_COMMIT } from '../../support/release.ts';
import { buildRelease, buildServer } from '../bundles.ts';
import { startProcess, until, visitorAt } from '../server-process.ts';
import { prepareBurningFolder } from './burning-folder.ts';

const WINDOW_MS = 15_000;
/** It is long enough for a continent at full speed to be saved once. */
const SAVING_WINDOW_MS = 32_000;
const MIN_TICK_HZ = 59.5;
const MAX_RISE_MS = 3;
const MIN_TILES_ALIGHT = 100_000;
const CORNERS = { mode: 'corners', bots: 4, seed: 1, start: true };

/** Rates go by the snapshots that each session gets. Lateness is the server's own figure, for all its rooms. */
async function measure(url, sessions, windowMs) {
  const read = () => sessions.map(({ replica, heardAtMs }) => [replica.reader.clock, heardAtMs]);
  const [first, before] = [await scrapeNode(url), read()];
  await delay(windowMs);
  const [last, after] = [await scrapeNode(url), read()];
  if (sessions.some(({ room }) => room.phase !== 'play'))
    throw new Error('A match ended while it was measured.');
  const [hz, ...continentsHz] = after.map(
    ([clock, ms], at) => (1000 * (clock - before[at][0])) / (ms - before[at][1]),
  );
  return { hz, continentsHz, p99Ms: serverStatsOf([first, last]).latenessMs.p99 };
}

async function tilesAlight(url, { room }) {
  const response = await fetch(`${url}api/worlds/${room.savedWorlds[0].id}`);
  const { world } = decodeSave(MODES, new Uint8Array(await response.arrayBuffer()));
  let count = 0;
  for (let y = 0; y < world.height; y++)
    for (let x = 0; x < world.width; x++) count += Number(isBurning(world, { x, y }));
  return count;
}

async function run(built, folder, [first, ...others]) {
  const { url, stop } = await startProcess(built, folder);
  const [burner, neighbour, newcomer] = [2, 3, 4].map((host) => visitorAt(url, `127.0.0.${host}`));
  const sessions = [];
  /** A session that the server's limits refuse is left out. */
  async function enter(visitor, hellos) {
    const entering = hellos.map(visitor.join);
    await until(() => entering.every(({ replica, status }) => replica || status === 'ended'));
    sessions.push(...entering.filter(({ status }) => status !== 'ended'));
    await until(() => sessions.every(({ room }) => room.phase === 'play'));
  }
  await enter(neighbour, [{ code: (await neighbour.openRoom(CORNERS)).code, spectate: true }]);
  const alone = await measure(url, sessions, WINDOW_MS);
  await enter(burner, [first]);
  const one = await measure(url, sessions, SAVING_WINDOW_MS);
  await enter(burner, others);
  const all = await measure(url, sessions, WINDOW_MS);
  const { status } = await newcomer.openRoom(CORNERS);
  // The release has no download.
  const alight = [];
  for (const session of sessions) if (session.room.persistent) alight.push(await tilesAlight(url, session));
  const desyncs = sessions.reduce((sum, { totals }) => sum + totals.desyncs, 0);
  sessions.forEach(endSession);
  await stop('SIGKILL');
  return { alone, one, all, status, alight, desyncs };
}

const rise = ({ alone, one }) => one.p99Ms - alone.p99Ms;
const hertz = (...rates) => `${rates.map((hz) => hz.toFixed(1)).join(', ')} Hz`;
const ms = (value) => `${value.toFixed(1)} ms`;

/** A figure, how to print it, and if it has one, its goal and how to judge that. */
const ROWS = [
  ['Four Corners alone', ({ alone }) => `${hertz(alone.hz)}, p99 ${ms(alone.p99Ms)}`],
  ['  beside one continent', ({ one }) => `${hertz(one.hz)}, p99 ${ms(one.p99Ms)}`],
  [
    '  rise in p99 lateness',
    (seen) => ms(rise(seen)),
    `at most ${MAX_RISE_MS}`,
    (seen) => rise(seen) <= MAX_RISE_MS,
  ],
  [
    '  beside all that one visitor may burn',
    ({ all }) => `${hertz(all.hz)}, p99 ${ms(all.p99Ms)}`,
    `${MIN_TICK_HZ} Hz or more`,
    ({ all }) => all.hz >= MIN_TICK_HZ,
  ],
  ['A new room from another address', ({ status }) => String(status), '201', ({ status }) => status === 201],
  ['The one continent', ({ one }) => hertz(...one.continentsHz)],
  ['All the continents', ({ all }) => hertz(...all.continentsHz)],
  [
    '  thousands of tiles alight at the end',
    ({ alight }) => alight.map((tiles) => Math.round(tiles / 1000)).join(', '),
    `${MIN_TILES_ALIGHT / 1000} or more each`,
    ({ alight }) => alight.length > 0 && Math.min(...alight) >= MIN_TILES_ALIGHT,
  ],
  ['Desyncs', ({ desyncs }) => String(desyncs), 'none', ({ desyncs }) => desyncs === 0],
];

export async function continentBesideOthers() {
  const scratch = mkdtempSync(join(tmpdir(), 'tumbledown-'));
  process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
  const [release, folder, copy] = [buildRelease(), join(scratch, 'release'), join(scratch, 'today')];
  const continents = await prepareBurningFolder(release, folder);
  cpSync(folder, copy, { recursive: true });
  const today = await run(buildServer(), copy, continents);
  for (const [figure, print] of ROWS) console.log(`Today: ${figure.trim()}: ${print(today)}`);
  const released = await run(join(release, 'dist/server'), folder, continents);

  const table = new Table({
    head: ['Figure', RELEASE_COMMIT, 'Today', 'Goal', 'Met'],
    style: { head: [], border: [] },
  });
  for (const [figure, print, goal = '', isMet] of ROWS)
    table.push([figure, print(released), print(today), goal, goal && (isMet(today) ? 'yes' : 'NO')]);
  console.log(table.toString());
  return ROWS.every(([, , goal, isMet]) => !goal || isMet(today));
}
