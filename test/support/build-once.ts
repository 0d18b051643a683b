import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** Before any test runs: commands are tested as they are shipped, from the bundle. */
export default function build() {
  const run = (...args) =>
    execFileSync(process.execPath, args, {
      stdio: 'inherit',
      env: { ...process.env, NODE_ENV: 'production' },
    });
  if (!existsSync('dist/client')) run('node_modules/vite/bin/vite.js', 'build', '--logLevel', 'warn');
  run('--import', 'tsx', 'scripts/build-server.ts');
}
