// What runs on a match's own thread. It is the ordinary match, with an owner that notes down what it is asked to do.
import { type Mode, requireMode } from '../../../shared/engine/mode/mode.ts';
import { Malformed } from '../../../shared/engine/net/codec/bytes.ts';
import { all, SEAT } from '../../../shared/engine/world/entities.ts';
import type { Setup } from '../../../shared/engine/world/world.ts';
import type { Logger } from '../../store/errors.ts';
import type { RoomChange } from '../../store/rooms.ts';
import { healDesync, receivePacket, sendKeyframes, type Viewer } from '../broadcast.ts';
import { controlsOf, queueControllerInput } from '../controllers.ts';
import {
  createMatch,
  flushMatch,
  type Match,
  type MatchOwner,
  type MatchPlayer,
  type MatchServices,
  publishMatch,
  tickMatch,
} from '../match.ts';
import { sampleLaws } from '../metrics.ts';
import { unlinkGuest } from '../participants.ts';
import { finishMatch, syncSeats } from '../result.ts';
import { encodeSave, loadWorld, type PreparedWorld, type WorldSource } from '../saves.ts';
import { copyWorld, handOver, type WorldCopy } from '../world-copy.ts';
import type { StartOrder, StartReport, ThreadEffect, ThreadOrder, ThreadReport } from './messages.ts';
import { applyRoster, createViewers, type Viewers } from './roster.ts';

export interface MatchJobs {
  load(source: WorldSource): Setup;
  start(order: StartOrder, nowMs: number): StartReport;
  run(orders: readonly ThreadOrder[], nowMs: number): ThreadReport;
  /** Copying holds up a few ticks, where compressing would hold up dozens. */
  copy(): ThreadReport & { readonly copy: WorldCopy };
  /** This is for a match that will not run on. */
  save(): Uint8Array;
}

/** The thread's own clock only measures work. The match goes by the time that comes with its orders. */
type Platform = Pick<MatchServices, 'nowMs' | 'randomWord'>;

interface Outbox {
  nowMs: number;
  readonly effects: ThreadEffect[];
}

interface Running {
  readonly match: Match<MatchOwner & { members: readonly MatchPlayer[] }>;
  readonly viewers: Viewers;
  readonly outbox: Outbox;
  toldStanding: string;
}

function createServices(platform: Platform, outbox: Outbox, ticksPerSnapshot: number): MatchServices {
  const { effects } = outbox;
  const logAt = (level: keyof Logger) => (details: object, message: string) =>
    void effects.push({ type: 'log', level, details, message });
  return {
    nowMs: () => outbox.nowMs,
    realMs: platform.nowMs,
    randomWord: platform.randomWord,
    writeQueue: { backlogs: new Map() },
    ticksPerSnapshot,
    log: { info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
    meter: {
      // The parts of a tick are those of the main thread's time.
      begin() {},
      timeLaws: sampleLaws(platform.nowMs, (_mode, law, ms) => effects.push({ type: 'lawTime', law, ms })),
      desync: () => effects.push({ type: 'desync' }),
    },
  };
}

/** Only the main thread has a store, so the queued writes are passed on. */
function passWrites({ match, outbox }: Running): void {
  const { backlogs } = match.owner.services.writeQueue;
  for (const { writes } of backlogs.values())
    for (const { write } of writes) outbox.effects.push({ type: 'write', change: write as RoomChange });
  backlogs.clear();
}

function tick(running: Running): void {
  const { match, outbox } = running;
  // Further ticks were ordered before the main thread heard of the end.
  if (match.recording.isEnded) return;
  const outcome = tickMatch(match);
  if (outcome) {
    const ending = finishMatch(match, outcome);
    passWrites(running);
    outbox.effects.push({ type: 'end', ending });
  } else if (publishMatch(match)) outbox.effects.push({ type: 'checkpointDue' });
}

function obeyMember({ match, viewers, outbox }: Running, order: ThreadOrder & { member: number }): void {
  const player = match.owner.members.find(({ id }) => id === order.member);
  const viewer = player?.connection;
  // A player who has just been put out may still have had packets on their way.
  if (!viewer) return;
  try {
    if (order.type === 'packet') receivePacket(match, player, order.packet);
    if (order.type === 'desync') healDesync(match, viewer);
    if (order.type !== 'controller' || !viewer.controller) return;
    Object.assign(viewer.controller, order.held);
    if (order.isPress) queueControllerInput(match, viewer.controller, player);
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    outbox.effects.push({
      type: 'malformed',
      viewer: viewers.ids.get(viewer) as number,
      cause: error.message,
    });
  }
}

function obey(running: Running, order: ThreadOrder): void {
  const { match, viewers, outbox } = running;
  if ('member' in order) obeyMember(running, order);
  else if (order.type === 'roster')
    match.owner.members = applyRoster(order.roster, match.owner.members, viewers);
  else if (order.type === 'tick') tick(running);
  else if (order.type === 'keyframes') sendKeyframes(match);
  else if (order.type === 'unlinkGuest') unlinkGuest(match.participants, order.guest);
  else if (order.type === 'flush') flushMatch(match);
  else if (!match.recording.isEnded) {
    syncSeats(match);
    outbox.effects.push({ type: 'seated' });
  }
}

function takeReport(running: Running, busyMs: number): ThreadReport {
  const { world, participants } = running.match;
  passWrites(running);
  const scores = Object.fromEntries(all(world, SEAT).map(({ id, score }) => [id, score]));
  const standing = { participants, scores };
  const before = running.toldStanding;
  running.toldStanding = JSON.stringify(standing);
  const effects = running.outbox.effects.splice(0);
  return { tick: world.tick, busyMs, effects, ...(running.toldStanding !== before && { standing }) };
}

function startRunning(
  mode: Mode,
  prepared: PreparedWorld,
  order: StartOrder,
  services: MatchServices,
  outbox: Outbox,
): Running {
  const { code, leaseEpoch, roster } = order;
  const viewers = createViewers();
  const owner = { code, leaseEpoch, services, members: applyRoster(roster, [], viewers) };
  // A packed message is a view on a large buffer, all of which would be sent along.
  const send = (viewer: Viewer, bytes: Uint8Array): void =>
    void outbox.effects.push({
      type: 'send',
      viewer: viewers.ids.get(viewer) as number,
      bytes: new Uint8Array(bytes),
    });
  return { match: createMatch({ owner, send, mode }, order, prepared), viewers, outbox, toldStanding: '' };
}

/** `onStart` lets a caller on the same thread, such as a test, look at the match. */
export function createMatchJobs(
  modes: readonly Mode[],
  platform: Platform,
  onStart?: (match: Match) => void,
): MatchJobs {
  let prepared: PreparedWorld | undefined;
  let running: Running | undefined;

  /** A world that has failed in mid-step is let go, so that no later order can step or save it. */
  function withMatch<T>(job: (current: Running) => T): T {
    const current = running;
    if (!current) throw new Error("The match's thread has lost its world.");
    running = undefined;
    const result = job(current);
    running = current;
    return result;
  }

  return {
    load(source) {
      prepared = loadWorld(modes, source);
      return prepared.world.setup;
    },
    start(order, nowMs) {
      if (!prepared) throw new Error("The match's thread has no world to start.");
      const { setup } = prepared.world;
      const outbox = { nowMs, effects: [] };
      const services = createServices(platform, outbox, order.ticksPerSnapshot);
      running = startRunning(requireMode(modes, setup.mode), prepared, order, services, outbox);
      prepared = undefined;
      const { match } = running;
      onStart?.(match);
      const started = {
        setup,
        clock: match.clock,
        recordingId: match.recording.id,
        controls: controlsOf(match),
      };
      return { ...takeReport(running, 0), ...started };
    },
    run: (orders, nowMs) =>
      withMatch((current) => {
        const startMs = platform.nowMs();
        current.outbox.nowMs = nowMs;
        for (const order of orders) obey(current, order);
        return takeReport(current, platform.nowMs() - startMs);
      }),
    copy: () =>
      withMatch((current) => {
        const startMs = platform.nowMs();
        flushMatch(current.match);
        const copy = copyWorld(current.match.world);
        return handOver({ ...takeReport(current, platform.nowMs() - startMs), copy });
      }),
    save: () => withMatch(({ match }) => encodeSave(match.mode.rules, match.world)),
  };
}
