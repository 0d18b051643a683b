import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT } from './needs.ts';

const BIN = join(ROOT, 'dist/server/main.js');

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tumbledown-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(contents, name = 'file') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, contents);
  return path;
}

/** Runs the built command to its end. */
export function tumbledown(args, env = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** A server in a process of its own, on loopback. It is killed when the test ends. */
export async function serveProcess(args = [], env = {}) {
  const defaults = { TUMBLEDOWN_HOST: '127.0.0.1', PORT: '0', TUMBLEDOWN_DATA_DIR: scratchFolder() };
  const child = spawn(process.execPath, [BIN, ...args], { env: { ...process.env, ...defaults, ...env } });
  const exited = once(child, 'exit').then(([code]) => code);
  const output = { stdout: '', stderr: '' };
  const stop = (signal) => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(() => stop('SIGKILL'));
  child.stderr.on('data', (text) => {
    output.stderr += text;
  });
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => {
      output.stdout += text;
      const match = /Local: +(\S+)\n/.exec(output.stdout);
      if (match) resolve(match[1]);
    });
    exited.then(() => reject(new Error(output.stderr)));
  });
  return { url, port: new URL(url).port, child, output, stop };
}
