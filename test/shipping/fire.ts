import { expect } from 'vitest';
import { ROOT } from '../support/needs.ts';
import { run } from '../support/programs.ts';

const STORM = ['simulate', '--mode', 'wildfire', '--ticks', '1800', '--json'];

/** Half a minute of a storm needs the fire's kernel, and must give the hash that the source gives. */
export async function expectKernelRuns(command, options = {}) {
  const fromSource = await run([process.execPath, '--import', 'tsx', 'server/main.ts', ...STORM], {
    cwd: ROOT,
  });
  const [shipped, expected] = [await run([...command, ...STORM], options), fromSource].map(
    (text) => JSON.parse(text).hash,
  );
  expect(expected).toMatch(/^[0-9a-f]{8}$/);
  expect(shipped).toBe(expected);
}
