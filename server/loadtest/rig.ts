// The processes of a load test: generators, and a server unless there is one already.
import { availableParallelism } from 'node:os';
import type { Crowd } from './crowd.ts';
import type { Look } from './figures.ts';
import { readMetrics, watchNodes } from './nodes.ts';
import { type Child, startChild, workerPath } from './processes.ts';
import type { Reading } from './readings.ts';
import { sumTallies, type Workload } from './workload.ts';

const MAX_GENERATORS = 8;

export interface OwnServer {
  /** Returns its address. Only the benchmark names a database. */
  listen(workload: Omit<Workload, 'url'> & { readonly databaseUrl?: string }): Promise<string>;
}

/** The files to run, and the Node to run them with. The benchmark brings its own. */
export interface Programs {
  readonly server: string;
  readonly generator: string;
  readonly node?: string;
}

export interface Rig {
  readonly workload: Workload;
  setRooms(count: number): Promise<void>;
  look(): Promise<Look>;
  stop(): Promise<void>;
}

export async function startRig(
  wish: Omit<Workload, 'url'> & { readonly url?: string },
  programs: Programs = { server: workerPath('server'), generator: workerPath('generator') },
): Promise<Rig> {
  // One core is left to the server.
  const count = Math.max(1, Math.min(MAX_GENERATORS, availableParallelism() - 1));
  const crowds = Array.from({ length: count }, () => startChild<Crowd>(programs.generator, programs.node));
  const children: Pick<Child<unknown>, 'stop'>[] = [...crowds];
  const stopChildren = (): Promise<unknown> => Promise.all(children.map((child) => child.stop()));

  async function findServer(): Promise<string> {
    if (wish.url) return wish.url;
    const server = startChild<OwnServer>(programs.server, programs.node);
    children.push(server);
    return server.call((api) => api.listen(wish));
  }

  let workload: Workload;
  let read: () => Promise<Reading>;
  try {
    workload = { ...wish, url: await findServer() };
    // Nothing is loaded until it has shown itself to be one of our servers.
    read = wish.url ? await watchNodes(wish.url) : () => readMetrics(workload.url);
    await read();
  } catch (error) {
    await stopChildren();
    throw error;
  }

  async function setRooms(rooms: number): Promise<void> {
    const shareOf = (crowd: number): number[] =>
      [...Array(rooms).keys()].filter((room) => room % count === crowd);
    await Promise.all(
      crowds.map((crowd, index) => crowd.call((api) => api.keepRooms(workload, shareOf(index)))),
    );
  }

  return {
    workload,
    setRooms,
    async look() {
      const [reading, ...reports] = await Promise.all([
        read(),
        ...crowds.map((crowd) => crowd.call((api) => api.report())),
      ]);
      return {
        reading,
        tally: sumTallies(reports),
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
