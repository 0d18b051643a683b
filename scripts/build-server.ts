// Bundles the server with its libraries, so that installing the package fetches next to nothing.
import { readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

const [outdir = 'dist/server'] = process.argv.slice(2);
const workers = (await readdir('server', { recursive: true })).filter((file) => file.endsWith('.worker.ts'));

await rm(outdir, { recursive: true, force: true });
await build({
  entryPoints: ['cli/main.ts', ...workers].map((file) => ({
    in: join('server', file),
    out: basename(file, '.ts'),
  })),
  outdir,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  // Native code cannot be bundled, and is all that the package depends on.
  external: Object.keys(manifest.dependencies),
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
});
