// Compiles the fire's kernel to WebAssembly, and writes it as a module, which every bundler and engine can load.
// It does nothing if that module is up to date.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import manifest from '../package.json' with { type: 'json' };

const SOURCE = join(import.meta.dirname, '../shared/physics/fire/kernel');
const OUTPUT = join(SOURCE, '../kernel.generated.ts');
/** Warning 112 is about vectors that cross into JavaScript, and none does. */
const FLAGS = '-O3 --enable simd --runtime stub --importMemory --noExportMemory --disableWarning 112'.split(
  ' ',
);

function fingerprint(): string {
  const hash = createHash('sha256').update(manifest.devDependencies.assemblyscript);
  const sources = readdirSync(SOURCE).map((name) => join(SOURCE, name));
  for (const file of [import.meta.filename, ...sources.sort()]) hash.update(readFileSync(file));
  return hash.digest('hex');
}

/** A call would pass its vectors through memory. `@inline` is added here, since TypeScript has no such decorator. */
function readSource(file: string): string | null {
  if (!existsSync(file)) return null;
  const source = readFileSync(file, 'utf8');
  return file.endsWith('index.ts') ? source : source.replace(/^(export )?function /gm, '@inline $&');
}

async function compile(): Promise<Uint8Array> {
  const { main } = await import('assemblyscript/asc');
  let binary: Uint8Array = new Uint8Array();
  const { error } = await main(['index.ts', '--baseDir', SOURCE, '--outFile', 'kernel.wasm', ...FLAGS], {
    stderr: process.stderr,
    readFile: (name, folder) => readSource(resolve(folder, name)),
    writeFile(_name, contents) {
      binary = contents as Uint8Array;
    },
  });
  if (error) throw error;
  return binary;
}

const header = `// Written by scripts/build-kernel.ts from sources with the hash ${fingerprint()}.\n`;
if (!existsSync(OUTPUT) || !readFileSync(OUTPUT, 'utf8').startsWith(header)) {
  const code = `export const KERNEL_BINARY: Uint8Array = new Uint8Array([${(await compile()).join(',')}]);\n`;
  // A running server or test must never import half a file.
  writeFileSync(`${OUTPUT}.${process.pid}`, header + code);
  renameSync(`${OUTPUT}.${process.pid}`, OUTPUT);
}
