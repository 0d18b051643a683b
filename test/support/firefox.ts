// A page in Debian's Firefox, which Playwright cannot drive. It speaks WebDriver BiDi, of which little is needed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { scratchFolder } from './cli.ts';
import { program } from './needs.ts';

export const FIREFOX = program('firefox-esr', 'firefox');

/** Firefox's own requests, as for updates, go to a proxy that is not there. Those to loopback use no proxy. */
const PREFERENCES = {
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': 9,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': 9,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
};

/** Resolves to the address of its remote control. It is ended with the test. */
function launch() {
  const home = scratchFolder();
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(home, 'user.js'), lines.join('\n'));
  const flags = ['--headless', '--no-remote', '--profile', home, '--remote-debugging-port', '0'];
  const env = { PATH: process.env.PATH, HOME: home, MOZ_HEADLESS_WIDTH: '720', MOZ_HEADLESS_HEIGHT: '520' };
  const child = spawn(FIREFOX.path, flags, { env, stdio: ['ignore', 'ignore', 'pipe'], detached: true });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    // The whole group, so that none of its helpers still writes to the folder when that is removed.
    if (child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
    await exited;
  });
  let output = '';
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => {
      output += text;
      const match = /BiDi listening on (\S+)\n/.exec(output);
      if (match) resolve(match[1]);
    });
    exited.then(() => reject(new Error(`Firefox has ended: ${output}`)));
  });
}

/** The page has an `evaluate` as Playwright's does, so `read` and `until` work on it. */
export async function openInFirefox(url) {
  const socket = new WebSocket(`${await launch()}/session`);
  await once(socket, 'open');
  const [waiting, errors] = [[], []];
  socket.on('error', () => {});
  socket.on('message', (text) => {
    const { id, type, result, message, params } = JSON.parse(text);
    if (type === 'success') waiting[id].resolve(result);
    else if (type === 'error') waiting[id].reject(new Error(message));
    // Firefox also logs each socket that fails, which is no fault of the page.
    else if (params.type === 'javascript' && /^\w*Error\b/.test(params.text)) errors.push(params.text);
  });
  const send = (method, params) =>
    new Promise((resolve, reject) => {
      socket.send(JSON.stringify({ id: waiting.push({ resolve, reject }) - 1, method, params }));
    });

  await send('session.new', { capabilities: {} });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  await send('session.subscribe', { events: ['log.entryAdded'], contexts: [context] });
  await send('browsingContext.navigate', { context, url, wait: 'interactive' });
  return {
    /** The page's uncaught errors. */
    errors,
    async evaluate(source) {
      const expression = `JSON.stringify((${source}) ?? null)`;
      const answer = await send('script.evaluate', { expression, target: { context }, awaitPromise: false });
      if (answer.type === 'exception') throw new Error(answer.exceptionDetails.text);
      return JSON.parse(answer.result.value);
    },
    holdKey: (value) =>
      send('input.performActions', {
        context,
        actions: [{ type: 'key', id: 'keyboard', actions: [{ type: 'keyDown', value }] }],
      }),
  };
}
