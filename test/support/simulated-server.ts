// The real room registry and real sessions, on a fake clock and a seeded fake network.

import { createWorldJobs } from '../../server/matches/saves.ts';
import { createMatchThreads } from '../../server/matches/thread/threads.ts';
import { admit, receive, release } from '../../server/rooms/admission.ts';
import { openRoom } from '../../server/rooms/create-room.ts';
import { createRegistry, startTicking } from '../../server/rooms/registry.ts';
import { createWriteQueue } from '../../server/store/write-queue.ts';
import { createRandom, randomInt, randomUnit } from '../../shared/engine/math/random.ts';
import { findMode } from '../../shared/engine/mode/mode.ts';
import { openSession, pollSession, sendRequest } from '../../shared/engine/net/session.ts';
import { MODES } from '../../shared/modes/index.ts';
import { createFakeClock } from './fake-clock.ts';
import { inlineMatchThread } from './match-threads.ts';

/** Each packet takes half the round trip, give or take half the jitter, and keeps its order as on TCP. */
export const FAR = { roundTripMs: 150, jitterMs: 30 };

const NO_STORE = {
  apply: async () => {},
  open: async () => [],
  parked: async () => {},
  recording: async () => {},
  worldUsage: async () => ({ bytes: 0, ownBytes: 0, ownWorlds: 0 }),
};

/** Does the workers' jobs on the spot, and answers after `delayMs` on the clock. */
function inlineWorkers(modes, clock, delayMs) {
  const jobs = createWorldJobs(modes);
  const later = (answer) => new Promise((resolve) => clock.after(delayMs(), () => resolve(answer)));
  const thread = { call: async (job) => (delayMs() > 0 ? later(job(jobs)) : job(jobs)) };
  return { quick: thread, slow: thread };
}

function createPipe(clock, random, link) {
  const pipe = { lastMs: 0, stalledUntilMs: 0, isCut: false, bytesInFlight: 0 };
  pipe.send = (deliver, bytes = 0) => {
    if (pipe.isCut) return;
    const delayMs = link.roundTripMs / 2 + (randomUnit(random) - 0.5) * link.jitterMs;
    pipe.lastMs = Math.max(pipe.lastMs, pipe.stalledUntilMs, clock.nowMs() + delayMs);
    pipe.bytesInFlight += bytes;
    clock.at(pipe.lastMs, () => {
      pipe.bytesInFlight -= bytes;
      if (!pipe.isCut) deliver();
    });
  };
  return pipe;
}

export function createSimulatedServer({
  seed = 1,
  modes = MODES,
  link = { roundTripMs: 10, jitterMs: 0 },
  maps = {},
  services = {},
  store = NO_STORE,
} = {}) {
  const clock = createFakeClock();
  const random = createRandom(seed);
  const seen = { frames: 0, desyncs: 0, dropped: [], errors: [] };
  const log = { info() {}, warn() {}, error: ({ err }, message) => seen.errors.push(err ?? message) };
  const randomWord = () => randomInt(random, 2 ** 32);
  const registry = createRegistry({
    nowMs: clock.nowMs,
    randomWord,
    findMap: async (id) => maps[id],
    modes,
    workers: inlineWorkers(modes, clock, () => server.workerDelayMs),
    threads: createMatchThreads(() => inlineMatchThread(modes, clock, randomWord), clock),
    writeQueue: createWriteQueue(store, log),
    loadedWorlds: new Map(),
    memory: { limitBytes: Infinity, residentBytes: () => 0, worldBytes: () => 0, reservedBytes: 0 },
    limits: { maxRooms: 100, maxPerAddress: 100 },
    maxStoredBytes: 2 ** 31,
    isOverloaded: () => false,
    ticksPerSnapshot: 2,
    log,
    meter: {
      timeLaws() {},
      lawTime() {},
      frame: () => seen.frames++,
      begin() {},
      lateness() {},
      sent() {},
      desync: () => seen.desyncs++,
      dropped: (reason) => seen.dropped.push(reason),
    },
    ...services,
  });
  const stop = startTicking(registry, clock);

  /** A bare socket. `up` and `down` can be stalled or cut. */
  function dial(events, address = 'test') {
    const [up, down] = [createPipe(clock, random, link), createPipe(clock, random, link)];
    let connection;
    const socket = {
      bufferedBytes: () => 0,
      send: (bytes) => down.send(events.message.bind(null, Uint8Array.from(bytes)), bytes.length),
      close: () => down.send(events.close),
    };
    up.send(() => {
      down.send(events.open);
      connection = admit(registry, socket, address);
    });
    return {
      up,
      down,
      socket,
      send: (bytes) => {
        const copy = Uint8Array.from(bytes);
        up.send(() => receive(registry, connection, copy));
      },
      close: () => up.send(() => release(registry, connection)),
    };
  }

  /**
   * A client. `beforeFrame` is the place to set its input and `afterFrame` to look at its picture.
   * `fps = 0` is a hidden tab. `onMessage` runs after each message.
   */
  function join(room, { fps = 60, ...hello } = {}) {
    const player = { fps, notices: [], wire: null, beforeFrame() {}, afterFrame() {}, onMessage() {} };
    player.session = openSession({
      code: room.code,
      name: 'Player',
      nowMs: clock.nowMs,
      rulesFor: (mode) => findMode(modes, mode)?.rules,
      onMessage: (notice) => player.notices.push(notice),
      connect(events) {
        const message = (bytes) => {
          events.message(bytes);
          player.onMessage();
        };
        player.wire = dial({ ...events, message });
        return player.wire;
      },
      ...hello,
    });
    player.ask = (request) => sendRequest(player.session, request);
    player.stall = (ms) => {
      for (const pipe of [player.wire.up, player.wire.down]) pipe.stalledUntilMs = clock.nowMs() + ms;
    };
    const frame = () => {
      if (player.session.status === 'ended') return;
      if (player.fps > 0) {
        player.beforeFrame();
        pollSession(player.session);
        player.afterFrame();
      }
      clock.at(clock.nowMs() + 1000 / (player.fps || 60), frame);
    };
    clock.at(clock.nowMs() + randomUnit(random) * 16, frame);
    return player;
  }

  const open = async (request) => (await openRoom(registry, { seed, ...request }, 'test')).room;

  /** A room whose match has just left its countdown. The first player is the host. */
  async function play(request, count = 1, options = {}) {
    const room = await open(request);
    const players = [];
    while (players.length < count) {
      const player = join(room, options);
      players.push(player);
      await clock.until(() => player.session.room);
    }
    players[0].ask({ type: 'start' });
    await clock.until(() => room.state.phase === 'play');
    return { room, players };
  }

  /** Time passes for the timeouts, but not the cost of its ticks. Unlike `clock.freeze`, it is no stall. */
  function skip(ms) {
    for (let leftMs = ms; leftMs > 0; leftMs -= 200) {
      clock.freeze(Math.min(leftMs, 200));
      registry.services.nowMs();
    }
  }

  const { run, until } = clock;
  const server = { clock, registry, seen, stop, dial, join, open, play, run, until, skip, workerDelayMs: 0 };
  return server;
}
