// A worker takes a second to start from the source. Tests start hundreds, so they take the bundle that was just built.
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { vi } from 'vitest';

vi.mock('../../server/threads/start-worker.ts', async (original) => {
  const { startWorker: fromSource, startProcess } = await original();
  const bundleOf = (source) => resolve('dist/server', `${basename(source.pathname, '.ts')}.js`);
  return {
    startProcess: (source) =>
      startProcess(existsSync(bundleOf(source)) ? pathToFileURL(bundleOf(source)) : source),
    startWorker(source, workerData) {
      const bundled = bundleOf(source);
      return existsSync(bundled)
        ? new Worker(bundled, { workerData, execArgv: [] })
        : fromSource(source, workerData);
    },
  };
});
