import type { Logger } from '../rooms/model.ts';

const PRUNE_EVERY_MS = 30_000;

/** Tidies the store now and from then on. Returns a function that stops it. */
export function startPruning(prune: () => Promise<unknown>, log: Logger): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  async function run(): Promise<void> {
    await prune().catch(
      (error: unknown) => isStopped || log.warn({ err: error }, 'Old data could not be removed'),
    );
    if (!isStopped) timer = setTimeout(run, PRUNE_EVERY_MS);
  }
  void run();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
