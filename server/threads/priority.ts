import { constants, getPriority, setPriority } from 'node:os';

/**
 * Has the system prefer the process's other threads to this one, for good. Only Linux gives each thread a priority.
 * Elsewhere the call would lower the whole process.
 */
export function lowerThreadPriority(): void {
  const { PRIORITY_BELOW_NORMAL, PRIORITY_LOW } = constants.priority;
  if (process.platform === 'linux')
    setPriority(Math.min(PRIORITY_LOW, getPriority() + PRIORITY_BELOW_NORMAL));
}
