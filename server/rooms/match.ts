// A room's match, from the countdown to the results.
import { seatBot } from '../../shared/modes/match.ts';
import type { Outcome } from '../../shared/modes/mode.ts';
import { collectEvents, createFeed } from '../../shared/net/feed.ts';
import type { Result } from '../../shared/net/messages.ts';
import { all, find } from '../../shared/world/entities.ts';
import { NOBODY } from '../../shared/world/events.ts';
import { type Command, type Input, sameInput } from '../../shared/world/input.ts';
import { SEAT } from '../../shared/world/seats.ts';
import { step } from '../../shared/world/step.ts';
import { seconds } from '../../shared/world/units.ts';
import { sendSnapshot } from './audience.ts';
import { setupOf } from './choice.ts';
import { nextInput } from './input-link.ts';
import { DEFAULT_STRENGTH, fillToMinimum, seated } from './members.ts';
import type { Match, Member, Room } from './model.ts';

const COUNTDOWN_TICKS = seconds(3);
/** Alone, there is nobody to wait for. */
const SOLO_COUNTDOWN_TICKS = seconds(1);

export async function beginMatch(room: Room): Promise<void> {
  const { choice, services } = room;
  fillToMinimum(room);
  const seats = seated(room)
    .map(({ seat }) => seat)
    .sort((a, b) => a - b);
  const world = await services.prepareWorld(
    choice,
    setupOf(choice, room.seed ?? services.randomWord()),
    seats,
  );
  const clock = world.tick - (room.members.length > 1 ? COUNTDOWN_TICKS : SOLO_COUNTDOWN_TICKS);
  const feed = createFeed(choice.mode.rules, world, ++room.epoch, clock);
  room.match = { mode: choice.mode, world, feed, clock, bots: new Map() };
  Object.assign(room, { seed: undefined, phase: 'countdown', result: null, hasNews: true });
}

export function returnToLobby(room: Room): void {
  Object.assign(room, { match: null, phase: 'lobby', result: null, hasNews: true });
  for (const { connection } of room.members) if (connection) connection.stream = null;
}

function inputOf({ mode, world, bots, feed }: Match, member: Member, held: Input): Input | undefined {
  if (!member.bot && member.awaySinceMs === null) {
    const stream = member.connection?.stream;
    bots.delete(member.seat);
    return nextInput(stream?.epoch === feed.epoch ? stream.link : undefined, world.tick + 1, held);
  }
  const bot =
    bots.get(member.seat) ?? seatBot(mode, world, member.seat, member.bot || DEFAULT_STRENGTH, !member.bot);
  bots.set(member.seat, bot);
  const input = bot(world);
  return sameInput(input, held) ? undefined : input;
}

/** Joins and leaves follow from comparing the room's members with the world's seats. */
function gatherCommands({ members }: Room, match: Match): Command[] {
  const commands: Command[] = [];
  for (const { id } of all(match.world, SEAT)) {
    if (members.some(({ seat }) => seat === id)) continue;
    commands.push({ type: 'leave', seat: id });
    match.bots.delete(id);
  }
  for (const member of members) {
    if (member.seat === NOBODY) continue;
    const seat = find(match.world, SEAT, member.seat);
    if (!seat) commands.push({ type: 'join', seat: member.seat });
    const input = seat && inputOf(match, member, seat);
    if (input) commands.push({ type: 'input', seat: member.seat, input });
  }
  return commands;
}

function resultOf({ members }: Room, { world }: Match, outcome: Outcome): Result {
  const ranking = all(world, SEAT).map(({ id, team, score }) => {
    return { seat: id, name: members.find(({ seat }) => seat === id)?.name ?? '', team, score };
  });
  const won = (seat: number): number => Number(outcome.winners.includes(seat));
  return { ...outcome, ranking: ranking.sort((a, b) => won(b.seat) - won(a.seat) || b.score - a.score) };
}

export function tickMatch(room: Room, match: Match): void {
  const { mode, world, feed } = match;
  let outcome: Outcome | null = null;
  if (++match.clock > world.tick) {
    if (room.phase === 'countdown') Object.assign(room, { phase: 'play', hasNews: true });
    const commands = gatherCommands(room, match);
    room.services.meter.begin('simulation');
    step(mode.rules, world, commands);
    room.services.meter.begin('other');
    collectEvents(feed);
    outcome = mode.outcome(world);
  }
  if (outcome || match.clock % room.services.ticksPerSnapshot === 0) sendSnapshot(room, match);
  if (outcome)
    Object.assign(room, { phase: 'results', result: resultOf(room, match, outcome), hasNews: true });
}
