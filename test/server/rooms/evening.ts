// One evening of random doings in a room, decided by a seed. Every `room` message and every result is checked.
import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { admit, receive, release } from '../../../server/rooms/admission.ts';
import { recoverRooms } from '../../../server/rooms/recovery.ts';
import { saveRooms } from '../../../server/rooms/registry.ts';
import { flush } from '../../../server/store/write-queue.ts';
import { createRandom, pick, randomInt } from '../../../shared/engine/math/random.ts';
import { findMode } from '../../../shared/engine/mode/mode.ts';
import { pack, unpack } from '../../../shared/engine/net/codec/msgpack.ts';
import { isCupOver, PROTOCOL_VERSION } from '../../../shared/engine/net/protocol.ts';
import { all, find, SEAT } from '../../../shared/engine/world/entities.ts';
import { guestOf } from '../../support/simulated-group.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';
import { createTinyMode, STAY } from '../../support/tiny-modes.ts';
import * as checks from './evening-checks.ts';

const STEPS = 40;
const CUP = { matches: 2 };
const NAMES = ['Ann', 'Bob', 'Cy', 'Di', 'Eve', 'Flo', 'Gus'];
const MODES = [
  createTinyMode('doubles', { max: 4, hasTeams: true, ticks: 60, luck: 20 }),
  createTinyMode('triple', { max: 3, ticks: 60, luck: 20 }),
];
const MODE_NAMES = MODES.map(({ rules }) => rules.name);

const isArray = (bytes) => bytes[0] >> 4 === 9;
const isFinish = ({ type }) => type === 'finish';
const online = ({ people }) => people.filter(({ connection }) => connection && !connection.isClosed);
const roomOf = ({ server, code }) => server.registry.rooms.get(code);
/** A write that is on its way to the store is in both lists. */
function finishes({ stored, server }) {
  const waiting = [...server.registry.services.writeQueue.backlogs.values()].flatMap(({ writes }) => writes);
  return [...new Set([...stored, ...waiting.map(({ write }) => write).filter(isFinish)])];
}

function send({ server }, person, message) {
  if (person) receive(server.registry, person.connection, pack(message));
}

function checkRoom(evening, room) {
  const { before, reached, people } = evening;
  checks.checkSeats(room);
  checks.checkHost(room);
  checks.checkQueue(room, before);
  checks.checkTeams(room, findMode(MODES, room.playlist?.next ?? room.mode).teamScores !== undefined);
  if (checks.checkRotation(room, before)) reached.add(`a rotation by ${room.rotation}`);
  for (const { name, isBanned } of people) {
    const count = room.members.filter((member) => member.name.startsWith(name)).length;
    assert.ok(count <= (isBanned ? 0 : 1), `${name} is in the room ${count} times.`);
  }
  if (room.playlist) {
    const results = finishes(evening).map(({ summary }) => summary.result);
    const whole = results.filter(({ title }) => title !== 'Unfinished');
    checks.checkCup(
      room.playlist,
      whole,
      people.map(({ id }) => id),
    );
    if (isCupOver(room.playlist)) reached.add('a finished cup');
  }
  if (room.queue.length > 1) reached.add('a queue');
  evening.before = room;
}

function hear(evening, person, bytes) {
  // Everyone is sent the same bytes of a `room` message, so they are checked once.
  if (isArray(bytes) || bytes === evening.lastBytes) return;
  const message = unpack(bytes);
  if (message.type === 'ping') send(evening, person, { type: 'pong', id: message.id });
  if (message.type === 'bye') evening.reached.add(`the goodbye ${message.reason}`);
  if (message.type === 'welcome') {
    assert.equal(
      message.member,
      person.id ?? message.member,
      `${person.name} has come back as someone else.`,
    );
    if (person.id !== undefined) evening.reached.add('a return');
    Object.assign(person, { id: message.member, token: message.token });
  }
  if (message.type !== 'room') return;
  evening.lastBytes = bytes;
  checkRoom(evening, message);
}

function connect(evening, person, hello = {}) {
  // The server would take a failed check for a fault of its own, so it is kept until the end of the step.
  const onBytes = (bytes) => {
    try {
      hear(evening, person, bytes);
    } catch (error) {
      evening.failures.push(error);
    }
  };
  const { name } = person;
  if (online(evening).length === 0) evening.before = null;
  const socket = { send: onBytes, close() {}, bufferedBytes: () => 0 };
  person.connection = admit(evening.server.registry, socket, name);
  const own = { code: evening.code, name, guest: guestOf(name) };
  send(evening, person, { type: 'hello', protocol: PROTOCOL_VERSION, ...own, ...hello });
}

function closeTab({ server }, person) {
  if (person) release(server.registry, person.connection);
}

/** The mode is asked for its outcome after every tick, which is when the seats are noted. The bots' forecast is not. */
const watched = (evening, mode) => ({
  ...mode,
  outcome(world) {
    const { members, state } = roomOf(evening);
    if (world === state.match?.forecast.world) return mode.outcome(world);
    const ticks = evening.matches.get(world.setup.seed) ?? [];
    evening.matches.set(world.setup.seed, ticks);
    ticks[world.tick - 1] = all(world, SEAT).map(({ id: seat, team, score }) => {
      const member = members.find((each) => each.seat === seat)?.id;
      return { seat, team, score, member, since: find(world, STAY, seat).since };
    });
    return mode.outcome(world);
  },
});

async function startServer(evening) {
  const { store, random, stored } = evening;
  const apply = (writes) => {
    stored.push(...writes.filter(isFinish));
    return store.rooms.apply(writes);
  };
  const modes = MODES.map((mode) => watched(evening, mode));
  const seed = randomInt(random, 2 ** 32);
  evening.server = createSimulatedServer({ seed, modes, store: { ...store.rooms, apply } });
  await recoverRooms(evening.server.registry);
  evening.server.workerDelayMs = randomInt(random, 200);
}

/** A crash comes straight after a write, so it loses a part of the match but nothing that people were told. */
async function restart(evening, isCrash) {
  const { server, reached } = evening;
  const returning = online(evening);
  if (roomOf(evening)?.state.phase === 'play') reached.add(`a ${isCrash ? 'crash' : 'restart'} in mid-match`);
  await flush(server.registry.services.writeQueue);
  server.stop();
  server.workerDelayMs = 0;
  if (!isCrash) await saveRooms(server.registry).done;
  assert.deepEqual(server.seen.errors, []);
  await startServer(evening);
  for (const person of returning) connect(evening, person, { token: person.token });
}

/** The clock jumps, and the server makes up for only a few of the ticks. */
function skip(evening, ms) {
  evening.server.skip(ms);
  for (const person of online(evening)) send(evening, person, { type: 'pong', id: -1 });
}

async function sleep(evening) {
  for (const person of online(evening)) closeTab(evening, person);
  await evening.server.run(50);
  skip(evening, 61_000);
  await evening.server.run(50);
  assert.equal(roomOf(evening), undefined, 'The empty room is still awake.');
  evening.reached.add('sleep');
}

/** Each is a weight, a name and what happens. */
function stepsOf(evening) {
  const { random, people } = evening;
  const any = (list) => list[randomInt(random, Math.max(1, list.length))];
  const oneIn = (count) => randomInt(random, count) === 0;
  const hostOf = () => online(evening).find(({ id }) => id === evening.before?.host);
  const anyId = () => any(evening.before?.members ?? [])?.id ?? 0;
  const anyone = (request) => () => send(evening, any(online(evening)), request());
  const host = (request) => () => send(evening, hostOf(), request());
  const configure = (settings) => host(() => ({ type: 'configure', ...settings() }));
  const team = () => pick(random, [1, 2]);
  function arrive() {
    const person = any(people.filter((each) => !online(evening).includes(each)));
    if (person) connect(evening, person, { spectate: oneIn(8), token: oneIn(2) ? person.token : undefined });
  }
  async function kick(ban) {
    const person = any(people.filter((each) => each.id !== undefined && each !== hostOf()));
    if (!person || !hostOf()) return;
    send(evening, hostOf(), { type: 'kick', member: person.id, ban });
    person.id = undefined;
    await evening.server.until(() => roomOf(evening).pendingHostRequests === 0);
    person.isBanned = ban;
  }
  async function play() {
    const phase = () => roomOf(evening)?.state.phase;
    if (phase() === 'lobby' || phase() === 'results' || oneIn(8)) send(evening, hostOf(), { type: 'start' });
    await setImmediate();
    await evening.server.run(250);
    if (phase() === 'countdown' && hostOf()) await evening.server.until(() => phase() !== 'countdown');
    await evening.server.run(randomInt(random, 900));
  }
  return [
    [14, 'arrive', arrive],
    [20, 'play', play],
    [5, 'leave', anyone(() => ({ type: 'leave' }))],
    [5, 'close a tab', () => closeTab(evening, any(online(evening)))],
    [4, 'sit', anyone(() => ({ type: 'sit', seat: oneIn(2) ? randomInt(random, 4) : undefined }))],
    [3, 'spectate', anyone(() => ({ type: 'spectate', once: oneIn(2) }))],
    [4, 'choose a team', anyone(() => ({ type: 'team', team: team() }))],
    [1, 'move someone', host(() => ({ type: 'team', team: team(), member: anyId() }))],
    [2, 'command', host(() => ({ type: pick(random, ['start', 'lobby', 'shuffle']) }))],
    [1, 'add a bot', host(() => ({ type: 'addBot', strength: 1 }))],
    [1, 'kick', () => kick(false)],
    [1, 'ban', () => kick(true)],
    [1, 'hand on', host(() => ({ type: 'host', member: anyId() }))],
    [1, 'choose a mode', configure(() => ({ mode: pick(random, MODE_NAMES) }))],
    [2, 'settings', configure(() => ({ rotation: pick(random, ['turns', 'winners']), locked: oneIn(3) }))],
    [3, 'cup', configure(() => (oneIn(6) ? { playlist: false } : { cup: { ...CUP, held: oneIn(3) } }))],
    [4, 'wait', () => skip(evening, pick(random, [6000, 16_000, 61_000]))],
    [3, 'restart', () => restart(evening, oneIn(2))],
    [1, 'sleep', () => sleep(evening)],
  ].flatMap(([weight, ...step]) => Array(weight).fill(step));
}

async function finishStep(evening) {
  const { server, matches, reached, failures } = evening;
  // The fake clock does not wait for promises, which on a real one settle before the next tick.
  await setImmediate();
  await server.run(20 + randomInt(evening.random, 80));
  for (const { setup, summary } of finishes(evening).slice(evening.checked)) {
    checks.checkRows(summary.result, (matches.get(setup.seed) ?? []).slice(0, summary.ticks));
    if (summary.result.ranking.some(({ bot, left }) => left && !bot)) reached.add('a leaver');
    evening.checked++;
  }
  if (failures.length > 0) throw failures[0];
  assert.deepEqual(server.seen.errors, []);
}

/** Resolves to the names of the cases that the evening has reached. */
export async function runEvening(store, seed) {
  const random = createRandom(seed);
  const people = NAMES.map((name) => ({ name }));
  const notes = { stored: [], checked: 0, matches: new Map(), failures: [], reached: new Set() };
  const evening = { store, random, people, ...notes };
  const [steps, done] = [stepsOf(evening), []];
  await startServer(evening);
  evening.code = (await evening.server.open({ mode: pick(random, MODE_NAMES) })).code;
  for (const person of people.slice(0, 1 + randomInt(random, people.length))) connect(evening, person);
  const settings = { rotation: pick(random, ['turns', 'winners']), ...pick(random, [{}, { cup: CUP }]) };
  send(evening, people[0], { type: 'configure', ...settings });
  try {
    await finishStep(evening);
    while (done.length < STEPS) {
      const [name, take] = pick(random, steps);
      done.push(name);
      await take();
      await finishStep(evening);
    }
  } catch (error) {
    throw new Error(`The evening of seed ${seed} failed after: ${done.join(', ')}.`, { cause: error });
  } finally {
    evening.server.stop();
  }
  return evening.reached;
}
