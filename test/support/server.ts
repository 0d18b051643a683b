import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp } from '../../server/http/app.ts';
import { MODES } from '../../shared/modes/index.ts';

/** A real server in this process, on loopback, with a data folder of its own. */
export async function startServer({ port = 0, ...options } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tumbledown-'));
  const defaults = {
    modes: MODES,
    clientDir: folder,
    dataDir: folder,
    maxRooms: 100,
    maxPerAddress: 100,
    snapshotRate: 30,
    isQuiet: true,
    // The test's own memory would count against the machine's.
    maxMemory: Infinity,
    // It shares its thread with the test.
    loadGauge: () => 0,
    maxLagMs: Infinity,
  };
  const { app, registry, store, announce } = await createApp({ ...defaults, ...options });
  const url = `${await app.listen({ host: '127.0.0.1', port })}/`;
  await announce(url);
  const post = (path, body, headers = {}) =>
    fetch(url + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
  return {
    app,
    registry,
    store,
    url,
    port: app.server.address().port,
    post,
    /** Resolves to `{code, url, hostToken}`. */
    openRoom: async (request) => (await post('api/rooms', { seed: 1, ...request })).json(),
    async close() {
      await app.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
