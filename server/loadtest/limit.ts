// Names what kept a load from holding: the server, the generator, or a machine with no core to spare.
import { keptTime, type LoadStats } from './stats.ts';

export type Limit = 'server' | 'generator' | 'machine';

/** A process that falls behind while it gets this much of a core is limited by its own work. */
const FULL_CORE = 0.8;
/** Above this, a process that wakes often finds no core free. */
const FULL_MACHINE = 0.8;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export const serverCores = (stats: LoadStats): number =>
  (stats.cpuMicrosPerClientPerSecond * stats.clients) / 1e6;

export const generatorCores = ({ generator, clients }: LoadStats): number =>
  (generator.cpuMicrosPerClientPerSecond * clients) / 1e6;

/** Returns null if both the server and the generator kept up. */
export function limitOf(stats: LoadStats, serverUrl: string): Limit | null {
  const { generator, machine, disconnects } = stats;
  const isServerBehind = !keptTime(stats) || disconnects > 0;
  const isMachineFull = machine.busy >= FULL_MACHINE;
  if (isServerBehind && serverCores(stats) >= FULL_CORE) return 'server';
  if (generator.isBottleneck) {
    const hadItsCores = generatorCores(stats) >= FULL_CORE * generator.processes;
    return isMachineFull && !hadItsCores ? 'machine' : 'generator';
  }
  if (!isServerBehind) return null;
  // Only this machine is measured, and it cannot hold up a server on another.
  return isMachineFull && LOOPBACK.test(new URL(serverUrl).hostname) ? 'machine' : 'server';
}
