// A room with named people in it, who know it only through the protocol. Its server can be restarted.
import { expect, onTestFinished } from 'vitest';
import { hashSecret } from '../../server/store/secrets.ts';
import { endSession, setInput } from '../../shared/engine/net/session.ts';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { createDatabase, memoryDriver } from './database.ts';
import { TINY_MODES, tapFor } from './tiny-modes.ts';

/** A request has had its answer after this long, even if it waited for a world. */
const ANSWER_MS = 300;

export const guestOf = (name) => `the-secret-in-the-browser-of-${name.toLowerCase()}`;

function createPerson(group, name, hello) {
  const person = {
    async connect(token) {
      const { session, notices, ask } = group.server.join(group, { name, fps: 30, ...hello, token });
      Object.assign(person, { session, notices, send: ask });
      await group.until(() => session.room || session.status === 'ended');
    },
    get id() {
      return person.session.member;
    },
    /** Their entry in `members`. */
    get info() {
      return group.room.members.find(({ id }) => id === person.id);
    },
    /** Resolves to the refusal, if there is one. */
    async ask(request) {
      const before = person.notices.length;
      person.send(request);
      await group.pass(ANSWER_MS);
      return person.notices.slice(before).find(({ type }) => type === 'refused')?.message;
    },
    async score(points) {
      for (const input of [tapFor(points), NO_INPUT]) {
        setInput(person.session, input);
        await group.pass(ANSWER_MS);
      }
    },
    async closeTab() {
      endSession(person.session);
      await group.pass(ANSWER_MS);
    },
    leave: () => person.ask({ type: 'leave' }),
    refresh: () => person.connect(person.session.token),
    history: () => group.database.store.matches.history(hashSecret(hello.guest)),
    bestTimes: () => group.database.store.matches.bestTimes(hashSecret(hello.guest)),
  };
  return person;
}

/** The people of `names` arrive in that order, and so the first is the host. */
export async function createGroup(names, request, options = {}) {
  const database = await createDatabase({ driver: memoryDriver(), modes: TINY_MODES, ...options });
  const server = await database.start();
  const servers = [server];
  const present = () => group.people.filter(({ session }) => session.status === 'open');
  const nameOf = (member) => group.room.members.find(({ id }) => id === member)?.name;
  const group = {
    database,
    server,
    code: (await server.open(request)).code,
    people: [],
    /** The latest `room` message that someone who is still connected has had. */
    get room() {
      return present().find(({ session }) => session.room).session.room;
    },
    get host() {
      return present().find(({ id }) => id === group.room.host);
    },
    /** In the order of the alphabet, with every bot as "bot". */
    seated: (team) =>
      group.room.members
        .filter((member) => member.seat >= 0 && (team === undefined || member.team === team))
        .map(({ name, bot }) => (bot ? 'bot' : name))
        .sort(),
    queue: () => group.room.queue.map(nameOf),
    pass: (ms) => group.server.run(ms),
    until: (condition, maxMs) => group.server.until(condition, maxMs),
    /** Opens the link in a new tab of that name's browser. */
    async join(name, hello = {}) {
      const person = createPerson(group, name, { guest: guestOf(name), ...hello });
      await person.connect(hello.token);
      group.people.push(person);
      await group.pass(20);
      return person;
    },
    async start() {
      expect(await group.host.ask({ type: 'start' })).toBeUndefined();
      await group.until(() => group.room.phase === 'play');
    },
    /** Resolves to the result, once it is stored. */
    async finish() {
      await group.until(() => group.room.result?.replay, 400_000);
      await group.pass(20);
      return group.room.result;
    },
    /** Plays a whole match, in which that person scores more than any bot can. With nobody named, nobody scores. */
    async play(winner) {
      await group.start();
      await winner?.score(100);
      return group.finish();
    },
    /** After a `crash` nothing more is saved. Those who were connected come back with their tokens. */
    async restart(how = 'shutdown') {
      const returning = present();
      await (how === 'crash' ? group.server.stop() : group.server.shutDown());
      for (const { session } of returning) endSession(session);
      group.server = await database.start();
      servers.push(group.server);
      for (const person of returning) await person.refresh();
      await group.pass(ANSWER_MS);
    },
  };
  onTestFinished(() => {
    for (const { seen } of servers) expect(seen).toMatchObject({ errors: [], desyncs: 0 });
  });
  for (const name of names) await group.join(name);
  return group;
}

export const rowOf = ({ ranking }, { id }) => ranking.find(({ member }) => member === id);

export const crowdOf = (count) => Array.from({ length: count }, (_, index) => `P${index}`);
