// A room's match, from the countdown to the results.

import { createSeatBot } from '../../shared/engine/mode/match.ts';
import type { Bot, Mode, Outcome } from '../../shared/engine/mode/mode.ts';
import { collectEvents, type SnapshotWriter } from '../../shared/engine/net/snapshot-writer.ts';
import { recordSnapshot, recordTick } from '../../shared/engine/replay/recorder.ts';
import { all, find, NOBODY, SEAT } from '../../shared/engine/world/entities.ts';
import { type Command, type Input, sameInput } from '../../shared/engine/world/input.ts';
import { step } from '../../shared/engine/world/step.ts';
import type { World } from '../../shared/engine/world/world.ts';
import { DEFAULT_STRENGTH, type Member } from '../rooms/members.ts';
import { afterMatch } from '../rooms/playlist.ts';
import type { Room } from '../rooms/room.ts';
import { labelOf } from '../store/secrets.ts';
import { sendSnapshot } from './broadcast.ts';
import { nextInput } from './inputs.ts';
import { finishRecording, type Recording, updateRecording } from './recording.ts';
import { resultOf } from './result.ts';

function inputOf(
  { mode, world, bots, feed, assistedSeats }: Match,
  member: Member,
  held: Input,
): Input | undefined {
  if (!member.bot && member.awaySinceMs === null) {
    const stream = member.connection?.stream;
    if (bots.size > 0) bots.delete(member.seat);
    return nextInput(stream?.epoch === feed.epoch ? stream.inputs : undefined, world.tick + 1, held);
  }
  const bot =
    bots.get(member.seat) ??
    createSeatBot(mode, world, member.seat, member.bot || DEFAULT_STRENGTH, !member.bot);
  bots.set(member.seat, bot);
  assistedSeats.add(member.seat);
  const input = bot(world);
  return sameInput(input, held) ? undefined : input;
}

/** Joins and leaves follow from comparing the room's members with the world's seats. */
function gatherCommands({ members }: Room, match: Match): Command[] {
  const commands: Command[] = [];
  let takenSeats = 0;
  for (const { seat } of members) if (seat !== NOBODY) takenSeats |= 1 << seat;
  for (const { id } of all(match.world, SEAT)) {
    if (takenSeats & (1 << id)) continue;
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

/** Takes a snapshot out of turn, if the world has moved since the last one. */
export function flushSnapshot(room: Room, match: Match): void {
  if (match.feed.diff[1] === match.clock) return;
  sendSnapshot(room, match);
  recordSnapshot(match.recording.recorder);
}

function finishMatch(room: Room, match: Match, outcome: Outcome): void {
  const result = resultOf(match.world, outcome, room.members);
  flushSnapshot(room, match);
  Object.assign(room, { phase: 'results', result, isDirty: true });
  room.playlist &&= afterMatch(room, room.playlist, result);
  finishRecording(room, match, outcome, result);
  const { setup, tick } = match.world;
  room.services.log.info(
    { room: labelOf(room), mode: setup.mode, map: setup.map, ticks: tick },
    'A match ended',
  );
}

export function tickMatch(room: Room, match: Match): void {
  const { mode, world, feed } = match;
  let outcome: Outcome | null = null;
  if (++match.clock > world.tick) {
    if (room.phase === 'countdown') Object.assign(room, { phase: 'play', isDirty: true });
    const commands = gatherCommands(room, match);
    room.services.meter.begin('simulation');
    step(mode.rules, world, commands);
    room.services.meter.begin('other');
    collectEvents(feed);
    recordTick(match.recording.recorder, commands);
    outcome = mode.outcome(world);
  }
  if (outcome) finishMatch(room, match, outcome);
}

/** Call after every tick. */
export function publishMatch(room: Room, match: Match): void {
  if (match.clock % room.services.ticksPerSnapshot !== 0 || match.feed.diff[1] === match.clock) return;
  sendSnapshot(room, match);
  updateRecording(room, match);
}

export type TickPart = 'simulation' | 'encoding' | 'sending' | 'other';

export interface Meter {
  /** The time from now until the next call goes to this part of the tick. */
  begin(part: TickPart): void;
  /** One 60th of a second has passed, and ticking all rooms took this long. */
  frame(busyMs: number): void;
  /** A room's tick began this long after its deadline. */
  lateness(ms: number): void;
  sent(bytes: number): void;
  desync(): void;
  dropped(reason: string): void;
}

export interface Match {
  readonly mode: Mode;
  readonly world: World;
  readonly feed: SnapshotWriter;
  /** The world's tick, except in the countdown, when it runs up to it. */
  clock: number;
  /** By seat, for bots and for people who are away. */
  readonly bots: Map<number, Bot>;
  /** The seats that a bot has played for a while. */
  readonly assistedSeats: Set<number>;
  recording: Recording;
}
