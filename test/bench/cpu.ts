import { availableParallelism, cpus } from 'node:os';

export const describeCpus = () => `${availableParallelism()} × ${cpus()[0].model}`;

/** Returns the CPU time that `work` takes, on all threads. */
export function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
