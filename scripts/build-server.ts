// Bundles the server with its libraries, so that installing the package fetches next to nothing.
import { chmod, readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { bundle } from './bundle.ts';

const [outdir = 'dist/server'] = process.argv.slice(2);
const workers = (await readdir('server', { recursive: true })).filter((file) => file.endsWith('.worker.ts'));

await rm(outdir, { recursive: true, force: true });
for (const file of ['main.ts', 'index.ts', ...workers]) {
  await bundle(join('server', file), join(outdir, `${basename(file, '.ts')}.js`));
}
await chmod(join(outdir, 'main.js'), 0o755);
