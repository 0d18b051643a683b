// V8 collects garbage when its own heap grows. A thread that has only dropped large buffers would keep them for good.
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const CHECK_EVERY_MS = 2000;
/** A collection holds up a tick or two, so it is not done for less. */
const WORTH_COLLECTING_BYTES = 8 * 2 ** 20;

let collect: (() => void) | undefined;

function collectGarbage(): void {
  if (!collect) setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc') as () => void;
  collect();
}

/** Each job first frees what the one before has left, so that a thread holds one large world at a time. */
export function collectingFirst(jobs: object): object {
  const wrapped = Object.entries(jobs).map(([name, job]) => [
    name,
    (...args: unknown[]) => {
      collectGarbage();
      return job(...args);
    },
  ]);
  return Object.fromEntries(wrapped);
}

/** Collects whenever this thread's buffers have piled up, if it `mayCollect`. Returns a function that stops it. */
export function startCollecting(mayCollect = () => true): () => void {
  let liveBytes = 0;
  const timer = setInterval(() => {
    const bufferBytes = (): number => getHeapStatistics().external_memory;
    if (!mayCollect()) return;
    liveBytes = Math.min(liveBytes, bufferBytes());
    if (bufferBytes() - liveBytes < WORTH_COLLECTING_BYTES) return;
    collectGarbage();
    liveBytes = bufferBytes();
  }, CHECK_EVERY_MS).unref();
  return () => clearInterval(timer);
}
