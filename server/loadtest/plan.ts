import type { Mode } from '../../shared/modes/mode.ts';
import { seatRange } from '../../shared/modes/settings.ts';
import { checkPlayerCount, resolveConfig } from '../rooms/choice.ts';
import type { Workload } from './workload.ts';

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
