// Keeps a match's participants in step with who has which seat, and turns the changes into joins and leaves.

import { commitInputs, type SeatedBot, seatBot, takeCommitted } from '../../shared/engine/mode/forecast.ts';
import { createSeatBot } from '../../shared/engine/mode/match.ts';
import type { Strength } from '../../shared/engine/mode/mode.ts';
import { createParticipant, MAX_PARTICIPANTS, type Participant } from '../../shared/engine/mode/result.ts';
import { relayInput } from '../../shared/engine/net/relay.ts';
import { all, find, NOBODY, SEAT } from '../../shared/engine/world/entities.ts';
import type { Command, Input } from '../../shared/engine/world/input.ts';
import type { World } from '../../shared/engine/world/world.ts';
import { nextControllerInput } from './controllers.ts';
import { nextInput } from './inputs.ts';
import type { Match, MatchPlayer } from './match.ts';

export const DEFAULT_STRENGTH: Strength = 2;

export interface MatchParticipant extends Participant {
  guestHash: string;
}

/** A participant who has not left, with whoever plays for it. */
export interface Occupant {
  readonly participant: MatchParticipant;
  readonly player: Readonly<MatchPlayer>;
  /** These repeat what the participant holds, which spares every tick a cache miss for each seat. */
  readonly seat: number;
  hasJoined: boolean;
  /** It is set for a bot, and for a person while they are away. */
  bot: SeatedBot | null;
}

export const awayMs = ({ awaySinceMs }: MatchPlayer, nowMs: number): number => nowMs - (awaySinceMs ?? nowMs);

export const scoreOf = (world: World, seat: number): number => find(world, SEAT, seat)?.score ?? 0;

function participantOf(player: MatchPlayer, team: number, from: number): MatchParticipant {
  return { ...createParticipant({ ...player, member: player.id, team }, from), guestHash: player.guestHash };
}

/** Each seat of a new or reopened world belongs to whoever has it now. */
export function firstParticipants(
  world: World,
  players: readonly MatchPlayer[],
  assistedSeats: readonly number[] = [],
): MatchParticipant[] {
  return players.flatMap((player) => {
    const seat = find(world, SEAT, player.seat);
    const isAssisted = !player.bot && assistedSeats.includes(player.seat);
    return seat ? { ...participantOf(player, seat.team, 0), isAssisted } : [];
  });
}

/** After a crash, a room's record can be up to a second ahead of its world. */
export function rewindParticipants(world: World, stored: readonly MatchParticipant[]): MatchParticipant[] {
  return stored.flatMap((each) => {
    if (!each.left || each.left.tick <= world.tick) return each;
    return each.from <= world.tick
      ? { ...each, left: { tick: world.tick, score: scoreOf(world, each.seat) } }
      : [];
  });
}

/** Call it after every change of seats. Returns whether a person has left. */
export function syncParticipants(match: Match): boolean {
  const { owner, world } = match;
  const seated = owner.members.filter(({ seat }) => seat !== NOBODY);
  const isOf = ({ member, seat, left }: Participant, player: MatchPlayer): boolean =>
    !left && member === player.id && seat === player.seat;
  const leavers = match.participants.filter(
    (each) => !each.left && !seated.some((player) => isOf(each, player)),
  );
  for (const leaver of leavers) leaver.left = { tick: world.tick, score: scoreOf(world, leaver.seat) };
  // Whoever leaves before their first tick has not taken part.
  match.participants = match.participants.filter(({ left, from }) => !left || left.tick >= Math.max(1, from));
  match.occupants = seated.map((player) => {
    const participant =
      match.participants.find((each) => isOf(each, player)) ??
      participantOf(player, player.team, world.tick + 1);
    if (!match.participants.includes(participant)) match.participants.push(participant);
    participant.name = player.name;
    participant.outfit = player.outfit;
    participant.guestHash = player.guestHash;
    const fresh = {
      participant,
      player,
      seat: player.seat,
      hasJoined: participant.from <= world.tick,
      bot: null,
    };
    return match.occupants.find((each) => each.participant === participant) ?? fresh;
  });
  const gone = match.participants.filter(({ left }) => left);
  const forgotten = gone.slice(0, Math.max(0, match.participants.length - MAX_PARTICIPANTS));
  match.participants = match.participants.filter((each) => !forgotten.includes(each));
  return leavers.some((leaver) => !leaver.bot && match.participants.includes(leaver));
}

/** The guest's participants keep their rows in the result, but nothing more is stored under the guest. */
export function unlinkGuest(participants: readonly MatchParticipant[], guest: string): void {
  for (const participant of participants) if (participant.guestHash === guest) participant.guestHash = '';
}

/** Gives a bot to each seat that no person is playing, and has the bots plan ahead. */
function runBots({ mode, world, occupants, forecast, writer, policy }: Match): void {
  const bots: SeatedBot[] = [];
  for (const occupant of occupants) {
    const { seat, bot: strength, awaySinceMs } = occupant.player;
    // In a persistent world no bot stands in, so that people find their gnome and their work as they left them.
    if (!strength && (awaySinceMs === null || policy.isPersistent)) occupant.bot &&= null;
    else if (occupant.hasJoined) {
      occupant.bot ??= seatBot(
        seat,
        createSeatBot(mode, world, seat, strength || DEFAULT_STRENGTH, !strength),
      );
      bots.push(occupant.bot);
    }
  }
  commitInputs(forecast, bots, (seat, input) => relayInput(writer.relay, seat, input));
}

function inputOf(match: Match, occupant: Occupant, held: Input): Input | undefined {
  const { world, epoch } = match;
  const { bot, player } = occupant;
  if (!bot) {
    const { connection, seat } = player;
    if (connection?.controller) return nextControllerInput(match, connection.controller, seat, held);
    const stream = connection?.stream;
    return nextInput(stream?.epoch === epoch ? stream.inputs[player.local] : undefined, world.tick + 1, held);
  }
  const input = takeCommitted(bot, world.tick + 1);
  if (!player.bot && input?.buttons) occupant.participant.isAssisted = true;
  return input;
}

/** A seat that changes hands is left and joined again, so that the newcomer inherits nothing. */
export function gatherCommands(match: Match): Command[] {
  const { world, occupants } = match;
  const commands: Command[] = [];
  runBots(match);
  let keptSeats = 0;
  for (const { seat, hasJoined } of occupants) if (hasJoined) keptSeats |= 1 << seat;
  for (const { id } of all(world, SEAT))
    if (!(keptSeats & (1 << id))) commands.push({ type: 'leave', seat: id });
  for (const occupant of occupants) {
    const { seat, participant, hasJoined } = occupant;
    const held = hasJoined ? find(world, SEAT, seat) : undefined;
    const input = held && inputOf(match, occupant, held);
    if (input) commands.push({ type: 'input', seat, input });
    if (held) continue;
    participant.from = world.tick + 1;
    occupant.hasJoined = true;
    commands.push({ type: 'join', seat, team: participant.team });
  }
  return commands;
}
