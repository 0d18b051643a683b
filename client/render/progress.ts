// What the profile shows of a mode, and carries to another browser. A mode that has levels exports it as `PROGRESS`
// from client/modes/NAME/profile.tsx.
import type { ComponentType } from 'preact';
import type { BestTime } from '../../shared/engine/net/protocol.ts';

/** By map id: a time in ticks, or null for a level that was cleared with none. */
export type KeptLevels = Record<string, number | null>;

export interface ModeProgress {
  /** It is given the guest's best times in this mode, as the server has them. */
  readonly Summary: ComponentType<{ readonly bestTimes: readonly BestTime[] }>;
  /** What only this browser knows. It goes into a QR code, so leave out uploaded maps. */
  kept(): KeptLevels;
  /** Adds another browser's levels, and drops nothing of this one's. */
  merge(levels: KeptLevels): void;
}
