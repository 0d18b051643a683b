/** @module-tag slow */

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import WebSocket from 'ws';
import { banner } from '../../server/cli/banner.ts';
import { pack } from '../../shared/engine/net/codec/msgpack.ts';
import { scratchFile, scratchFolder, serveProcess, tumbledown } from '../support/cli.ts';
import { ROOT, reference, testWith } from '../support/needs.ts';
import { run } from '../support/programs.ts';

const TRACES = reference('ricochet/traces.jsonl');
const CASE = { name: 'one', rules: 'ricochet', rows: ['@..', '...', '...'], heading: [1, 1], steps: 1 };

function expectBadUsage({ code, stdout, stderr }, cause) {
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toMatch(/^error: [^\n]+\n$/);
  expect(stderr).toMatch(cause);
}

test.each([
  ['serv', /no command "serv"/],
  ['--prot 1', /unknown option '--prot'.*--port/],
  ['--port http', /--port.*0 to 65535/],
  ['--snapshot-rate 25', /--snapshot-rate.*divide 60/],
  ['--trust-proxy true', /--trust-proxy.*ranges/],
  ['--public-url game.test', /--public-url.*https:/],
  ['simulate --mode chess', /--mode.*ricochet/],
  ['simulate --mode ricochet --bots 9', /at most 8 seats/],
  ['simulate --mode ricochet --bots 1 --option style=versus', /at least 2 players/],
  ['trace no-such-file', /no-such-file: there is no such file/],
])('`tumbledown %s` exits with 2 and a one-line cause', async (line, cause) => {
  expectBadUsage(await tumbledown(line.split(' ')), cause);
});

test('every command has --help', { tags: 'slow' }, async () => {
  const { stdout } = await tumbledown(['--help']);
  const commands = [...stdout.split('Commands:')[1].matchAll(/^ {2}(?!help)(\w+)/gm)].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(['serve', 'simulate', 'trace', 'loadtest']));
  for (const name of commands) {
    expect(await tumbledown([name, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`tumbledown ${name}`),
    });
  }
});

test('simulate plays the same match from the same seed', async () => {
  const simulate = async (flags) =>
    JSON.parse((await tumbledown(`simulate --mode ricochet --bots 3 --json ${flags}`.split(' '))).stdout);
  const [first, again, other, whole] = await Promise.all(
    ['--seed 1 --ticks 300', '--seed 1 --ticks 300', '--seed 2 --ticks 300', '--option seconds=20'].map(
      simulate,
    ),
  );
  expect(first).toMatchObject({ ticks: 300, finished: false, hash: again.hash });
  expect(Object.keys(first.tickMs)).toEqual(['mean', 'p99', 'max']);
  expect(other.hash).not.toBe(first.hash);
  expect([whole.finished, whole.scores.length]).toEqual([true, 3]);
});

describe('trace', () => {
  testWith(TRACES)('matches every reference case of the ball', async () => {
    const count = readFileSync(TRACES.path, 'utf8').trim().split('\n').length;
    expect(await tumbledown(['trace', TRACES.path, '--check'])).toMatchObject({
      code: 0,
      stdout: `${count} of ${count} cases match.\n`,
    });
  });

  test('prints frames, and needs no expected values', async () => {
    const { stdout } = await tumbledown(['trace', scratchFile(`\uFEFF${JSON.stringify(CASE)}\r\n\r\n`)]);
    expect(JSON.parse(stdout)).toEqual({ name: 'one', frames: { 1: ['...', '.@.', '...'] } });
  });

  test('--check shows the first differing frame, and exits with 1', async () => {
    const file = scratchFile(JSON.stringify({ ...CASE, frames: { 1: ['...', '..@', '...'] } }));
    const { code, stdout } = await tumbledown(['trace', file, '--check']);
    expect(code).toBe(1);
    expect(stdout).toContain('one: frame 1 differs');
    expect(stdout).toContain('  ..@      | .@.      |  ^^\n');
  });

  test('names the line of a bad case', { tags: 'slow' }, async () => {
    expectBadUsage(
      await tumbledown(['trace', scratchFile(`\n${JSON.stringify({ ...CASE, heading: [0, 1] })}`)]),
      /line 2: .*heading/,
    );
    expectBadUsage(
      await tumbledown(['trace', scratchFile(JSON.stringify(CASE)), '--check']),
      /no expected values/,
    );
  });
});

describe('serve', { tags: 'slow' }, () => {
  test('prints its addresses and a QR code', () => {
    expect(banner('0.0.0.0', 8080, 'https://game.test/')).toMatch(
      /Local: +http:\/\/localhost:8080\/\n[\s\S]*Public: +https:\/\/game.test\/\n\n[█▀▄ \n]{200}/,
    );
  });

  test('takes each flag from a variable too', async () => {
    const { url } = await serveProcess([], { TUMBLEDOWN_MAX_ROOMS: '1' });
    const statuses = [];
    for (let i = 0; i < 2; i++) statuses.push((await fetch(`${url}api/rooms`, { method: 'POST' })).status);
    expect(statuses).toEqual([201, 503]);
    expectBadUsage(await tumbledown([], { PORT: 'eighty' }), /PORT cannot be "eighty"/);
  });

  test('takes every blank variable as unset', async () => {
    const { stdout } = await tumbledown(['serve', '--help']);
    const blanks = Object.fromEntries(stdout.match(/TUMBLEDOWN_\w+/g).map((name) => [name, '']));
    expect(Object.keys(blanks).length).toBeGreaterThan(10);
    const flags = ['--host', '127.0.0.1', '--data-dir', scratchFolder()];
    const { url } = await serveProcess(flags, { ...blanks, TUMBLEDOWN_MAX_ROOMS: ' ' });
    expect((await fetch(`${url}api/rooms`, { method: 'POST' })).status).toBe(201);
  });

  test("ignores Kubernetes' service link, and says so", async () => {
    const { output } = await serveProcess([], { TUMBLEDOWN_PORT: 'tcp://10.0.0.1:8080' });
    await expect
      .poll(() => output.stderr, { timeout: 60_000 })
      .toMatch(/"variable":"TUMBLEDOWN_PORT","value":"tcp:.*was ignored/);
    expectBadUsage(await tumbledown([], { TUMBLEDOWN_PORT: 'eighty' }), /TUMBLEDOWN_PORT.*0 to 65535/);
  });

  test("the image's health check follows the port in use, and fails once the server has gone", async () => {
    const [, ...check] = JSON.parse(/^ +CMD (.*)$/m.exec(readFileSync(join(ROOT, 'Dockerfile'), 'utf8'))[1]);
    const env = { TUMBLEDOWN_ADDRESS_FILE: join(scratchFolder(), 'address') };
    const server = await serveProcess(['--port', '0'], env);
    expect(readFileSync(env.TUMBLEDOWN_ADDRESS_FILE, 'utf8')).toBe(server.url);
    await run([process.execPath, ...check], { env });
    await server.stop('SIGTERM');
    await expect(run([process.execPath, ...check], { env })).rejects.toThrow('ECONNREFUSED');
  });

  test('with no binary of libsql, names the platform and still has its other commands', async () => {
    const pretence = scratchFile("Object.defineProperty(process, 'arch', { value: 'riscv64' });", 'arch.cjs');
    const env = { NODE_OPTIONS: `--require ${pretence}` };
    expect((await tumbledown(['--help'], env)).code).toBe(0);
    const flags = ['--host', '127.0.0.1', '--port', '0', '--data-dir', scratchFolder()];
    expectBadUsage(await tumbledown(flags, env), /on riscv64 cannot be loaded.*--database-url/);
  });

  test('names a taken port or an unwritable folder, and the fix', async () => {
    const { port } = await serveProcess();
    const flags = ['--host', '127.0.0.1', '--port', port, '--data-dir'];
    expectBadUsage(
      await tumbledown([...flags, scratchFolder()]),
      new RegExp(`Port ${port} is in use.*--port`),
    );
    const blocked = join(scratchFile(''), 'data');
    expectBadUsage(await tumbledown([...flags, blocked]), new RegExp(`${blocked}.*--data-dir`));
  });

  test('refuses a data folder that another server is using, but not one whose server was killed', async () => {
    const flags = ['--host', '127.0.0.1', '--port', '0', '--data-dir', scratchFolder()];
    const first = await serveProcess(flags);
    expectBadUsage(await tumbledown(flags), /Another server is using the data folder/);
    await first.stop('SIGKILL');
    expect((await fetch(`${(await serveProcess(flags)).url}healthz`)).status).toBe(200);
  });

  test('SIGTERM ends it with status 0 within 3 s, even with a frozen client', async () => {
    const server = await serveProcess();
    const { code } = await (await fetch(`${server.url}api/rooms`, { method: 'POST' })).json();
    const socket = new WebSocket(`${server.url.replace('http', 'ws')}ws`);
    await once(socket, 'open');
    socket.send(pack({ type: 'hello', protocol: 1, code }));
    await once(socket, 'message');
    socket.pause();
    const startMs = performance.now();
    expect(await server.stop('SIGTERM')).toBe(0);
    expect(performance.now() - startMs).toBeLessThan(3000);
    socket.terminate();
  });
});
