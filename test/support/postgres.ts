// A PostgreSQL of one's own, on loopback. The benchmark uses it too, so it knows nothing of the test runner.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from './free-port.ts';

export const PASSWORD = 'never-in-a-log';
const DEBIAN = '/usr/lib/postgresql';

const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
const folders = [
  ...versions.map((version) => join(DEBIAN, version, 'bin')),
  ...process.env.PATH.split(delimiter),
];

/** Use it as `testWith(POSTGRES)`. Its path is the folder of programs. */
export const POSTGRES = {
  name: 'postgresql',
  path: folders.find((folder) => existsSync(join(folder, 'initdb'))),
};

/** It refuses to run as root. */
export function userToRunAs() {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
  return { uid, gid };
}

export async function queryAt(url, text, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** Unless `isDurable`, it does not wait for the disk, which changes nothing while the machine stays up. */
export async function startPostgres({ isDurable = false } = {}) {
  const [folder, user, port] = [
    mkdtempSync(join(tmpdir(), 'tumbledown-pg-')),
    userToRunAs(),
    await freePort(),
  ];
  const options = { ...user, cwd: folder, env: { LC_ALL: 'C' } };
  writeFileSync(join(folder, 'password'), PASSWORD, { mode: 0o644 });
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const setup = [
    '-D',
    'data',
    '-U',
    'game',
    '-E',
    'UTF8',
    '-A',
    'scram-sha-256',
    '--pwfile',
    'password',
    '--no-sync',
  ];
  await promisify(execFile)(join(POSTGRES.path, 'initdb'), setup, options);
  const urlOf = (name) => `postgres://game:${PASSWORD}@127.0.0.1:${port}/${name}`;
  let [server, exited, databases] = [null, null, 0];
  const kill = () => server.kill('SIGQUIT');
  process.on('exit', kill);

  async function start() {
    const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', '', '-c', `fsync=${isDurable}`];
    server = spawn(join(POSTGRES.path, 'postgres'), flags, {
      ...options,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    exited = once(server, 'exit');
    let log = '';
    await new Promise((resolve, reject) => {
      server.stderr.on('data', (text) => {
        log = (log + text).slice(-4000);
        if (log.includes('ready to accept connections')) resolve();
      });
      exited.then(() => reject(new Error(log)));
    });
  }

  async function stop() {
    server.kill('SIGINT');
    await exited;
  }

  await start();
  return {
    pid: () => server.pid,
    start,
    stop,
    /** Resolves to the address of an empty one. */
    async createDatabase(settings = '') {
      const name = `game${++databases}`;
      await queryAt(urlOf('postgres'), `CREATE DATABASE ${name} ${settings}`);
      return urlOf(name);
    },
    async close() {
      await stop();
      process.off('exit', kill);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
