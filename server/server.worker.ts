// The load tester's own server process: the real server on loopback, with its limits out of the way.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MODES } from '../shared/modes/index.ts';
import { createApp } from './http/app.ts';
import type { LoopbackServer } from './loadtest/harness.ts';
import { exposeToParent } from './threads/child-process.ts';

const folder = mkdtempSync(join(tmpdir(), 'tumbledown-load-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

exposeToParent<LoopbackServer>({
  async listen({ databaseUrl }) {
    const limits = { maxRooms: 1_000_000, maxPerAddress: 1_000_000, loadGauge: () => 0 };
    const storage = { databaseUrl, clientDir: folder, dataDir: folder };
    const { app, announce } = await createApp({ ...limits, ...storage, modes: MODES, snapshotRate: 30 });
    app.log.level = 'error';
    const url = `${await app.listen({ host: '127.0.0.1', port: 0 })}/`;
    await announce(url);
    return url;
  },
});
