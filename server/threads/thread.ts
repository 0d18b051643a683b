// Runs a `*.worker.ts` on a thread or in a process of its own, so that what blocks there never holds up a tick.
import type { EventEmitter } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { type Endpoint, expose, type Remote, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { endpointOf } from './child-process.ts';
import { startCollecting } from './garbage.ts';
import { startProcess, startWorker } from './start-worker.ts';

export interface Thread<Api> {
  /** Starts the worker if none is running. A call fails, and never hangs, when its worker ends. */
  call<T>(job: (api: Remote<Api>) => Promise<T>): Promise<T>;
  /** Ends the worker at once. A later call starts another. */
  stop(): Promise<void>;
  /** Ends the worker if it has had nothing to do since this was last asked. */
  stopIfIdle(): Promise<void>;
}

interface Started {
  /** It emits `error` and `exit`. */
  readonly worker: EventEmitter;
  readonly endpoint: Endpoint;
  terminate(): unknown;
}

interface Running<Api> extends Started {
  readonly api: Remote<Api>;
  readonly waiting: Set<(error: Error) => void>;
  readonly ended: Promise<void>;
  wasUsed: boolean;
}

function manageWorker<Api>(startNew: () => Started): Thread<Api> {
  let running: Running<Api> | undefined;

  function start(): Running<Api> {
    const started = startNew();
    const { worker, endpoint } = started;
    const waiting = new Set<(error: Error) => void>();
    const ended = new Promise<void>((resolve) => {
      const end = (error: Error): void => {
        if (running?.worker === worker) running = undefined;
        for (const fail of waiting) fail(error);
        resolve();
      };
      worker.on('error', end).on('exit', () => end(new Error('The worker has ended.')));
    });
    return { ...started, api: wrap<Api>(endpoint), waiting, ended, wasUsed: true };
  }

  async function stop(): Promise<void> {
    const stopping = running;
    running = undefined;
    stopping?.terminate();
    await stopping?.ended;
  }

  return {
    call(job) {
      running ??= start();
      running.wasUsed = true;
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
    stop,
    async stopIfIdle() {
      if (running?.wasUsed) running.wasUsed = running.waiting.size > 0;
      else await stop();
    },
  };
}

/** `source` is an `entryPoint`, or `new URL('./name.worker.ts', import.meta.url)` for a worker beside the caller. */
export function createThread<Api>(source: URL, workerData?: unknown): Thread<Api> {
  return manageWorker(() => {
    const worker = startWorker(source, workerData);
    return { worker, endpoint: nodeEndpoint(worker), terminate: () => worker.terminate() };
  });
}

/**
 * A process gives all its memory back when it ends, where a thread's often stays with malloc. In return, whatever it
 * is sent or answers is copied. `source` is an `entryPoint` that calls `exposeToParent`.
 */
export function createProcess<Api>(source: URL): Thread<Api> {
  return manageWorker(() => {
    const worker = startProcess(source);
    // A message that cannot be sent is failed by the process's end.
    const endpoint = endpointOf(worker, (message) => worker.send(message, () => {}));
    return { worker, endpoint, terminate: () => worker.kill('SIGKILL') };
  });
}

/** Locates a worker that imports the list of modes. Those are entry points, and lie beside `main`. */
export function entryPoint(name: string): URL {
  const isBundled = !import.meta.url.endsWith('.ts');
  return new URL(isBundled ? `./${name}.worker.js` : `../${name}.worker.ts`, import.meta.url);
}

/** Answers the calls of a `Thread`. It is the last line of a `*.worker.ts`. */
export function exposeToMainThread(api: object): void {
  startCollecting();
  expose(api, nodeEndpoint(parentPort as MessagePort));
}
