// Fills a server that is told it has 512 MiB, and watches what it really takes. No cap is enforced. Needs Linux.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import WebSocket from 'ws';
import { pack, unpack } from '../../shared/engine/net/codec/msgpack.ts';
import { buildServer, ROOT } from './bundles.ts';
import { largestPng } from './largest-png.ts';
import { startProcess } from './server-process.ts';

const CAP_MIB = 512;
const SAMPLE_EVERY_MS = 10;
/** Long enough for each continent to be saved once. */
const PLAY_MS = 35_000;
const REST_MS = 60_000;
const MAX_GROWTH = 1.5;
const MAX_SILENCE_MS = 2000;
const MAX_CONTINENTS = 8;
const PICTURES = [
  { side: 4096, noiseBytes: 7 * 2 ** 20 },
  { side: 2048, noiseBytes: 7 * 2 ** 20 },
  { side: 4096 },
  { side: 4096, depth: 16 },
];

/** A process may end at any moment. */
function procFile(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

const residentMib = (pid) => Number(/VmRSS:\s+(\d+)/.exec(procFile(`${pid}/status`))?.[1] ?? 0) / 1024;

/** Pages that the processes share count for each. A child that has yet to start its own program shares them all. */
function totalMib(pid) {
  const children = procFile(`${pid}/task/${pid}/children`).match(/\d+/g) ?? [];
  const started = children.filter((child) => procFile(`${child}/cmdline`) !== procFile(`${pid}/cmdline`));
  return [pid, ...started].reduce((sum, each) => sum + residentMib(each), 0);
}

/** The server runs with the image's settings for malloc. */
function mallocSettings() {
  const settings = readFileSync(join(ROOT, 'Dockerfile'), 'utf8').matchAll(/(MALLOC_\w+)=(\d+)/g);
  return Object.fromEntries([...settings].map(([, name, value]) => [name, value]));
}

async function post(url, body, type = 'application/octet-stream') {
  const response = await fetch(url, { method: 'POST', headers: { 'content-type': type }, body });
  return { status: response.status, ...(await response.json()) };
}

const openRoom = (url, request) =>
  post(`${url}api/rooms`, JSON.stringify({ seed: 1, start: true, ...request }), 'application/json');

/** A spectator, who notes the longest wait for a snapshot. */
function watch(url, code) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}ws`);
  const seen = { socket, epoch: 0, snapshotAtMs: performance.now(), silenceMs: 0 };
  socket.on('open', () => socket.send(pack({ type: 'hello', protocol: 1, code, spectate: true })));
  socket.on('message', (bytes) => {
    const message = unpack(bytes);
    if (message.type === 'ping') socket.send(pack({ type: 'pong', id: message.id }));
    if (message.type === 'keyframe') seen.epoch = message.epoch;
    if (!Array.isArray(message)) return;
    socket.send(pack([2, seen.epoch, message[1], message[1]]));
    seen.silenceMs = Math.max(seen.silenceMs, performance.now() - seen.snapshotAtMs);
    seen.snapshotAtMs = performance.now();
  });
  return seen;
}

export async function smallMachine() {
  const files = PICTURES.map((picture, seed) =>
    [1, 2].map((round) => largestPng({ ...picture, seed: 2 * seed + round })),
  );
  const folder = mkdtempSync(join(tmpdir(), 'tumbledown-'));
  const { child, url } = await startProcess(
    buildServer(),
    folder,
    // By default it would be the limit on one address's continents that refuses the fourth.
    ['--max-memory', `${CAP_MIB}`, '--max-per-address', '192'],
    mallocSettings(),
  );
  await delay(3000);
  const idleMib = totalMib(child.pid);
  const peaks = [0];
  const sampler = setInterval(() => peaks.push(Math.max(peaks.pop(), totalMib(child.pid))), SAMPLE_EVERY_MS);
  const answers = [];
  function report(step, answer) {
    if (answer) answers.push(answer);
    const figures = `peak ${Math.round(peaks.at(-1))} MiB, now ${Math.round(totalMib(child.pid))}`;
    console.log(`${step}: ${figures}. ${answer?.status ?? ''} ${answer?.message ?? ''}`);
    peaks.push(0);
    return answer;
  }
  async function uploadEach(round) {
    for (const [index, { side, depth = 8 }] of PICTURES.entries()) {
      const file = files[index][round];
      const name = `${side}x${side} PNG, ${depth}-bit, ${Math.round(file.length / 2 ** 20)} MiB`;
      report(name, await post(`${url}api/maps`, file));
    }
  }

  const request = { mode: 'ricochet', bots: 2, options: { seconds: '240' } };
  const neighbour = watch(url, (await openRoom(url, request)).code);
  await uploadEach(0);
  await delay(10_000);
  report('A pause');
  const continents = [];
  while (continents.length < MAX_CONTINENTS) {
    const { code } = report(
      'A continent',
      await openRoom(url, { mode: 'wildfire', map: 'continent', bots: 1 }),
    );
    if (!code) break;
    continents.push(watch(url, code));
  }
  await uploadEach(1);
  await delay(PLAY_MS);
  report('Playing and saving');
  for (const { socket } of continents) socket.close();
  await delay(REST_MS);
  report('60 s after they have left');
  clearInterval(sampler);

  const [peakMib, restMib] = [Math.max(...peaks), totalMib(child.pid)];
  const silenceMs = Math.max(neighbour.silenceMs, performance.now() - neighbour.snapshotAtMs);
  const refusals = answers.filter(({ status }) => status !== 201);
  const goals = {
    'The server lives': child.exitCode === null && child.signalCode === null,
    [`It took ${continents.length} continents`]: continents.length > 0,
    [`All ${refusals.length} refusals name the memory`]:
      refusals.length > 0 &&
      refusals.every(({ status, message }) => status === 503 && /memory/.test(message)),
    [`Its peak of ${Math.round(peakMib)} MiB is within ${CAP_MIB}`]: peakMib <= CAP_MIB,
    [`The other match paused for at most ${Math.round(silenceMs)} ms`]: silenceMs <= MAX_SILENCE_MS,
    [`It rests at ${Math.round(restMib)} MiB, against ${Math.round(idleMib)} idle`]:
      restMib <= MAX_GROWTH * idleMib,
  };
  for (const [goal, isMet] of Object.entries(goals)) console.log(isMet ? 'Met:   ' : 'Missed:', goal);
  neighbour.socket.close();
  if (child.kill('SIGTERM')) await once(child, 'exit');
  rmSync(folder, { recursive: true });
  return Object.values(goals).every(Boolean);
}
