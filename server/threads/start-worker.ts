import { Worker } from 'node:worker_threads';

export function startWorker(source: URL, workerData: unknown): Worker {
  const isBundled = !import.meta.url.endsWith('.ts');
  if (isBundled) return new Worker(new URL(source.href.replace(/\.ts$/, '.js')), { workerData });
  // Node 20 does not pass the main thread's TypeScript loader on to a worker.
  const [loader, worker] = [import.meta.resolve('tsx/esm/api'), source.href].map((url) =>
    JSON.stringify(url),
  );
  const script = `import(${loader}).then((tsx) => (tsx.register(), import(${worker})))`;
  return new Worker(script, { eval: true, execArgv: [], workerData });
}
