import type { Outcome } from '../../shared/engine/mode/mode.ts';
import type { Result } from '../../shared/engine/net/protocol.ts';
import { all, SEAT } from '../../shared/engine/world/entities.ts';
import type { World } from '../../shared/engine/world/world.ts';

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

const BOT_NAMES =
  'Bramble Pip Thistle Nutmeg Fern Cobble Sorrel Wick Tansy Burr Clover Midge Rowan Tuft Yarrow Moss'.split(
    ' ',
  );

export function botName(memberId: number): string {
  return BOT_NAMES[memberId % BOT_NAMES.length];
}
