import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './cli.ts';
import { freePort } from './free-port.ts';
import { program } from './needs.ts';
import { eventually } from './player.ts';
import { userToRunAs } from './postgres.ts';
import { run } from './programs.ts';

export const PGBOUNCER = program('pgbouncer');
export const OPENSSL = program('openssl');

/** It is self-signed and names no host, as at many a hosted database. Resolves to its path. */
export async function makeCertificate(folder) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=elsewhere';
  await run([OPENSSL.path, ...request.split(' '), '-keyout', 'key.pem', '-out', 'cert.pem'], { cwd: folder });
  chmodSync(join(folder, 'key.pem'), 0o644);
  return join(folder, 'cert.pem');
}

/** PgBouncer in transaction mode in front of a database, on loopback. It stops when the test ends. */
export async function startPgBouncer(databaseUrl, { needsTls = false } = {}) {
  const [folder, port, url] = [scratchFolder(), await freePort(), new URL(databaseUrl)];
  const certificate = needsTls && (await makeCertificate(folder));
  const tls = [
    'client_tls_sslmode = require',
    'client_tls_key_file = key.pem',
    'client_tls_cert_file = cert.pem',
  ];
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${url.port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    'auth_file = users.txt',
    'pool_mode = transaction',
    // Fewer sessions than clients, and each in turn, so that no client keeps one.
    'default_pool_size = 3',
    'server_round_robin = 1',
    ...(needsTls ? tls : []),
  ];
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'), { mode: 0o644 });
  writeFileSync(join(folder, 'users.txt'), `"${url.username}" "${url.password}"\n`, { mode: 0o644 });
  const child = spawn(PGBOUNCER.path, ['pgbouncer.ini'], { ...userToRunAs(), cwd: folder });
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  onTestFinished(() => child.kill('SIGKILL') && exited);
  await eventually(() => {
    if (child.exitCode !== null) throw new Error(log);
    return log.includes('process up');
  });
  url.port = port;
  return { url: url.href, certificate };
}
