import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './cli.ts';
import { program } from './needs.ts';
import { eventually } from './player.ts';

/** Runs a program to its end, and resolves to what it printed. Rejects if it fails. */
export async function run([file, ...args], options = {}) {
  const { stdout } = await promisify(execFile)(file, args, { maxBuffer: 2 ** 28, ...options });
  return stdout.trim();
}

/** Starts a program, and waits until it answers at `url`. It gets SIGTERM when the test ends. */
export async function serveWith([file, ...args], url, options = {}) {
  const child = spawn(file, args, options);
  const exited = once(child, 'exit').then(([code]) => code);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text;
    });
  }
  const stop = () => {
    child.kill('SIGTERM');
    return exited;
  };
  onTestFinished(stop);
  await eventually(() => {
    if (child.exitCode !== null) throw new Error(`${file} has ended: ${output}`);
    return fetch(url).then(
      ({ ok }) => ok,
      () => false,
    );
  });
  return { stop, exited, output: () => output };
}

/** Caddy with this site, on loopback. */
export function serveCaddy(site, url) {
  const folder = scratchFolder();
  writeFileSync(
    join(folder, 'Caddyfile'),
    `{\nadmin off\ndefault_bind 127.0.0.1\ngrace_period 1s\n}\n${site}`,
  );
  const env = { XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
  return serveWith([program('caddy').path, 'run', '--config', join(folder, 'Caddyfile')], url, { env });
}
