// How the server treats a world of a given size. This is the only place that asks whether a world is vast.
import type { Size } from '../../shared/engine/maps/map.ts';
import { seconds } from '../../shared/engine/world/units.ts';

export interface WorldPolicy {
  /** Without a replay, only the commands since the last checkpoint are kept. */
  readonly hasReplay: boolean;
  /** Such a world may never end. It is saved when its players leave, and resumed when they return. */
  readonly isPersistent: boolean;
  /** Whether the ticking thread has time to copy it. If not, a worker makes checkpoints by re-running commands. */
  readonly isCopyable: boolean;
  /** Whether it takes so much memory that a server loads only a few such worlds at once. */
  readonly isRationed: boolean;
  readonly checkpointTicks: number;
  /** Jobs that take seconds have a thread of their own, so that no ordinary match waits behind them. */
  readonly worker: 'quick' | 'slow';
}

/** A built-in map need not give its size unless it is vast. */
export function policyFor(size: Size | undefined): WorldPolicy {
  const isVast = size !== undefined && size.width * size.height > 512 * 512;
  return {
    hasReplay: !isVast,
    isPersistent: isVast,
    isCopyable: !isVast,
    isRationed: isVast,
    checkpointTicks: seconds(isVast ? 30 : 10),
    worker: isVast ? 'slow' : 'quick',
  };
}
