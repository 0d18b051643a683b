// The processes of a load test: generators, and a server unless there is one already.
import { availableParallelism, cpus } from 'node:os';
import type { ClientPool } from './client-pool.ts';
import { sumCounters } from './counters.ts';
import { createScraper, type Scrape, scrapeNode } from './scrape.ts';
import type { Sample } from './stats.ts';
import { type Subprocess, startSubprocess, workerPath } from './subprocess.ts';
import type { Workload } from './workload.ts';

const MAX_GENERATORS = 8;

export interface LoopbackServer {
  /** Returns the server's address. Only the benchmark names a database. */
  listen(workload: Omit<Workload, 'url'> & { readonly databaseUrl?: string }): Promise<string>;
}

/** The files to run, and the Node to run them with. The benchmark brings its own. */
interface HarnessPrograms {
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

function readCoreTimes(): { idle: number; total: number } {
  const times = cpus().map((core) => core.times);
  return {
    idle: times.reduce((sum, { idle }) => sum + idle, 0),
    total: times.flatMap(Object.values).reduce((sum, ms) => sum + ms, 0),
  };
}

/** Returns a function that gives the fraction of all cores' time that was in use since its last call. */
function watchMachine(): () => number {
  let latest = readCoreTimes();
  return () => {
    const before = latest;
    latest = readCoreTimes();
    return latest.total > before.total ? 1 - (latest.idle - before.idle) / (latest.total - before.total) : 0;
  };
}

export async function startHarness(
  plan: Omit<Workload, 'url'> & { readonly url?: string },
  programs: HarnessPrograms = { server: workerPath('server'), generator: workerPath('generator') },
): Promise<Harness> {
  // One core is left to the server.
  const count = Math.max(1, Math.min(MAX_GENERATORS, availableParallelism() - 1));
  const { server: serverPath, generator, node } = programs;
  const pools = Array.from({ length: count }, () => startSubprocess<ClientPool>(generator, node));
  const children: Pick<Subprocess<unknown>, 'stop'>[] = [...pools];
  const stopChildren = (): Promise<unknown> => Promise.all(children.map((child) => child.stop()));

  async function findServer(): Promise<string> {
    if (plan.url) return plan.url;
    const server = startSubprocess<LoopbackServer>(serverPath, node);
    children.push(server);
    return server.call((api) => api.listen(plan));
  }

  let workload: Workload;
  let scrapeServer: () => Promise<Scrape>;
  try {
    workload = { ...plan, url: await findServer() };
    // No load is sent until the address has shown itself to be one of our servers.
    scrapeServer = plan.url ? await createScraper(plan.url) : () => scrapeNode(workload.url);
    await scrapeServer();
  } catch (error) {
    await stopChildren();
    throw error;
  }

  async function setRooms(rooms: number): Promise<void> {
    const all = [...Array(rooms).keys()];
    const roomsOf = (index: number): number[] => all.filter((room) => room % count === index);
    await Promise.all(pools.map((pool, at) => pool.call((api) => api.keepRooms(workload, roomsOf(at)))));
  }

  const machineBusy = watchMachine();
  return {
    workload,
    setRooms,
    async sample() {
      const [scrape, ...reports] = await Promise.all([
        scrapeServer(),
        ...pools.map((pool) => pool.call((api) => api.report())),
      ]);
      return {
        scrape,
        counters: sumCounters(reports.map(({ counters }) => counters)),
        waiting: reports.reduce((sum, { waiting }) => sum + waiting, 0),
        generatorBusy: Math.max(...reports.map(({ busy }) => busy)),
        generatorProcesses: count,
        machineBusy: machineBusy(),
      };
    },
    async stop() {
      // A generator that has died has no rooms to leave.
      await setRooms(0).catch(() => {});
      await stopChildren();
    },
  };
}
