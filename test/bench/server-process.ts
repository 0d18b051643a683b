// A built server in a process of its own, and visitors who reach it from different loopback addresses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { openTransport } from '../../server/connect/transport.ts';
import { openSession, pollSession } from '../../shared/engine/net/session.ts';

const POLL_EVERY_MS = 50;
const MAX_WAIT_MS = 60_000;

export async function until(holds) {
  for (const endMs = performance.now() + MAX_WAIT_MS; !holds(); await delay(POLL_EVERY_MS))
    if (performance.now() > endMs) throw new Error(`Never held: ${holds}`);
}

/** `built` is the folder with its `main.js`. */
export async function startProcess(built, folder, flags = [], env = {}) {
  const address = ['--host', '127.0.0.1', '--port', '0', '--data-dir', folder];
  const child = spawn(process.execPath, [join(built, 'main.js'), ...address, ...flags], {
    stdio: ['ignore', 'pipe', 'ignore'],
    env: { ...process.env, ...env },
  });
  process.once('exit', () => child.kill('SIGKILL'));
  const stop = async (signal = 'SIGTERM') => child.kill(signal) && (await once(child, 'exit'))[0];
  let banner = '';
  for await (const text of child.stdout.iterator({ destroyOnReturn: false })) {
    banner += text;
    const url = /Local: +(\S+)\n/.exec(banner)?.[1];
    if (url) return { child, url, stop };
  }
  throw new Error('The server did not start.');
}

/** `localAddress` is one of 127.0.0.x, all of which Linux has. */
export function visitorAt(url, localAddress) {
  return {
    async openRoom(body) {
      const headers = { 'content-type': 'application/json' };
      const sent = request(`${url}api/rooms`, { method: 'POST', headers, localAddress }).end(
        JSON.stringify(body),
      );
      const [response] = await once(sent, 'response');
      return { status: response.statusCode, ...(await json(response)) };
    },
    /** The session predicts nothing, so that it takes little of the machine. */
    join(hello) {
      const session = openSession({
        name: 'Visitor',
        nowMs: () => performance.now(),
        rulesFor() {},
        connect: (events) => openTransport(new URL('ws', url), events, { localAddress }),
        ...hello,
      });
      const polling = setInterval(
        () => (session.status === 'ended' ? clearInterval(polling) : pollSession(session)),
        POLL_EVERY_MS,
      );
      return session;
    },
  };
}
