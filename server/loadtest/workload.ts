// What a load test is asked to do.
import type { Mode } from '../../shared/engine/mode/mode.ts';
import { seatRange } from '../../shared/engine/mode/options.ts';
import type { Options } from '../../shared/engine/world/world.ts';
import { checkPlayerCount, resolveConfig } from '../matches/config.ts';

export interface Workload {
  /** The server's address, which ends in a slash. */
  readonly url: string;
  readonly mode: string;
  readonly map: string;
  readonly options: Options;
  /** How many rooms there are at the start. The replicas are spread over these. */
  readonly rooms: number;
  readonly players: number;
  /** How many clients run the whole replica and check hashes. */
  readonly replicas: number;
  /** The path of the module by which the replicas play. Without one, they play as the other clients do. */
  readonly bot?: string;
  /** The delay that is added to the round trip. */
  readonly latencyMs: number;
  readonly jitterMs: number;
  /** How long each link freezes, now and then. */
  readonly stallMs: number;
  /** How long a guest stays on average, or 0 if nobody leaves. */
  readonly churnSeconds: number;
  readonly slowReaderPercent: number;
}

const DEFAULT_PLAYERS = 8;
const DEFAULT_REPLICAS = 8;

/** Fills in the defaults, and checks the match's settings as the server will. */
export async function planWorkload(
  modes: readonly Mode[],
  asked: Partial<Workload> & Pick<Workload, 'rooms'>,
): Promise<Omit<Workload, 'url'>> {
  const { rooms, latencyMs = 0, jitterMs = 0, stallMs = 0, churnSeconds = 0, slowReaderPercent = 0 } = asked;
  const builtIn = { modes, findMap: async (): Promise<undefined> => undefined };
  const most = (await resolveConfig(builtIn, asked)).mode.seats.max;
  const config = await resolveConfig(builtIn, asked, asked.players ?? Math.min(DEFAULT_PLAYERS, most));
  const players = asked.players ?? Math.min(DEFAULT_PLAYERS, seatRange(config.mode, config.options).max);
  checkPlayerCount(config, players);
  return {
    mode: config.mode.rules.name,
    map: config.map.id,
    options: config.options,
    rooms,
    players,
    replicas: Math.min(asked.replicas ?? DEFAULT_REPLICAS, rooms * players),
    bot: asked.bot,
    latencyMs,
    jitterMs,
    stallMs,
    churnSeconds,
    slowReaderPercent,
  };
}
