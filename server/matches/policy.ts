// How the server treats a world of a given size. This is the only place that asks whether a world is vast.
import type { Size } from '../../shared/engine/maps/map.ts';
import { seconds } from '../../shared/engine/world/units.ts';

export interface WorldPolicy {
  /** Without a replay, only the commands since the last checkpoint are kept. */
  readonly hasReplay: boolean;
  /** Such a world may never end. It is saved when its players leave, and resumed when they return. */
  readonly isPersistent: boolean;
  /** Whether it is made, ticked and saved on a thread of its own, so that its cost slows no other match. */
  readonly hasThread: boolean;
  /** Whether it takes so much memory that a server loads only a few such worlds at once. */
  readonly isRationed: boolean;
  readonly checkpointTicks: number;
}

/** A built-in map need not give its size unless it is vast. */
export function policyFor(size: Size | undefined): WorldPolicy {
  const isVast = size !== undefined && size.width * size.height > 512 * 512;
  return {
    hasReplay: !isVast,
    isPersistent: isVast,
    hasThread: isVast,
    isRationed: isVast,
    checkpointTicks: seconds(isVast ? 30 : 10),
  };
}
