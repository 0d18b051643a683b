// One running world, from its countdown to its outcome. A match sees people only through the interfaces here.

import { createForecast, type Forecast, noteStep } from '../../shared/engine/mode/forecast.ts';
import type { Mode, Outcome, Strength } from '../../shared/engine/mode/mode.ts';
import type { Outfit } from '../../shared/engine/mode/outfit.ts';
import { countEvents } from '../../shared/engine/mode/result.ts';
import * as snapshots from '../../shared/engine/net/snapshot-writer.ts';
import { recordSnapshot, recordTick } from '../../shared/engine/replay/recorder.ts';
import { migrateWorld } from '../../shared/engine/world/migrate.ts';
import { schemaOf } from '../../shared/engine/world/rules.ts';
import { step } from '../../shared/engine/world/step.ts';
import type { World } from '../../shared/engine/world/world.ts';
import type { Logger } from '../store/errors.ts';
import type { Lease } from '../store/rooms.ts';
import type { WriteQueue } from '../store/write-queue.ts';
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
  hasGap,
  type Recording,
  restartRecording,
  saveCheckpoint,
  startRecording,
  updateRecording,
  writeSegment,
} from './recording.ts';
import type { PreparedWorld, WorldWorkers } from './saves.ts';

/** The clock, the store and the rest are handed in, so that tests can pass fake ones. */
export interface MatchServices {
  nowMs(): number;
  /** Unlike `nowMs`, it includes the time for which the process was stalled. */
  realMs(): number;
  /** How far a world may fall behind `realMs` and still be ranked, if not by `MAX_LAG_MS`. */
  readonly maxLagMs?: number;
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
  readonly hostTokenHash: string;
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
  readonly forecast: Forecast;
  readonly policy: WorldPolicy;
  readonly writer: snapshots.SnapshotWriter;
  readonly map: { readonly name: string; readonly author: string };
  readonly contest?: Contest;
  /** Everyone who has had a seat, in order of joining. */
  participants: MatchParticipant[];
  occupants: Occupant[];
  recording: Recording;
  /** The clock at which a controller's input was last relayed on arrival. */
  relayedAt: number;
}

/** `stored` has the participants of a match that is brought back from the store. */
export function createMatch(
  given: Pick<Match, 'owner' | 'send' | 'mode' | 'map' | 'epoch' | 'clock' | 'contest'>,
  prepared: PreparedWorld,
  stored?: readonly MatchParticipant[],
): Match {
  const { owner, send, mode, map, epoch, clock } = given;
  // Objects from a worker thread have other hidden classes than ours, which would slow every law.
  const world = migrateWorld(schemaOf(mode.rules), prepared.world);
  const policy = policyFor(world);
  const writer = snapshots.createSnapshotWriter(mode.rules, world, epoch, clock);
  const recording = startRecording({ owner, policy, writer }, prepared.save, prepared.progress);
  const participants = stored ? rewindParticipants(world, stored) : firstParticipants(world, owner.members);
  return {
    owner,
    send,
    mode,
    map,
    contest: given.contest,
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

/** Sends and records a snapshot, if one is due. Call it after every tick. */
export function publishMatch(match: Match): void {
  if (isPublished(match)) return;
  if (match.clock % match.owner.services.ticksPerSnapshot === 0) {
    sendSnapshot(match);
    updateRecording(match);
  } else sendUrgentInputs(match);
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
  if (hasGap(match)) restartRecording(match);
  else await saveCheckpoint(match, true);
}
