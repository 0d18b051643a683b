// Builds each server of the comparison, with the generator that speaks its protocol.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from '../../../scripts/bundle.ts';
import { buildRelease, buildServer, ROOT } from '../bundles.ts';

const COLYSEUS = join(ROOT, 'test/bench/colyseus');
const FLOOR = ['test/bench/netcode/floor-server.ts', 'test/bench/netcode/floor-generator.ts'];
const SOURCES = {
  Tumbledown: ['server/server.worker.ts', 'server/generator.worker.ts'],
  Colyseus: ['test/bench/colyseus/server.ts', 'test/bench/colyseus/generator.ts'],
  floor: FLOOR,
  'burst floor': FLOOR,
};

/**
 * The release's own pool and clients, playing with its own default options. Only its report is put into today's form,
 * with the CPU time that it lacked.
 */
const RELEASED_GENERATOR = `
  import { createCrowd } from './server/loadtest/crowd.ts';
  import { joinFully } from './server/loadtest/full-client.ts';
  import { joinLightly } from './server/loadtest/light-client.ts';
  import { offer } from './server/loadtest/processes.ts';
  import { request } from './server/loadtest/request.ts';

  const crowd = createCrowd({
    openRoom: async ({ url, mode, map }, index) =>
      JSON.parse(await request(url, 'api/rooms', { mode, map, seed: index + 1 })).code,
    join: (code, role) => (role.isReplica ? joinFully : joinLightly)(code, role),
  });
  let cpu = process.cpuUsage();
  offer({
    keepRooms: crowd.keepRooms,
    report() {
      const { waiting, busy, ...tally } = crowd.report();
      const { user, system } = process.cpuUsage(cpu);
      cpu = process.cpuUsage();
      return { counters: { ...tally, pictureErrors: {}, cpuMicros: user + system }, waiting, busy };
    },
  });`;

export const output = (command, args, cwd = ROOT) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

/** Returns one Node for all servers. Colyseus needs version 22. */
export function findNode() {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;
  return output('npx', ['--yes', '--package', 'node@24', 'node', '--print', 'process.execPath']);
}

async function buildReleasedPrograms() {
  const release = buildRelease();
  const generator = join(release, 'dist/server/compared-generator.js');
  writeFileSync(join(release, 'generator.ts'), RELEASED_GENERATOR);
  await bundle(join(release, 'generator.ts'), generator);
  return { server: join(release, 'dist/server/server.worker.js'), generator };
}

/** Returns `{server, generator}` by name. All are bundled alike, today's in a folder that finds both sets of packages. */
export async function buildPrograms(names) {
  if (!existsSync(join(COLYSEUS, 'node_modules/@colyseus')))
    output('npm', ['ci', '--ignore-scripts'], COLYSEUS);
  const folder = buildServer(COLYSEUS);
  async function buildToday(name) {
    const files = ['server', 'generator'].map((part) => join(folder, `${name}-${part}.js`));
    for (const [at, file] of files.entries())
      await bundle(join(ROOT, SOURCES[name][at]), file, [/^@colyseus\//]);
    return { server: files[0], generator: files[1] };
  }
  const programs = {};
  for (const name of names)
    programs[name] = await (name === 'release' ? buildReleasedPrograms() : buildToday(name));
  return programs;
}
