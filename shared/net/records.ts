// What `GET /api/records` tells a guest.
import type { Options } from '../world/world.ts';
import type { Result } from './messages.ts';

export interface MatchSummary {
  readonly mode: string;
  readonly map: { readonly id: string; readonly name: string };
  readonly options: Options;
  readonly ticks: number;
  readonly result: Result;
}

export interface HistoryEntry extends MatchSummary {
  readonly endedAt: string;
  /** The guest's own. */
  readonly seat: number;
  /** Null once it has made way for newer ones. */
  readonly replay: string | null;
}

export interface BestTime
  extends Pick<HistoryEntry, 'mode' | 'map' | 'options' | 'ticks' | 'endedAt' | 'replay'> {}

export interface Records {
  readonly history: readonly HistoryEntry[];
  readonly bestTimes: readonly BestTime[];
}
