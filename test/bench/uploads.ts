// What the heaviest uploads cost the thread that ticks. Needs Linux and curl. Run: npx tsx test/bench/uploads.ts
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startServer } from '../support/server.ts';
import { largestPng } from './largest-png.ts';

const folder = mkdtempSync(join(tmpdir(), 'tumbledown-'));
const server = await startServer();

/** Unlike the clock, it does not count the time that a busy machine gives to others. */
const threadCpuMs = () => Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8'), 10) / 1e6;

/** The client is another process, so that only the server's work is measured. */
async function measure(step, path, ...flags) {
  const before = process.cpuUsage();
  let [lastMs, longestMs] = [threadCpuMs(), 0];
  const watch = setInterval(() => {
    const nowMs = threadCpuMs();
    [lastMs, longestMs] = [nowMs, Math.max(longestMs, nowMs - lastMs)];
  }, 2);
  const { stdout } = await promisify(execFile)('curl', [
    '-sSf',
    '--noproxy',
    '*',
    ...flags,
    server.url + path,
  ]);
  clearInterval(watch);
  const { user, system } = process.cpuUsage(before);
  console.log(
    JSON.stringify({
      step,
      'CPU, ms': Math.round((user + system) / 1000),
      'longest turn of the tick thread, CPU ms': Math.round(longestMs),
      'peak memory without the child process, MB': Math.round(process.resourceUsage().maxRSS / 1000),
    }),
  );
  return stdout;
}

for (const depth of [8, 16]) {
  const file = join(folder, 'map.png');
  writeFileSync(file, largestPng({ depth }));
  const [{ id }] = JSON.parse(
    await measure(`upload, ${depth}-bit`, 'api/maps', '--data-binary', `@${file}`),
  ).maps;
  await measure('fetch its picture', `api/maps/${id}/picture`, '-o', file);
  await measure('fetch it as a native map', `api/maps/${id}`, '-o', file);
  await measure('upload that', 'api/maps', '--data-binary', `@${file}`);
  await measure(
    'start a match on it',
    'api/rooms',
    '--json',
    JSON.stringify({ map: id, bots: 2, start: true }),
  );
}
await server.close();
rmSync(folder, { recursive: true });
