// Rooms play whole matches while the store fails at random and the server restarts, all decided by a seed.
// What the server has called saved must be there afterwards, and what is not there must have been reported.
import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { verifyReplay } from '../../../server/matches/replay-files.ts';
import { unfinishedMatch } from '../../../server/rooms/record.ts';
import { findOrLoadRoom, recoverRooms } from '../../../server/rooms/recovery.ts';
import { healthProblemOf, saveRooms } from '../../../server/rooms/registry.ts';
import { MAX_QUEUED_BYTES } from '../../../server/store/backlog.ts';
import { labelOf } from '../../../server/store/secrets.ts';
import { createWriteQueue, enqueue, STALLED_AFTER_MS } from '../../../server/store/write-queue.ts';
import { createRandom, pick, randomInt } from '../../../shared/engine/math/random.ts';
import { readReplay, writeReplay } from '../../../shared/engine/replay/format.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { saveHash } from '../../../shared/engine/world/world.ts';
import { innerMatch } from '../../support/match-threads.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';
import { createTinyMode } from '../../support/tiny-modes.ts';
import { BALLAST, createFaultyStore } from './faulty-store.ts';

const STEPS = 40;
const MODE = createTinyMode('duel', { max: 2, ticks: seconds(12), luck: 20 });
const MODES = [MODE];
/** It is large enough to be a saved world. */
const LAND = { ...MODE.maps[0].make(), width: 520, height: 520 };
const BALLAST_BYTES = new Uint8Array(MAX_QUEUED_BYTES);
const SHUTDOWN_MS = 1600;
export const FAULTS = [
  'one row',
  'every row',
  'outage',
  'full disk',
  'slowly',
  'once',
  'once, after the commit',
];

const roomOf = ({ server }, { code }) => server.registry.rooms.get(code);

/** Time passes, and the database answers in no time unless it is meant to be slow. */
async function pass(trial, ms) {
  for (let left = ms; left > 0; left -= 100) {
    await trial.server.run(100);
    do {
      await Promise.allSettled(trial.faulty.underWay);
      await setImmediate();
    } while (trial.faulty.underWay.size > 0);
    for (const group of trial.groups) observe(trial, group);
  }
}

function observe(trial, group) {
  const { phase, match, replayId } = roomOf(trial, group)?.state ?? {};
  if (phase === 'results' && match) trial.finished.set(match.recording.id, { label: group.label, replayId });
  const shown = group.player.session.room?.result?.replay;
  if (shown) trial.shown.add(shown);
}

function join(trial, group) {
  group.player = trial.server.join(group, { token: group.player?.session.token, fps: 10 });
}

async function openGroup(trial, map) {
  const room = await trial.server.open({ mode: 'duel', bots: 1, map });
  const group = { code: room.code, label: labelOf(room), map };
  join(trial, group);
  return group;
}

async function start(trial) {
  const error = (details, message) => trial.errors.push({ ...details, message });
  const log = { info() {}, warn() {}, error };
  const services = { log, writeQueue: createWriteQueue(trial.faulty.rooms, log) };
  const seed = randomInt(trial.random, 2 ** 32);
  trial.server = createSimulatedServer({ seed, modes: MODES, maps: { land: LAND }, services });
  Object.assign(trial, { finished: new Map(), errors: [], wasSlow: trial.faulty.fault?.kind === 'slowly' });
  await recoverRooms(trial.server.registry);
}

async function storedReplay({ store }, id) {
  const stored = await store.matches.replay(id);
  return stored && readReplay(writeReplay(stored.info, stored.segments));
}

const givenUp = ({ errors }, label) =>
  errors.filter(({ room, message }) => room === label && /given up/.test(message));

/** Every match that has ended since the server started has its result and its replay, or the log says otherwise. */
async function checkResults(trial, unsavedLabels) {
  for (const [id, { label, replayId }] of trial.finished) {
    if (unsavedLabels.includes(label)) continue;
    const losses = givenUp(trial, label);
    const [row] = await trial.driver.query('SELECT replay_size FROM matches WHERE id = $1', [id]);
    assert.ok(row || losses.some(({ results }) => results > 0), 'A result was lost without a word.');
    assert.ok(!replayId || row?.replay_size > 0 || losses.length > 0, 'A replay was lost without a word.');
    trial.reached.add(row?.replay_size > 0 ? 'a stored replay' : 'a result without a replay');
  }
}

function stateOf(room) {
  const world = room && unfinishedMatch(room) && innerMatch(room).world;
  return room && { tick: world?.tick, hash: world && saveHash(world), epoch: room.epoch };
}

/** Starts again, with the fault still there, and then opens each room's link without it. */
async function comeBack(trial) {
  const { faulty, groups } = trial;
  await Promise.allSettled(faulty.underWay);
  await start(trial);
  const { fault } = faulty;
  faulty.fault = null;
  const rooms = [];
  for (const { code } of groups)
    rooms.push(await findOrLoadRoom(trial.server.registry, code, 'test').catch(() => {}));
  const states = rooms.map(stateOf);
  for (const [index, room] of rooms.entries()) {
    if (room) join(trial, groups[index]);
    else groups[index] = await openGroup(trial, groups[index].map);
  }
  faulty.fault = fault;
  return states;
}

async function shutDown(trial) {
  const { server, groups, reached } = trial;
  server.stop();
  const before = groups.map((group) => ({ ...group, ...stateOf(roomOf(trial, group)) }));
  const { unsaved } = saveRooms(server.registry);
  await pass(trial, SHUTDOWN_MS);
  const named = unsaved()?.rooms ?? [];
  const { fault } = trial.faulty;
  if (fault?.kind === 'one row' && !trial.wasSlow)
    assert.ok(named.length <= 1, 'One bad row has cost another room.');
  reached.add(named.length === 0 ? 'a whole shutdown' : 'a shutdown that lost something');
  await checkResults(trial, named);
  const after = await comeBack(trial);
  for (const [index, { label, tick, hash, epoch }] of before.entries()) {
    if (named.includes(label) || epoch === undefined) continue;
    const state = after[index];
    assert.ok(state?.epoch >= epoch, 'A room was lost without a word.');
    assert.deepEqual([state.tick, state.hash], [tick, hash], 'A room is not back at its very tick.');
    if (tick > 0) reached.add(groups[index].map ? 'a resumed world' : 'a resumed match');
  }
}

/** A crash can report nothing, so it is the server's health just before that must have told the truth. */
async function crash(trial) {
  const { server, groups } = trial;
  const isHealthy =
    !healthProblemOf(server.registry) && !trial.errors.some(({ message }) => /given up/.test(message));
  const before = groups.map((group) => stateOf(roomOf(trial, group)));
  const maxLoss = seconds(trial.wasSlow ? 2 + (2 * STALLED_AFTER_MS) / 1000 : 2);
  server.stop();
  const after = await comeBack(trial);
  for (const [index, state] of before.entries()) {
    if (!isHealthy || !(state?.tick > maxLoss)) continue;
    assert.ok(after[index]?.tick >= state.tick - maxLoss, 'A server that seemed healthy lost too much.');
    trial.reached.add('a healthy crash');
  }
}

function setFault(trial) {
  const { random, faulty, groups } = trial;
  const kind = pick(random, FAULTS);
  const [ms, commitsFirst] = [pick(random, [300, 1500, 8000]), randomInt(random, 2) === 0];
  faulty.fault = { kind, code: pick(random, groups).code, ms, commitsFirst };
  if (kind === 'slowly') trial.wasSlow = true;
}

/** As if saving had failed for hours. */
function fillQueue(trial) {
  const room = roomOf(trial, pick(trial.random, trial.groups));
  const segment = {
    type: 'segment',
    match: BALLAST,
    from: 0,
    to: 1,
    isPersistent: false,
    bytes: BALLAST_BYTES,
  };
  if (room) enqueue(trial.server.registry.services.writeQueue, room, segment);
}

async function play(trial) {
  for (const { player } of trial.groups)
    if (['lobby', 'results'].includes(player.session.room?.phase)) player.ask({ type: 'start' });
  await pass(trial, 500 + randomInt(trial.random, 9000));
}

function mend({ faulty }) {
  faulty.fault = null;
}

const STEP_KINDS = [
  [10, play],
  [4, setFault],
  [3, mend],
  [1, fillQueue],
  [2, shutDown],
  [1, crash],
].flatMap(([weight, step]) => Array(weight).fill(step));

async function finish(trial) {
  mend(trial);
  await pass(trial, 12_000);
  assert.equal(healthProblemOf(trial.server.registry), undefined, 'Saving has not come back.');
  trial.server.stop();
  const { done, unsaved } = saveRooms(trial.server.registry);
  await done;
  assert.equal(unsaved(), undefined);
  await checkResults(trial, []);
  for (const id of trial.shown) {
    const replay = await storedReplay(trial, id);
    assert.equal(replay?.to, seconds(12), 'A replay that players were offered is missing.');
    assert.deepEqual(Object.keys(verifyReplay(MODES, replay)), ['hashes']);
    trial.reached.add(replay.from === 0 ? 'a whole replay' : 'a replay that starts late');
  }
}

/** Resolves to the names of the cases that it has reached. */
export async function runWithFaults({ store, driver }, seed) {
  const trial = {
    store,
    driver,
    random: createRandom(seed),
    groups: [],
    shown: new Set(),
    reached: new Set(),
  };
  trial.faulty = createFaultyStore(store.rooms, () => trial.server.clock);
  const done = [];
  await start(trial);
  for (const map of [undefined, undefined, 'land']) trial.groups.push(await openGroup(trial, map));
  try {
    while (done.length < STEPS) {
      const step = pick(trial.random, STEP_KINDS);
      done.push(step.name);
      await step(trial);
      if (step === setFault) done[done.length - 1] = trial.faulty.fault.kind;
    }
    await finish(trial);
  } catch (error) {
    throw new Error(`Seed ${seed} failed after: ${done.join(', ')}.`, { cause: error });
  } finally {
    trial.server.stop();
  }
  return [...trial.reached, ...trial.faulty.hit];
}
