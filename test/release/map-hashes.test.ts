// The ids and hashes are those that release 0.1.0's own code gives for its fixtures.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readMapFile } from '../../server/uploads/map-file.ts';
import { contentHash } from '../../shared/engine/maps/map.ts';
import { MODES } from '../../shared/modes/index.ts';
import { scratchFolder } from '../support/cli.ts';
import { ROOT } from '../support/needs.ts';
import { startServer } from '../support/server.ts';

const FIXTURES = join(ROOT, 'test/fixtures/0.1.0');
const STORED = {
  '26422015e391142425b00cdb': '3d6dd1fdcc87c1f5',
  '3b99ec1385c3f74436fc7a26': 'd1063f2c16399b15',
  eb7a57bce6554d174a58efe9: '4c273db01df5ad12',
};

const hashOf = (file) => contentHash(readMapFile(MODES, file).maps[0]);

test('the map file has the hash that it had', () => {
  expect(hashOf(readFileSync(join(FIXTURES, 'map.txt')))).toBe('4c273db01df5ad12');
});

test('each stored map has the hash that it had, and uploads again under its id', async () => {
  const dataDir = scratchFolder();
  cpSync(join(FIXTURES, 'data'), dataDir, { recursive: true });
  const { url, close, registry } = await startServer({ dataDir });
  onTestFinished(close);
  for (const [id, hash] of Object.entries(STORED)) {
    expect(contentHash(await registry.services.findMap(id))).toBe(hash);
    const body = Buffer.from(await (await fetch(`${url}api/maps/${id}`)).arrayBuffer());
    expect(hashOf(body)).toBe(hash);
    expect((await (await fetch(`${url}api/maps`, { method: 'POST', body })).json()).maps[0].id).toBe(id);
  }
});
