// Bundles the server, or a benchmark, as the package's build does.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle } from '../../scripts/bundle.ts';
import { checkOutRelease } from '../support/release.ts';

export const ROOT = resolve(import.meta.dirname, '../..');

/** Returns a folder that lasts until the process exits. Bundles in it can import the packages of `project`. */
function bundleFolder(project) {
  const cache = join(project, 'node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, 'bundles-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Builds the server with its workers, and returns their folder. */
export function buildServer(project = ROOT) {
  const folder = bundleFolder(project);
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-server.ts', folder], { cwd: ROOT });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  return folder;
}

/** Checks out the last release and builds its server into `dist/server`. Returns its folder. */
export function buildRelease() {
  const cwd = mkdtempSync(join(tmpdir(), 'tumbledown-release-'));
  process.once('exit', () => rmSync(cwd, { recursive: true, force: true }));
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-server.ts'], {
    cwd: checkOutRelease(cwd),
  });
  return cwd;
}

/** Imports a benchmark as one bundle, which is how the server runs. Module by module under tsx, laws are much slower. */
export async function importBundled(path) {
  const outfile = join(bundleFolder(ROOT), 'bundle.mjs');
  await bundle(resolve(import.meta.dirname, path), outfile);
  return import(pathToFileURL(outfile).href);
}
