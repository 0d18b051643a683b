// The built command, over real sockets. The machine may be busy, so no test expects a load to hold.
/** @module-tag slow */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder, tumbledown } from '../../support/cli.ts';
import { startServer } from '../../support/server.ts';

const SMALL = '--mode ricochet --rooms 1 --players 2 --seconds 2';
const loadtest = (line, ...more) => tumbledown(['loadtest', ...line.split(' '), ...more]);

async function ownServer(options = {}) {
  const server = await startServer(options);
  onTestFinished(server.close);
  return server;
}

/** Calls `fault` twice a second for each match in play, until the test ends. */
function injectFault({ registry }, fault) {
  const timer = setInterval(() => {
    for (const { state } of registry.rooms.values()) if (state.phase === 'play') fault(state.match);
  }, 500);
  onTestFinished(() => clearInterval(timer));
}

test('it starts a server, plays over a slow link, and reports every figure', async () => {
  const report = join(scratchFolder(), 'report.html');
  const line =
    '--mode ricochet --rooms 2 --players 3 --replicas 3 --seconds 3 --latency 150 --jitter 30 --json';
  const { code, stdout } = await loadtest(line, '--report', report);
  const summary = JSON.parse(stdout);
  const spread = { p50: expect.any(Number), p99: expect.any(Number), max: expect.any(Number) };
  expect(summary).toMatchObject({
    clients: 6,
    desyncs: 0,
    disconnects: 0,
    tickMs: spread,
    latenessMs: spread,
  });
  expect(code).toBe(summary.failures.length > 0 ? 1 : 0);
  for (const figure of ['tickHz', 'bytesPerClientPerSecond', 'cpuMicrosPerClientPerSecond'])
    expect(summary[figure], figure).toBeGreaterThan(0);
  expect(summary.generator.cpuMicrosPerClientPerSecond).toBeGreaterThan(0);
  expect(summary.machine.busy).toBeGreaterThan(0);
  expect(summary.ackMs.p50).toBeGreaterThan(120);
  expect(summary.corrections.block.meanTiles).toBeGreaterThanOrEqual(1);

  const page = readFileSync(report, 'utf8');
  expect(page.match(/<svg/g)).toHaveLength(6);
  expect(page).not.toMatch(/NaN|undefined|<script|<link|src=/);
});

function botFile(source) {
  const path = join(scratchFolder(), 'bot.mjs');
  writeFileSync(path, source);
  return path;
}

test('each replica plays by its own copy of --bot, and a missed threshold exits with 1', async () => {
  const server = await ownServer();
  const seen = scratchFolder();
  const bot = botFile(`
    import { writeFileSync } from 'node:fs';
    let hasBegun = false;
    export default ({ mode, seat }) => {
      if (hasBegun) return;
      hasBegun = true;
      console.log('This is no part of the JSON.');
      writeFileSync(${JSON.stringify(seen)} + '/' + mode + seat, '');
      return { buttons: 0, aimX: 777, aimY: seat };
    };`);
  const aims = new Set();
  injectFault(server, ({ world }) => {
    for (const { aimX, aimY } of world.tables.seat) aims.add(`${aimX} ${aimY}`);
  });
  const checks = '--threshold clients>1 --threshold clients>2';
  const { code, stdout } = await loadtest(`${server.url} ${SMALL} ${checks} --json`, '--bot', bot);
  expect(readdirSync(seen).sort()).toEqual(['ricochet0', 'ricochet1']);
  expect([...aims]).toEqual(expect.arrayContaining(['777 0', '777 1']));
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    passed: false,
    thresholds: [{ isMet: true }, { isMet: false }],
  });
});

test.each([
  ['export default 1;', /bot\.mjs has no function as its default export/],
  ['export default () => { throw new Error("Oops"); };', /bot\.mjs, at tick \d+: `play` threw Error: Oops/],
])('the bot `%s` ends the test as bad usage', async (source, cause) => {
  expect(await loadtest(SMALL, '--bot', botFile(source))).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});

test('a bad threshold is refused before any load is sent', async () => {
  const { url, registry } = await ownServer();
  const { code, stderr } = await loadtest(`${url} --threshold ack.p99<200`);
  expect({ code, rooms: registry.rooms.size }).toEqual({ code: 2, rooms: 0 });
  expect(stderr).toMatch(/"ack\.p99<200" names no figure.*ackMs\.p99/s);
});

test('it notices a stall of 50 ms, and leaves no bots playing', async () => {
  const server = await ownServer();
  injectFault(server, () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50));
  const { code, stdout } = await loadtest(`${server.url} ${SMALL} --json`);
  const { latenessMs, failures, desyncs } = JSON.parse(stdout);
  expect({ code, desyncs }).toEqual({ code: 1, desyncs: 0 });
  expect(latenessMs.max).toBeGreaterThan(50 - 1000 / 60);
  expect(failures).toContainEqual(expect.stringMatching(/^p99 lateness/));
  const phases = () => [...server.registry.rooms.values()].map(({ state }) => state.phase);
  await vi.waitFor(() => expect(phases()).toEqual(['lobby']), 30_000);
});

test('it notices a desync', async () => {
  const server = await ownServer();
  // The server's hash is then no longer that of what it has sent.
  injectFault(server, ({ writer }) => writer.unstreamed.sum++);
  const { code, stdout } = await loadtest(`${server.url} ${SMALL}`);
  expect(code).toBe(1);
  expect(stdout).toMatch(/did not hold 2 clients/);
  expect(stdout).toMatch(/out of step with the server: [1-9]\d* desyncs/);
});

test('a server that goes away is a failed check', async () => {
  const server = await startServer();
  const running = loadtest(`${server.url} ${SMALL}`);
  await vi.waitFor(() => expect(server.registry.connections.size).toBe(2), 60_000);
  await server.close();
  expect(await running).toMatchObject({ code: 1, stderr: expect.stringMatching(/error: .*metrics/) });
});

test.each([
  [{ maxRooms: 1 }, '--rooms 2 --players 1', /--max-rooms/],
  [{ maxPerAddress: 2 }, '--rooms 1 --players 3', /--max-per-address/],
])('it names the flag that lifts the limit %o', async (limits, line, flag) => {
  const { url } = await ownServer(limits);
  expect(await loadtest(`${url} ${line}`)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(flag),
  });
});

test('it loads nothing that has not shown our metrics', async () => {
  const { url, registry } = await ownServer();
  const { code, stderr } = await loadtest(`${url}elsewhere/`);
  expect({ code, rooms: registry.rooms.size }).toEqual({ code: 2, rooms: 0 });
  expect(stderr).toMatch(/^error: .*elsewhere\/metrics answered with status 404[^\n]*\n$/);
});

test.each([
  ['--mode ricochet --players 9', /at most 8 seats/],
  ['--bot no-such-bot.mjs', /Cannot read no-such-bot.mjs/],
  ['--bot a.mjs --bot b.mjs', /give it once/],
  ['--seconds 0', /--seconds.*1 to 3600/],
  ['--report no-such-folder/report.html', /Cannot write the report/],
])('`loadtest %s` is refused before anything starts', async (line, cause) => {
  expect(await loadtest(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(cause) });
});
