// Runs a `*.worker.ts` on a thread of its own, so that what blocks there never holds up a tick.
import { type MessagePort, parentPort, type Worker } from 'node:worker_threads';
import { expose, type Remote, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { startWorker } from './start-worker.ts';

interface Thread<Api> {
  /** Starts the worker if none is running. A call fails, and never hangs, when its worker ends. */
  call<T>(job: (api: Remote<Api>) => Promise<T>): Promise<T>;
  /** Ends the worker at once. A later call starts another. */
  stop(): Promise<void>;
}

interface Running<Api> {
  readonly worker: Worker;
  readonly api: Remote<Api>;
  readonly waiting: Set<(error: Error) => void>;
}

/** `source` is an `entryPoint`, or `new URL('./name.worker.ts', import.meta.url)` for a worker beside the caller. */
export function createThread<Api>(source: URL, workerData?: unknown): Thread<Api> {
  let running: Running<Api> | undefined;

  function start(): Running<Api> {
    const worker = startWorker(source, workerData);
    const waiting = new Set<(error: Error) => void>();
    const end = (error: Error): void => {
      if (running?.worker === worker) running = undefined;
      for (const fail of waiting) fail(error);
    };
    worker.on('error', end).on('exit', () => end(new Error('The worker thread has ended.')));
    return { worker, api: wrap<Api>(nodeEndpoint(worker)), waiting };
  }

  return {
    call(job) {
      running ??= start();
      const { api, waiting } = running;
      return new Promise((resolve, reject) => {
        const fail = (error: Error): void =>
          reject(error.name === 'BadInput' ? new BadInput(error.message) : error);
        waiting.add(fail);
        job(api)
          .then(resolve, fail)
          .finally(() => waiting.delete(fail));
      });
    },
    async stop() {
      const worker = running?.worker;
      running = undefined;
      await worker?.terminate();
    },
  };
}

/** Locates a worker that imports the list of modes. Those are entry points, and lie beside `main`. */
export function entryPoint(name: string): URL {
  const isBundled = !import.meta.url.endsWith('.ts');
  return new URL(isBundled ? `./${name}.worker.js` : `../${name}.worker.ts`, import.meta.url);
}

/** Answers the calls of a `Thread`. It is the last line of a `*.worker.ts`. */
export function exposeToMainThread(api: object): void {
  expose(api, nodeEndpoint(parentPort as MessagePort));
}
