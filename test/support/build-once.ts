import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { buildClient } from './browser.ts';

/** Before any test runs: commands and the page are tested as they are shipped, from the bundles. */
export default async function build() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-kernel.ts'], { stdio: 'inherit' });
  const page = await buildClient();
  rmSync('dist/client', { recursive: true, force: true });
  cpSync(page, 'dist/client', { recursive: true });
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-server.ts'], { stdio: 'inherit' });
}
