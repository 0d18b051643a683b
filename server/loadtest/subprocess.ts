// Child processes that are called like objects, and that never outlive their parent.
import { fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type Remote, wrap } from 'comlink';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { endpointOf } from '../threads/child-process.ts';
import { entryPoint } from '../threads/thread.ts';

const ANSWER_WITHIN_MS = 120_000;
const EXIT_WITHIN_MS = 3000;

export interface Subprocess<Api> {
  /** Fails if the process dies or hangs, where a bare call would wait for ever. */
  call<Result>(use: (api: Remote<Api>) => Promise<Result>): Promise<Result>;
  stop(): Promise<void>;
}

export const workerPath = (name: string): string => fileURLToPath(entryPoint(name));

function loaderFor(path: string): string[] {
  return path.endsWith('.ts') ? ['--import', pathToFileURL(createRequire(path).resolve('tsx')).href] : [];
}

export function startSubprocess<Api>(path: string, node = process.execPath): Subprocess<Api> {
  // Its output goes to standard error, since standard output is for the result.
  const child = fork(path, { execPath: node, execArgv: loaderFor(path), stdio: ['ignore', 2, 2, 'ipc'] });
  const ended = new Promise<unknown>((resolve) => child.once('exit', resolve).once('error', resolve));
  const api = wrap<Api>(endpointOf(child, (message) => child.send(message, () => {})));
  return {
    call: (use) =>
      new Promise((resolve, reject) => {
        const fail = (what: string): void =>
          reject(new BadInput(`One of the load test's processes ${what}.`));
        setTimeout(fail, ANSWER_WITHIN_MS, 'hangs').unref();
        ended.then(() => fail('has died'));
        use(api).then(resolve, reject);
      }),
    async stop() {
      const timer = setTimeout(() => child.kill('SIGKILL'), EXIT_WITHIN_MS);
      if (child.connected) child.disconnect();
      await ended;
      clearTimeout(timer);
    },
  };
}
