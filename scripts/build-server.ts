// Bundles the server with its libraries, so that installing the package fetches next to nothing.
import './build-kernel.ts';
import { chmod, readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { bundle } from './bundle.ts';
import { collectNotices, type Notice, writeNotices } from './notices.ts';

/** A benchmark names a folder of its own, and needs neither the page nor the notices. */
const [benchmarkDir] = process.argv.slice(2);
const outdir = benchmarkDir ?? 'dist/server';
const notices: Notice[] = [];
const workers = (await readdir('server', { recursive: true })).filter((file) => file.endsWith('.worker.ts'));

await rm(outdir, { recursive: true, force: true });
for (const file of ['main.ts', 'index.ts', ...workers]) {
  await bundle(
    join('server', file),
    join(outdir, `${basename(file, '.ts')}.js`),
    [],
    [collectNotices(notices)],
  );
}
await chmod(join(outdir, 'main.js'), 0o755);
if (!benchmarkDir) await writeNotices('dist/client', notices);
