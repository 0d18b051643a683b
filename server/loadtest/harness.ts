// The processes of a load test: generators, and a server unless there is one already.
import { availableParallelism } from 'node:os';
import type { ClientPool } from './client-pool.ts';
import { sumCounters } from './counters.ts';
import { createScraper, type Scrape, scrapeNode } from './scrape.ts';
import type { Sample } from './stats.ts';
import { type Subprocess, startSubprocess, workerPath } from './subprocess.ts';
import type { Workload } from './workload.ts';

const MAX_GENERATORS = 8;

export interface LoopbackServer {
  /** Returns its address. Only the benchmark names a database. */
  listen(workload: Omit<Workload, 'url'> & { readonly databaseUrl?: string }): Promise<string>;
}

/** The files to run, and the Node to run them with. The benchmark brings its own. */
export interface HarnessPrograms {
  readonly server: string;
  readonly generator: string;
  readonly node?: string;
}

export interface Harness {
  readonly workload: Workload;
  setRooms(count: number): Promise<void>;
  sample(): Promise<Sample>;
  stop(): Promise<void>;
}

export async function startHarness(
  wish: Omit<Workload, 'url'> & { readonly url?: string },
  programs: HarnessPrograms = { server: workerPath('server'), generator: workerPath('generator') },
): Promise<Harness> {
  // One core is left to the server.
  const count = Math.max(1, Math.min(MAX_GENERATORS, availableParallelism() - 1));
  const pools = Array.from({ length: count }, () =>
    startSubprocess<ClientPool>(programs.generator, programs.node),
  );
  const children: Pick<Subprocess<unknown>, 'stop'>[] = [...pools];
  const stopChildren = (): Promise<unknown> => Promise.all(children.map((child) => child.stop()));

  async function findServer(): Promise<string> {
    if (wish.url) return wish.url;
    const server = startSubprocess<LoopbackServer>(programs.server, programs.node);
    children.push(server);
    return server.call((api) => api.listen(wish));
  }

  let workload: Workload;
  let read: () => Promise<Scrape>;
  try {
    workload = { ...wish, url: await findServer() };
    // Nothing is loaded until it has shown itself to be one of our servers.
    read = wish.url ? await createScraper(wish.url) : () => scrapeNode(workload.url);
    await read();
  } catch (error) {
    await stopChildren();
    throw error;
  }

  async function setRooms(rooms: number): Promise<void> {
    const shareOf = (pool: number): number[] =>
      [...Array(rooms).keys()].filter((room) => room % count === pool);
    await Promise.all(
      pools.map((pool, index) => pool.call((api) => api.keepRooms(workload, shareOf(index)))),
    );
  }

  return {
    workload,
    setRooms,
    async sample() {
      const [scrape, ...reports] = await Promise.all([
        read(),
        ...pools.map((pool) => pool.call((api) => api.report())),
      ]);
      return {
        scrape,
        counters: sumCounters(reports),
        waiting: reports.reduce((sum, { waiting }) => sum + waiting, 0),
        generatorBusy: Math.max(...reports.map(({ busy }) => busy)),
      };
    },
    async stop() {
      // A generator that has died has no rooms to leave.
      await setRooms(0).catch(() => {});
      await stopChildren();
    },
  };
}
