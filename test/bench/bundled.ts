import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';

/** A benchmark as one bundle, which is how the server runs. Module by module under tsx, the laws take a third longer. */
export async function importBundled(path) {
  const folder = await mkdtemp(join(tmpdir(), 'tumbledown-bench-'));
  const outfile = join(folder, 'bundle.cjs');
  try {
    await build({ entryPoints: [join(import.meta.dirname, path)], outfile, bundle: true, platform: 'node' });
    return createRequire(import.meta.url)(outfile);
  } finally {
    await rm(folder, { recursive: true });
  }
}
