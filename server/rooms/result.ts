import type { Outcome } from '../../shared/modes/mode.ts';
import type { Result } from '../../shared/net/messages.ts';
import { all } from '../../shared/world/entities.ts';
import { SEAT } from '../../shared/world/seats.ts';
import type { World } from '../../shared/world/world.ts';

export function resultOf(
  world: World,
  { winners, title, detail }: Outcome,
  players: readonly { seat: number; name: string }[],
): Result {
  const ranking = all(world, SEAT).map(({ id, team, score }) => {
    return { seat: id, name: players.find(({ seat }) => seat === id)?.name ?? '', team, score };
  });
  const won = (seat: number): number => Number(winners.includes(seat));
  return {
    winners,
    title,
    detail,
    ranking: ranking.sort((a, b) => won(b.seat) - won(a.seat) || b.score - a.score),
  };
}
