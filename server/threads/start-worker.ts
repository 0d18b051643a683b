// Starts a worker from the bundle or from the source, whichever is running. Tests replace this module.
import { type ChildProcess, fork } from 'node:child_process';
import { Worker } from 'node:worker_threads';

const isBundled = !import.meta.url.endsWith('.ts');

export function startWorker(source: URL, workerData: unknown): Worker {
  if (isBundled) return new Worker(new URL(source.href.replace(/\.ts$/, '.js')), { workerData });
  // Node 20 does not pass the main thread's TypeScript loader on to a worker.
  const loader = JSON.stringify(import.meta.resolve('tsx/esm/api'));
  const worker = JSON.stringify(source.href);
  const script = `import(${loader}).then((tsx) => (tsx.register(), import(${worker})))`;
  return new Worker(script, { eval: true, execArgv: [], workerData });
}

export function startProcess(source: URL): ChildProcess {
  const execArgv = source.href.endsWith('.ts') ? ['--import', import.meta.resolve('tsx')] : [];
  return fork(source, { execArgv, serialization: 'advanced', stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
}
