import { execFileSync } from 'node:child_process';

/** Before any test runs: commands are tested as they are shipped, from the bundle. */
export default function buildServer() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-server.ts'], { stdio: 'inherit' });
}
