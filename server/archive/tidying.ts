import type { Log } from '../rooms/model.ts';

const TIDY_EVERY_MS = 30_000;

/** Tidies the store now and from then on. Returns a function that stops it. */
export function keepTidy(tidy: () => Promise<unknown>, log: Log): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  async function run(): Promise<void> {
    await tidy().catch(
      (error: unknown) => isStopped || log.warn({ err: error }, 'Old data could not be removed'),
    );
    if (!isStopped) timer = setTimeout(run, TIDY_EVERY_MS);
  }
  void run();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
