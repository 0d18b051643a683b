// The main thread's end of a match that runs on a thread of its own. It sends orders, and carries out what is reported.
import type { TouchControl } from '../../../shared/engine/mode/device.ts';
import type { Mode } from '../../../shared/engine/mode/mode.ts';
import type { Setup } from '../../../shared/engine/world/world.ts';
import type { Thread } from '../../threads/thread.ts';
import type { MatchStatus, MatchTerms } from '../match.ts';
import type { WorldPolicy } from '../policy.ts';
import { queueWrite } from '../recording.ts';
import type { HostHooks, MatchHost } from '../running.ts';
import type { WorldSource } from '../saves.ts';
import type { MatchJobs } from './jobs.ts';
import type { Standing, ThreadEffect, ThreadOrder, ThreadReport } from './messages.ts';
import { createPace, noteTickDone, type Pace, takeTick } from './pace.ts';
import { createViewers, describeRoster, type Viewers } from './roster.ts';
import { stopThread } from './threads.ts';

/** A thread that is only starved of time still answers sooner than this. */
export const HUNG_AFTER_MS = 60_000;

interface Link {
  readonly thread: Thread<MatchJobs>;
  readonly hooks: HostHooks;
  /** While it is `leaving`, only what the match stores still counts. */
  state: 'open' | 'leaving' | 'closed';
  readonly viewers: Viewers;
  toldRoster: string;
  /** These wait for the end of the frame. */
  readonly orders: ThreadOrder[];
  readonly pace: Pace;
  /** Whether the room has let it advance in this frame, and in the one before. */
  advances: boolean;
  hasAdvanced: boolean;
  unanswered: number;
  heardAtMs: number;
  failure?: Error;
  isCheckpointDue: boolean;
  /** The save that is being made of the running world. */
  saving?: Promise<Uint8Array | undefined>;
  lastSave?: Promise<void>;
  /** How far its very last commands have got, once the thread has reported them. */
  lastTicks?: 'queued' | 'stored';
}

/** What the main thread knows of the match, as of the latest report. Its clock is that of the latest order. */
export interface ThreadMatch extends MatchStatus<MatchHost>, Pick<Standing, 'scores'> {
  readonly link: Link;
  readonly controls: readonly TouchControl[];
}

function carryOut(match: ThreadMatch, effect: ThreadEffect): void {
  const { owner, link, mode } = match;
  const { log, meter } = owner.services;
  if (effect.type === 'write') queueWrite(owner, effect.change);
  else if (effect.type === 'log') log[effect.level](effect.details, effect.message);
  else if (effect.type === 'lawTime') meter.lawTime(mode.rules.name, effect.law, effect.ms);
  else if (effect.type === 'desync') meter.desync();
  else if (effect.type === 'checkpointDue') link.isCheckpointDue = true;
  else if (effect.type === 'end') match.recording.isEnded = true;
  if (link.state !== 'open') return;
  const viewer = 'viewer' in effect && link.viewers.byId.get(effect.viewer);
  if (effect.type === 'send' && viewer) link.hooks.send(viewer, effect.bytes);
  else if (effect.type === 'malformed' && viewer) link.hooks.malformed(viewer, effect.cause);
  else if (effect.type === 'seated') link.hooks.seated();
  else if (effect.type === 'end') link.hooks.ended(match, effect.ending);
}

export function takeReport(match: ThreadMatch, { tick, busyMs, standing, effects }: ThreadReport): void {
  if (match.link.state === 'closed') return;
  match.world.tick = tick;
  match.threadBusyMs += busyMs;
  Object.assign(match, standing);
  for (const effect of effects) carryOut(match, effect);
}

export function sendOrders(match: ThreadMatch): void {
  const { link, owner } = match;
  if (link.orders.length === 0 || link.state !== 'open') return;
  const { nowMs } = owner.services;
  const orders = link.orders.splice(0);
  if (link.unanswered++ === 0) link.heardAtMs = nowMs();
  link.thread
    .call((jobs) => jobs.run(orders, nowMs()))
    .then((report) => {
      link.unanswered--;
      link.heardAtMs = nowMs();
      for (const { type } of orders) if (type === 'tick') noteTickDone(link.pace, link.heardAtMs);
      takeReport(match, report);
    })
    .catch((error: Error) => {
      link.failure ??= error;
    });
}

/** Tells the thread of any change to the members first. */
export function orderWithRoster({ link, owner }: ThreadMatch, order: ThreadOrder): void {
  const roster = describeRoster(owner.members, link.viewers);
  const before = link.toldRoster;
  link.toldRoster = JSON.stringify(roster);
  if (link.toldRoster !== before) link.orders.push({ type: 'roster', roster });
  link.orders.push(order);
}

export function orderTick(match: ThreadMatch): void {
  match.link.advances = true;
  if (!takeTick(match.link.pace, match.owner.services.nowMs())) return;
  match.clock++;
  orderWithRoster(match, { type: 'tick' });
}

/** Throws if the thread has failed. */
export function endFrame(match: ThreadMatch): void {
  const { link, owner } = match;
  if (link.failure) throw link.failure;
  if (link.unanswered > 0 && owner.services.nowMs() - link.heardAtMs > HUNG_AFTER_MS)
    throw new Error(`The match's thread has not answered for ${HUNG_AFTER_MS / 1000} s.`);
  // A world that comes to a stand is recorded to its last tick, since its room may soon give up its lease.
  if (link.hasAdvanced && !link.advances) link.orders.push({ type: 'flush' });
  link.hasAdvanced = link.advances;
  link.advances = false;
  sendOrders(match);
}

export function closeLink({ link, owner }: ThreadMatch): void {
  link.state = 'closed';
  void stopThread(owner.services.threads, link.thread);
}

/** Starts a thread, and has it make the world. Nothing is sent or stored until `begin`, and `cancel` ends the thread. */
export async function prepareOnThread(
  given: { owner: MatchHost; hooks: HostHooks; mode: Mode; policy: WorldPolicy },
  source: WorldSource,
  terms: (setup: Setup) => MatchTerms,
): Promise<{ begin(): ThreadMatch; cancel(): void }> {
  const { owner, hooks, mode, policy } = given;
  const { threads, ticksPerSnapshot, nowMs } = owner.services;
  const { code, leaseEpoch } = owner;
  const thread = threads.create();
  const viewers = createViewers();
  const cancel = (): void => void stopThread(threads, thread);
  threads.open.set(thread, null);
  const report = await thread
    .call(async (jobs) => {
      const setup = await jobs.load(source);
      const roster = describeRoster(owner.members, viewers);
      return jobs.start({ ...terms(setup), code, leaseEpoch, ticksPerSnapshot, roster }, nowMs());
    })
    .catch((error: unknown) => {
      cancel();
      throw error;
    });

  function begin(): ThreadMatch {
    const { setup, tick, clock, recordingId: id, controls } = report;
    const link: Link = {
      thread,
      hooks,
      state: 'open',
      viewers,
      toldRoster: '',
      orders: [],
      pace: createPace(),
      advances: false,
      hasAdvanced: false,
      unanswered: 0,
      heardAtMs: 0,
      isCheckpointDue: false,
    };
    const match: ThreadMatch = {
      owner,
      mode,
      policy,
      clock,
      link,
      controls,
      participants: [],
      scores: {},
      threadBusyMs: 0,
      world: { setup, tick },
      recording: { id, continuity: { hasGap: false }, checkpointTick: tick, isEnded: false },
    };
    threads.open.set(thread, match);
    takeReport(match, report);
    return match;
  }
  return { begin, cancel };
}
