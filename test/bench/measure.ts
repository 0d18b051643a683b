import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle } from '../../scripts/bundle.ts';

/** A benchmark as one bundle, which is how the server runs. Module by module under tsx, the laws take much longer. */
export async function importBundled(path) {
  const folder = await mkdtemp(join(tmpdir(), 'tumbledown-bench-'));
  const outfile = join(folder, 'bundle.mjs');
  try {
    await bundle(join(import.meta.dirname, path), outfile);
    return await import(pathToFileURL(outfile).href);
  } finally {
    await rm(folder, { recursive: true });
  }
}
