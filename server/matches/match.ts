// One running world, from its countdown to its outcome. A match sees people only through the interfaces here.

import { createForecast, type Forecast, noteStep } from '../../shared/engine/mode/forecast.ts';
import type { Mode, Outcome, Strength } from '../../shared/engine/mode/mode.ts';
import type { Outfit } from '../../shared/engine/mode/outfit.ts';
import { countEvents } from '../../shared/engine/mode/result.ts';
import * as snapshots from '../../shared/engine/net/snapshot-writer.ts';
import { recordSnapshot, recordTick } from '../../shared/engine/replay/recorder.ts';
import { step } from '../../shared/engine/world/step.ts';
import type { Setup, World } from '../../shared/engine/world/world.ts';
import type { Logger } from '../store/errors.ts';
import type { Lease } from '../store/rooms.ts';
import type { Backlogs } from '../store/write-queue.ts';
import { sendSnapshot, sendUrgentInputs, type Viewer } from './broadcast.ts';
import { tellHits } from './controllers.ts';
import type { Meter } from './metrics.ts';
import {
  firstParticipants,
  gatherCommands,
  type MatchParticipant,
  type Occupant,
  rewindParticipants,
} from './participants.ts';
import { policyFor, type WorldPolicy } from './policy.ts';
import { type Contest, watchLag } from './ranking.ts';
import {
  type Recording,
  type RecordingStatus,
  startRecording,
  updateRecording,
  writeSegment,
} from './recording.ts';
import type { PreparedWorld } from './saves.ts';

/** The clock, the store and the rest are handed in, so that tests can pass fake ones. */
export interface MatchServices {
  nowMs(): number;
  /** Unlike `nowMs`, it includes the time for which the process was stalled. */
  realMs(): number;
  /** How far a world may fall behind `realMs` and still be ranked, if not by `MAX_LAG_MS`. */
  readonly maxLagMs?: number;
  /** Returns 32 bits that cannot be guessed. */
  randomWord(): number;
  readonly writeQueue: Backlogs;
  readonly ticksPerSnapshot: number;
  readonly log: Logger;
  readonly meter: Pick<Meter, 'begin' | 'timeLaws' | 'desync'>;
}

/** Someone who plays or watches a match. */
export interface MatchPlayer {
  readonly id: number;
  name: string;
  outfit?: Outfit;
  /** A spectator has NOBODY. */
  seat: number;
  /** The team with which they join a match, or 0 for none. */
  team: number;
  /** The seat whose surroundings a spectator is sent in a streamed world, or NOBODY. */
  followed: number;
  /** A person has 0. */
  readonly bot: Strength | 0;
  /** The hash of the browser's secret, under which results are kept. It is empty if there is none. */
  guestHash: string;
  connection: Viewer | null;
  /** What their page is for. It outlasts a lost connection. */
  role: 'screen' | 'controller' | 'bigScreen';
  /** Their number among the players who share that connection. Only number 0 is sent anything. */
  readonly local: number;
  awaySinceMs: number | null;
}

/** What a match reads of whatever runs it. Its recording is stored under the owner's lease. */
export interface MatchOwner extends Lease {
  readonly services: MatchServices;
  readonly members: readonly Readonly<MatchPlayer>[];
}

/** What a room may read of a match, on whichever thread that runs. */
export interface MatchStatus<Owner extends MatchOwner = MatchOwner> {
  readonly owner: Owner;
  readonly mode: Mode;
  readonly policy: WorldPolicy;
  /** The world's tick, except in the countdown, when it runs up to that tick. */
  clock: number;
  readonly world: { readonly setup: Setup; tick: number };
  /** Everyone who has had a seat, in order of joining. */
  participants: MatchParticipant[];
  readonly recording: RecordingStatus;
  /** The time that a thread of its own has worked on it since it started. On the main thread it stays 0. */
  threadBusyMs: number;
}

export interface Match<Owner extends MatchOwner = MatchOwner> extends MatchStatus<Owner> {
  /** Only the main thread's end of a match on another thread has one. */
  readonly link?: undefined;
  /** It is only ever given the connection of one of the owner's members. */
  send(viewer: Viewer, bytes: Uint8Array): void;
  /** Tells this match's packets from those of the owner's earlier matches. */
  readonly epoch: number;
  readonly world: World;
  readonly forecast: Forecast;
  readonly writer: snapshots.SnapshotWriter;
  readonly map: { readonly name: string; readonly author: string };
  readonly contest?: Contest;
  occupants: Occupant[];
  recording: Recording;
  /** The clock at which a controller's input was last relayed on arrival. */
  relayedAt: number;
}

/** What a room's record holds of a match that is brought back. Release 0.1.0 stored only the `assistedSeats`. */
export interface StoredSeats {
  readonly participants?: readonly MatchParticipant[];
  readonly assistedSeats?: readonly number[];
}

/** How a match starts. It is plain data, since it may be sent to another thread. */
export interface MatchTerms extends Pick<Match, 'map' | 'epoch' | 'contest'> {
  readonly countdownTicks: number;
  readonly stored?: StoredSeats;
}

export function createMatch<Owner extends MatchOwner>(
  { owner, send, mode }: Pick<Match<Owner>, 'owner' | 'send' | 'mode'>,
  { map, epoch, contest, countdownTicks, stored }: MatchTerms,
  prepared: PreparedWorld,
): Match<Owner> {
  const { world } = prepared;
  const clock = world.tick - countdownTicks;
  const policy = policyFor(world);
  const writer = snapshots.createSnapshotWriter(mode.rules, world, epoch, clock);
  const recording = startRecording({ owner, policy, writer }, prepared.save, prepared.progress);
  const participants = stored?.participants
    ? rewindParticipants(world, stored.participants)
    : firstParticipants(world, owner.members, stored?.assistedSeats);
  return {
    owner,
    send,
    mode,
    map,
    contest,
    epoch,
    clock,
    world,
    forecast: createForecast(mode, world),
    policy,
    writer,
    participants,
    occupants: [],
    recording,
    relayedAt: clock,
    threadBusyMs: 0,
  };
}

/** Advances the clock, and after the countdown the world too. Returns the outcome once there is one. */
export function tickMatch(match: Match): Outcome | null {
  const { owner, mode, world } = match;
  if (++match.clock <= world.tick) return null;
  const commands = gatherCommands(match);
  owner.services.meter.begin('simulation');
  step(mode.rules, world, commands, 'authority', owner.services.meter.timeLaws(mode.rules));
  owner.services.meter.begin('other');
  noteStep(match.forecast, commands);
  snapshots.collectEvents(match.writer);
  countEvents(mode, world, match.participants);
  tellHits(match);
  watchLag(match);
  recordTick(match.recording.recorder, commands);
  return mode.outcome(world);
}

const isPublished = ({ writer, clock }: Match): boolean => writer.diff[1] === clock;

/** Sends and records a snapshot, if one is due. Call it after every tick. Returns whether to make a checkpoint now. */
export function publishMatch(match: Match): boolean {
  if (isPublished(match)) return false;
  if (match.clock % match.owner.services.ticksPerSnapshot !== 0) {
    sendUrgentInputs(match);
    return false;
  }
  sendSnapshot(match);
  return updateRecording(match);
}

/** Sends and records the match up to this very tick, even if no snapshot is due. */
export function flushMatch(match: Match): void {
  if (!isPublished(match)) {
    sendSnapshot(match);
    recordSnapshot(match.recording.recorder);
  }
  writeSegment(match);
}
