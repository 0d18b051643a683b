// The end of a match: its result, and what is stored of it.
import type { Outcome } from '../../shared/engine/mode/mode.ts';
import type { Result } from '../../shared/engine/net/protocol.ts';
import { sealInfo } from '../../shared/engine/replay/recorder.ts';
import { all, NOBODY, SEAT } from '../../shared/engine/world/entities.ts';
import type { World } from '../../shared/engine/world/world.ts';
import type { MatchConfig } from './config.ts';
import { flushMatch, type Match } from './match.ts';
import { hasGap, queueWrite } from './recording.ts';

const BOT_NAMES =
  'Bramble Pip Thistle Nutmeg Fern Cobble Sorrel Wick Tansy Burr Clover Midge Rowan Tuft Yarrow Moss'.split(
    ' ',
  );

export const botName = (index: number): string => BOT_NAMES[index % BOT_NAMES.length];

export function resultOf(
  world: World,
  { winners, title, detail }: Outcome,
  players: readonly { seat: number; name: string }[],
): Result {
  const nameOf = (id: number): string => players.find(({ seat }) => seat === id)?.name ?? '';
  const won = (seat: number): number => Number(winners.includes(seat));
  const ranking = all(world, SEAT)
    .map(({ id, team, score }) => ({ seat: id, name: nameOf(id), team, score }))
    .sort((a, b) => won(b.seat) - won(a.seat) || b.score - a.score);
  return { winners, title, detail, ranking };
}

/** Sends the last snapshot, and queues the result and the replay, if there is one, to be stored together. */
export function finishMatch(
  match: Match,
  outcome: Outcome,
  map: MatchConfig['map'],
): { result: Result; replayId?: string } {
  const { owner, recording, world, policy, assistedSeats } = match;
  const { setup, tick: ticks } = world;
  const players = owner.members.filter(({ seat }) => seat !== NOBODY);
  const result = resultOf(world, outcome, players);
  flushMatch(match);
  recording.isEnded = true;
  const info = policy.hasReplay && !hasGap(match, recording) ? sealInfo(world, map, players, result) : null;
  // A time counts only if no bot stood in for any of it.
  const timeOf = (seat: number): number | undefined =>
    assistedSeats.has(seat) ? undefined : outcome.times?.find((time) => time.seat === seat)?.ticks;
  const { mode, options } = setup;
  queueWrite(owner, {
    type: 'finish',
    match: recording.id,
    setup,
    summary: { mode, map: { id: setup.map, name: map.name }, options, ticks, result },
    replay: info && { info, size: recording.size + info.length },
    guests: players.flatMap(({ guestHash: guest, seat }) =>
      guest ? { guest, seat, ticks: timeOf(seat) } : [],
    ),
  });
  return { result, replayId: info ? recording.id : undefined };
}
