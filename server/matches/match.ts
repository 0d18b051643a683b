// One running world, from its countdown to its outcome. A match sees people only through the interfaces here.
import { createSeatBot } from '../../shared/engine/mode/match.ts';
import type { Bot, Mode, Outcome, Strength } from '../../shared/engine/mode/mode.ts';
import * as snapshots from '../../shared/engine/net/snapshot-writer.ts';
import { recordSnapshot, recordTick } from '../../shared/engine/replay/recorder.ts';
import { all, find, NOBODY, SEAT } from '../../shared/engine/world/entities.ts';
import { type Command, type Input, sameInput } from '../../shared/engine/world/input.ts';
import { migrateWorld } from '../../shared/engine/world/migrate.ts';
import { schemaOf } from '../../shared/engine/world/rules.ts';
import { step } from '../../shared/engine/world/step.ts';
import type { World } from '../../shared/engine/world/world.ts';
import type { Logger } from '../store/errors.ts';
import type { Lease } from '../store/rooms.ts';
import type { WriteQueue } from '../store/write-queue.ts';
import { sendSnapshot, type Viewer } from './broadcast.ts';
import { nextInput } from './inputs.ts';
import type { Meter } from './metrics.ts';
import { policyFor, type WorldPolicy } from './policy.ts';
import {
  type Recording,
  saveCheckpoint,
  startRecording,
  updateRecording,
  writeSegment,
} from './recording.ts';
import type { PreparedWorld, WorldWorkers } from './saves.ts';

export const DEFAULT_STRENGTH: Strength = 2;

/** The clock, the store and the rest are handed in, so that tests can pass fake ones. */
export interface MatchServices {
  nowMs(): number;
  /** Returns 32 bits that cannot be guessed. */
  randomWord(): number;
  readonly workers: WorldWorkers;
  readonly writeQueue: WriteQueue;
  readonly ticksPerSnapshot: number;
  readonly log: Logger;
  readonly meter: Meter;
}

/** Someone who plays or watches a match. */
export interface MatchPlayer {
  name: string;
  /** A spectator has NOBODY. */
  seat: number;
  /** A person has 0. */
  readonly bot: Strength | 0;
  /** The hash of the browser's secret, under which results are kept. It is empty if there is none. */
  guestHash: string;
  connection: Viewer | null;
  awaySinceMs: number | null;
}

/** What a match reads of whatever runs it. Its recording is stored under the owner's lease. */
export interface MatchOwner extends Lease {
  readonly services: MatchServices;
  readonly members: readonly Readonly<MatchPlayer>[];
  readonly isClosed: boolean;
}

export interface Match {
  readonly owner: MatchOwner;
  /** It is only ever given the connection of one of the owner's members. */
  send(viewer: Viewer, bytes: Uint8Array): void;
  readonly mode: Mode;
  /** Tells this match's packets from those of the owner's earlier matches. */
  readonly epoch: number;
  /** The world's tick, except in the countdown, when it runs up to that tick. */
  clock: number;
  readonly world: World;
  readonly policy: WorldPolicy;
  readonly writer: snapshots.SnapshotWriter;
  /** By seat, for bots and for people who are away. */
  readonly bots: Map<number, Bot>;
  /** The seats that a bot has played for any time. */
  readonly assistedSeats: Set<number>;
  recording: Recording;
}

export function createMatch(
  { owner, send, mode, epoch, clock }: Pick<Match, 'owner' | 'send' | 'mode' | 'epoch' | 'clock'>,
  prepared: PreparedWorld,
): Match {
  // Objects from a worker thread have other hidden classes than ours, which would slow every law.
  const world = migrateWorld(schemaOf(mode.rules), prepared.world);
  const policy = policyFor(world);
  const writer = snapshots.createSnapshotWriter(mode.rules, world, epoch, clock);
  const recording = startRecording({ owner, policy, writer }, prepared.save, prepared.progress);
  const [bots, assistedSeats] = [new Map<number, Bot>(), new Set<number>()];
  return { owner, send, mode, epoch, clock, world, policy, writer, bots, assistedSeats, recording };
}

function inputOf(match: Match, player: MatchPlayer, held: Input): Input | undefined {
  const { mode, world, bots } = match;
  const { seat, bot: strength } = player;
  if (!strength && player.awaySinceMs === null) {
    const stream = player.connection?.stream;
    if (bots.size > 0) bots.delete(seat);
    return nextInput(stream?.epoch === match.epoch ? stream.inputs : undefined, world.tick + 1, held);
  }
  const bot = bots.get(seat) ?? createSeatBot(mode, world, seat, strength || DEFAULT_STRENGTH, !strength);
  bots.set(seat, bot);
  match.assistedSeats.add(seat);
  const input = bot(world);
  return sameInput(input, held) ? undefined : input;
}

/** Joins and leaves follow from comparing the players' seats with the world's. */
function gatherCommands(match: Match): Command[] {
  const { members } = match.owner;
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

/** Advances the clock, and after the countdown the world too. Returns the outcome once there is one. */
export function tickMatch(match: Match): Outcome | null {
  const { owner, mode, world } = match;
  if (++match.clock <= world.tick) return null;
  const commands = gatherCommands(match);
  owner.services.meter.begin('simulation');
  step(mode.rules, world, commands);
  owner.services.meter.begin('other');
  snapshots.collectEvents(match.writer);
  recordTick(match.recording.recorder, commands);
  return mode.outcome(world);
}

const isPublished = ({ writer, clock }: Match): boolean => writer.diff[1] === clock;

/** Sends and records a snapshot, if one is due. Call it after every tick. */
export function publishMatch(match: Match): void {
  if (match.clock % match.owner.services.ticksPerSnapshot !== 0 || isPublished(match)) return;
  sendSnapshot(match);
  updateRecording(match);
}

/** Sends and records the match up to this very tick, even if no snapshot is due. */
export function flushMatch(match: Match): void {
  if (!isPublished(match)) {
    sendSnapshot(match);
    recordSnapshot(match.recording.recorder);
  }
  writeSegment(match);
}

/** A world that is not copyable cannot run on afterwards. */
export async function saveMatch(match: Match): Promise<void> {
  flushMatch(match);
  await saveCheckpoint(match, true);
}
