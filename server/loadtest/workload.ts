// What a generator is asked to do, and what it counts while doing it.

import type { Mode } from '../../shared/engine/mode/mode.ts';
import { seatRange } from '../../shared/engine/mode/options.ts';
import type { Options } from '../../shared/engine/world/world.ts';
import { checkPlayerCount, resolveConfig } from '../matches/config.ts';

export interface Workload {
  /** Ends in a slash. */
  readonly url: string;
  readonly mode: string;
  readonly map: string;
  readonly options: Options;
  /** At the start. The replicas are spread over these. */
  readonly rooms: number;
  readonly players: number;
  /** How many clients run the whole replica and check hashes. */
  readonly replicas: number;
  /** Added to the round trip. */
  readonly latencyMs: number;
  readonly jitterMs: number;
  /** How long each link freezes, now and then. */
  readonly stallMs: number;
  /** How long a guest stays on average, or 0 for good. */
  readonly churnSeconds: number;
  readonly slowReaderPercent: number;
}

const DEFAULT_PLAYERS = 8;
const DEFAULT_REPLICAS = 8;

/** Fills in what a wish leaves open, and checks it as the server will. */
export async function planWorkload(
  modes: readonly Mode[],
  wish: Partial<Workload> & Pick<Workload, 'rooms'>,
): Promise<Omit<Workload, 'url'>> {
  const { rooms, latencyMs = 0, jitterMs = 0, stallMs = 0, churnSeconds = 0, slowReaderPercent = 0 } = wish;
  const builtIn = { modes, findMap: async (): Promise<undefined> => undefined };
  const most = (await resolveConfig(builtIn, wish)).mode.seats.max;
  const choice = await resolveConfig(builtIn, wish, wish.players ?? Math.min(DEFAULT_PLAYERS, most));
  const players = wish.players ?? Math.min(DEFAULT_PLAYERS, seatRange(choice.mode, choice.options).max);
  checkPlayerCount(choice, players);
  return {
    mode: choice.mode.rules.name,
    map: choice.map.id,
    options: choice.options,
    rooms,
    players,
    replicas: Math.min(wish.replicas ?? DEFAULT_REPLICAS, rooms * players),
    latencyMs,
    jitterMs,
    stallMs,
    churnSeconds,
    slowReaderPercent,
  };
}
