// The real server, on loopback, with its limits out of the way.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp } from '../http/app.ts';
import { offer } from './processes.ts';
import type { OwnServer } from './rig.ts';

const folder = mkdtempSync(join(tmpdir(), 'tumbledown-load-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

offer<OwnServer>({
  async listen() {
    const limits = { maxRooms: Infinity, maxPerAddress: 1_000_000, loadGauge: () => 0 };
    const { app } = await createApp({ ...limits, clientDir: folder, dataDir: folder, snapshotRate: 30 });
    app.log.level = 'error';
    return `${await app.listen({ host: '127.0.0.1', port: 0 })}/`;
  },
});
