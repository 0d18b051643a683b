// All that a room does to its match. The match runs either on this thread, or on its own behind messages.
import type { TouchControl } from '../../shared/engine/mode/device.ts';
import type { InputPacket } from '../../shared/engine/net/protocol.ts';
import { migrateWorld } from '../../shared/engine/world/migrate.ts';
import { schemaOf } from '../../shared/engine/world/rules.ts';
import type { Setup } from '../../shared/engine/world/world.ts';
import { flushRoom, type WriteQueue } from '../store/write-queue.ts';
import { healDesync, receivePacket, sendKeyframes, type Viewer } from './broadcast.ts';
import type { MatchConfig } from './config.ts';
import { type Controller, controlsOf, queueControllerInput } from './controllers.ts';
import {
  createMatch,
  flushMatch,
  type Match,
  type MatchOwner,
  type MatchPlayer,
  type MatchServices,
  type MatchTerms,
  publishMatch,
  tickMatch,
} from './match.ts';
import type { Meter } from './metrics.ts';
import { scoreOf, unlinkGuest } from './participants.ts';
import { discardRecording, hasGap, queueCheckpoint, restartRecording } from './recording.ts';
import { type Ending, finishMatch, stopMatch, syncSeats } from './result.ts';
import type { WorldSource, WorldWorkers } from './saves.ts';
import {
  closeLink,
  endFrame,
  orderTick,
  orderWithRoster,
  prepareOnThread,
  sendOrders,
  type ThreadMatch,
} from './thread/link.ts';
import { speedOf } from './thread/pace.ts';
import { saveLastTime, saveRunningWorld } from './thread/saving.ts';
import { lastSaves, type MatchThreads } from './thread/threads.ts';
import { copyWorld, handOver, worldOfCopy } from './world-copy.ts';

export interface HostServices extends MatchServices {
  readonly workers: WorldWorkers;
  readonly threads: MatchThreads;
  readonly writeQueue: WriteQueue;
  readonly meter: Meter;
}

/** A match's owner on the main thread. */
export interface MatchHost extends MatchOwner {
  readonly services: HostServices;
  readonly isClosed: boolean;
}

export type RunningMatch = Match<MatchHost> | ThreadMatch;

/** A match on another thread cannot answer its host at once, and calls these instead. */
export interface HostHooks extends Pick<Match, 'send'> {
  malformed(viewer: Viewer, cause: string): void;
  /** Its participants have caught up with a change of seats. */
  seated(): void;
  ended(match: RunningMatch, ending: Ending): void;
}

/** Exactly one of the two must be called. */
export interface PreparedMatch {
  begin(): RunningMatch;
  cancel(): void;
}

/** Resolves to undefined if the store no longer has that recording. */
export async function storedWorld(
  { code, services: { writeQueue, threads } }: MatchHost,
  { policy }: MatchConfig,
  id: string,
): Promise<WorldSource | undefined> {
  await lastSaves(threads, ({ recording }) => recording.id === id);
  await flushRoom(writeQueue, code);
  const stored = await writeQueue.store.recording(id);
  if (!stored) return undefined;
  const { save, segments, firstTick, size } = stored;
  return { save, segments, mayRewind: policy.isPersistent, progress: { id, firstTick, size } };
}

/** `terms` is called once the world is there. Throws BadInput if the source is damaged, and leaves it as it is. */
export async function prepareMatch(
  owner: MatchHost,
  { mode, policy }: MatchConfig,
  hooks: HostHooks,
  source: WorldSource,
  terms: (setup: Setup) => MatchTerms,
): Promise<PreparedMatch> {
  if (policy.hasThread) {
    // The last save of a world that this one replaces would otherwise bring it back.
    await lastSaves(owner.services.threads, (other) => other.owner.code === owner.code);
    return prepareOnThread({ owner, hooks, mode, policy }, source, terms);
  }
  const { copy, ...prepared } = await owner.services.workers.quick.call((jobs) => jobs.load(source));
  // Objects from a worker thread have other hidden classes than ours, which would slow every law.
  const world = migrateWorld(schemaOf(mode.rules), worldOfCopy(copy));
  return {
    begin: () => createMatch({ owner, send: hooks.send, mode }, terms(world.setup), { ...prepared, world }),
    cancel() {},
  };
}

/** Call it once a frame while the match runs. Returns how it has ended, if that is known at once. */
export function advance(match: RunningMatch): Ending | undefined {
  if (match.link) return void orderTick(match);
  const outcome = tickMatch(match);
  return outcome ? finishMatch(match, outcome) : undefined;
}

/** Call it once a frame after the match has ended, so that newcomers see its world. */
export function showWorld(match: RunningMatch): void {
  if (match.link) orderWithRoster(match, { type: 'keyframes' });
  else sendKeyframes(match);
}

export function eraseFromMatch(match: RunningMatch, guest: string): void {
  unlinkGuest(match.participants, guest);
  if (match.link) orderWithRoster(match, { type: 'unlinkGuest', guest });
}

/** A failure loses nothing, since the segments still lead to this tick. */
async function saveCheckpoint(match: Match<MatchHost>): Promise<void> {
  const { owner, recording, world } = match;
  const { tick } = world;
  recording.isSaving = true;
  try {
    const bytes = await owner.services.workers.quick.call((jobs) =>
      jobs.encode(handOver({ copy: copyWorld(world) })),
    );
    if (match.recording === recording) queueCheckpoint(match, tick, bytes);
  } catch (error) {
    if (!owner.isClosed) owner.services.log.error({ err: error }, 'A checkpoint failed');
  }
  recording.isSaving = false;
}

/** Call it at the end of every frame. It throws if the match's thread has failed. */
export function publish(match: RunningMatch): void {
  if (!match.link) {
    if (publishMatch(match)) void saveCheckpoint(match);
    return;
  }
  endFrame(match);
  if (!match.link.isCheckpointDue) return;
  match.link.isCheckpointDue = false;
  match.recording.checkpointTick = match.world.tick;
  void saveRunningWorld(match);
}

/** Call it after every change of seats. */
export function changeSeats(match: RunningMatch): void {
  if (match.link) orderWithRoster(match, { type: 'seats' });
  else syncSeats(match);
}

/** Throws Malformed, if that is known at once. */
export function passPacket(match: RunningMatch, player: MatchPlayer, packet: InputPacket): void {
  if (match.link) match.link.orders.push({ type: 'packet', member: player.id, packet });
  else receivePacket(match, player, packet);
}

/** Call it when a controller has said what it holds. A press is relayed without waiting for the end of the frame. */
export function passController(
  match: RunningMatch,
  player: MatchPlayer,
  controller: Controller,
  isPress: boolean,
): void {
  if (match.link) {
    const { device, heardAtMs } = controller;
    match.link.orders.push({ type: 'controller', member: player.id, held: { device, heardAtMs }, isPress });
    if (isPress) sendOrders(match);
  } else if (isPress) queueControllerInput(match, controller, player);
}

export function passDesync(match: RunningMatch | undefined, { id, connection }: MatchPlayer): void {
  if (!match) return;
  if (match.link) match.link.orders.push({ type: 'desync', member: id });
  else if (connection) healDesync(match, connection);
}

export const seatScore = (match: RunningMatch, seat: number): number =>
  match.link ? (match.scores[seat] ?? 0) : scoreOf(match.world, seat);

export const controllerControls = (match: RunningMatch): readonly TouchControl[] =>
  match.link ? match.controls : controlsOf(match);

/** Returns the share of 60 Hz at which it runs. */
export const matchSpeed = ({ link }: RunningMatch): number => (link ? speedOf(link.pace) : 1);

/** Resolves once the world is queued. The match does not run on afterwards. */
export async function saveMatch(match: RunningMatch): Promise<void> {
  if (match.link) return saveLastTime(match);
  flushMatch(match);
  if (hasGap(match)) restartRecording(match);
  else await saveCheckpoint(match);
}

/** Ends a match early, for good. A persistent world has no result to keep. */
export function abandonMatch(match: RunningMatch): void {
  if (match.link || match.policy.isPersistent) discardRecording(match);
  else stopMatch(match);
}

/** Call it when the room lets go of the match. A thread that is saving its world finishes that first. */
export function releaseMatch(match: RunningMatch | undefined): void {
  if (match?.link?.state === 'open') closeLink(match as ThreadMatch);
}
