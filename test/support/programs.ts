import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { eventually } from './player.ts';

/** Runs a program to its end, and resolves to what it printed. Rejects if it fails. */
export async function run([file, ...args], options = {}) {
  const { stdout } = await promisify(execFile)(file, args, { maxBuffer: 2 ** 28, ...options });
  return stdout.trim();
}

/** For a program that cannot take port 0 and say what it got. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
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
