// The source of the last release, for tests and benchmarks that run it beside today's.
import { execFileSync, spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '../..');

export const RELEASE_COMMIT = '52367f4';

const isInHistory = spawnSync('git', ['cat-file', '-e', RELEASE_COMMIT], { cwd: ROOT }).status === 0;

/** For `testWith`. A shallow clone lacks the commit. */
export const RELEASE = {
  name: `commit ${RELEASE_COMMIT}`,
  path: isInHistory ? ROOT : undefined,
  isOptional: true,
};

/** Fills an empty folder with the release, which is built with this checkout's packages. Only it needs iconv-lite. */
export function checkOutRelease(folder) {
  execFileSync('git', ['archive', '--output', join(folder, 'source.tar'), RELEASE_COMMIT], { cwd: ROOT });
  execFileSync('tar', ['-xf', 'source.tar'], { cwd: folder });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  return folder;
}
