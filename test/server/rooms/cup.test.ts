import { describe, expect, test } from 'vitest';
import { MAX_CUP_MATCHES } from '../../../shared/engine/net/protocol.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { createGroup } from '../../support/simulated-group.ts';

const TWO = ['Ann', 'Bob'];

async function cupOf(names, cup, mode = 'duel') {
  const group = await createGroup(names, { mode });
  const settings = { modes: [mode], held: true, ...cup };
  expect(await group.host.ask({ type: 'configure', cup: settings })).toBeUndefined();
  return group;
}

const standings = ({ room }) =>
  room.playlist.table.map(({ place, name, bot, points, played }) =>
    [place, bot ? 'bot' : name, `${points} from ${played}`].join(' '),
  );

test('by default it is six matches of every mode, and waits only for its first start', async () => {
  const group = await createGroup(TWO, { mode: 'duel' });
  await group.host.ask({ type: 'configure', cup: {} });
  await group.pass(20_000);
  expect(group.room).toMatchObject({ phase: 'lobby', startsInMs: null });
  expect(group.room.playlist).toEqual({
    modes: ['duel', 'brawl', 'doubles', 'league'],
    matches: 6,
    played: 0,
    held: false,
    next: 'duel',
    table: [],
  });
});

test('it plays the chosen modes in turn, runs on by itself, and ends with a podium that stays', async () => {
  const group = await cupOf(TWO, { modes: ['doubles', 'brawl'], matches: 3, held: false });
  const [ann, bob] = group.people;
  const played = [];
  await group.start();
  for (const winner of [bob, ann, bob]) {
    await group.until(() => group.room.phase === 'play');
    played.push(group.room.mode);
    await winner.score(1);
    await group.finish();
  }
  await group.pass(30_000);
  expect(played).toEqual(['doubles', 'brawl', 'doubles']);
  expect(group.room).toMatchObject({ phase: 'results', startsInMs: null, playlist: { played: 3 } });
  expect(standings(group)).toEqual(['1 Bob 20 from 3', '2 Ann 10 from 3']);
  expect(group.room.playlist.table.map(({ gained }) => gained)).toEqual([10, 0]);
});

test.each([
  ['start', 'countdown'],
  ['lobby', 'lobby'],
])('after the podium, %s begins a new cup with the same settings', async (type, phase) => {
  const settings = { modes: ['brawl', 'duel'], matches: 1, held: true };
  const group = await cupOf(TWO, settings);
  await group.play(group.host);
  await group.host.ask({ type });
  expect(group.room).toMatchObject({ phase, playlist: { ...settings, played: 0, table: [] } });
});

describe('the pause', () => {
  test('lasts 15 s, and a newcomer is told what is left of it', async () => {
    const group = await cupOf(TWO, { held: false });
    await group.start();
    await group.until(() => group.room.phase === 'results');
    expect(group.room.startsInMs).toBeCloseTo(15_000, -2);
    await group.pass(10_000);
    expect((await group.join('Cy')).session.room.startsInMs).toBeCloseTo(5000, -3);
    await group.pass(4500);
    expect(group.room.phase).toBe('results');
    await group.pass(1000);
    expect(group.room).toMatchObject({ phase: 'countdown', startsInMs: null });
  });

  test('can be held and let go by the host, and the score stays', async () => {
    const group = await cupOf(TWO, { held: false });
    const [ann, bob] = group.people;
    await group.play(ann);
    expect(await bob.ask({ type: 'configure', cup: { held: true } })).toMatch(/Only the host/);
    await ann.ask({ type: 'configure', cup: { held: true } });
    await group.pass(30_000);
    expect(group.room).toMatchObject({ phase: 'results', startsInMs: null });
    await ann.ask({ type: 'configure', cup: { held: false } });
    await group.until(() => group.room.phase === 'countdown', 16_000);
    expect(standings(group)).toEqual(['1 Ann 10 from 1', '2 Bob 0 from 1']);
  });

  test('can be cut short, and then starts no second match', async () => {
    const group = await cupOf(TWO, { held: false });
    await group.play();
    await group.start();
    await group.people[1].score(3);
    expect((await group.finish()).ranking[0]).toMatchObject({ name: 'Bob', score: 3 });
  });

  test.each([{ type: 'lobby' }, { type: 'configure', playlist: false }])('ends with %j', async (request) => {
    const group = await cupOf(TWO, { held: false });
    await group.play();
    await group.host.ask(request);
    const { phase } = group.room;
    await group.pass(20_000);
    expect(group.room).toMatchObject({ phase, startsInMs: null });
  });

  test('runs on after a restart', async () => {
    const group = await cupOf(TWO, { held: false });
    await group.play();
    await group.restart();
    await group.until(() => group.room.phase === 'countdown', 16_000);
    expect(group.room.playlist.played).toBe(1);
  });
});

describe('points', () => {
  test('0 to 0 in Ricochet is a draw in the result and in the records, and pays half', async () => {
    const ricochet = MODES.find(({ rules }) => rules.name === 'ricochet');
    const short = { ...ricochet, cup: [{ options: { style: 'versus', seconds: '20' } }] };
    const group = await createGroup(TWO, {}, { modes: [short] });
    await group.host.ask({ type: 'configure', cup: {} });
    const drew = { score: 0, place: 1, outcome: 'drew' };
    expect((await group.play()).ranking).toMatchObject([drew, drew]);
    expect(standings(group)).toEqual(['1 Ann 5 from 1', '1 Bob 5 from 1']);
    for (const person of group.people) expect(await person.history()).toMatchObject([{ row: drew }]);
  });

  test('fewer turns cost nothing', async () => {
    const group = await cupOf([...TWO, 'Cy']);
    const [ann, , cy] = group.people;
    await ann.ask({ type: 'configure', rotation: 'winners' });
    for (const winner of [ann, cy]) await group.play(winner);
    expect(standings(group)).toEqual(['1 Cy 10 from 1', '2 Ann 10 from 2', '3 Bob 0 from 1']);
  });

  test("joining with 9 s left earns neither the bot's score nor any points", async () => {
    const group = await cupOf(['Ann']);
    await group.start();
    await group.pass(11_000);
    const bob = await group.join('Bob');
    const { ranking } = await group.finish();
    expect(ranking.find(({ member }) => member === bob.id)).toMatchObject({ score: 0, left: false });
    expect(ranking.find(({ bot }) => bot)).toMatchObject({ score: 11, left: true });
    expect(standings(group).filter((line) => line.includes('Bob') && !line.endsWith('0 from 0'))).toEqual([]);
  });

  test('joining with more than half left counts', async () => {
    const group = await cupOf(['Ann']);
    await group.start();
    await group.pass(8000);
    await (await group.join('Bob')).score(1);
    await group.finish();
    expect(standings(group)[0]).toBe('1 Bob 10 from 1');
  });

  test('leaving a match that one began counts as played, for nothing, however far ahead one was', async () => {
    const group = await cupOf(TWO);
    const bob = group.people[1];
    await group.start();
    await bob.score(100);
    await bob.leave();
    await group.finish();
    expect(group.room.playlist.table.find(({ member }) => member === bob.id)).toMatchObject({
      name: 'Bob',
      points: 0,
      played: 1,
    });
  });

  test('leaving a match that one joined late does not count', async () => {
    const group = await cupOf(['Ann']);
    await group.start();
    await group.pass(11_000);
    await (await group.join('Bob')).leave();
    await group.finish();
    expect(group.room.playlist.table.find(({ name }) => name === 'Bob').played).toBe(0);
  });

  test('a match that starts while one is away does not count', async () => {
    const group = await cupOf(TWO);
    const [ann, bob] = group.people;
    await group.play(bob);
    await bob.closeTab();
    await group.play(ann);
    expect(standings(group)).toEqual(['1 Bob 10 from 1', '2 Ann 10 from 2']);
  });

  test('when a stand-in comes first, those who stayed are still paid for beating each other', async () => {
    const group = await cupOf([...TWO, 'Cy'], {}, 'brawl');
    const [ann, , cy] = group.people;
    await group.start();
    await ann.score(1);
    await cy.closeTab();
    await group.finish();
    expect(standings(group)).toEqual(['1 Ann 5 from 1', '2 Bob 0 from 1', '2 Cy 0 from 1']);
  });

  test('leaving and coming back counts as one match', async () => {
    const group = await cupOf(TWO);
    await group.start();
    await group.people[1].leave();
    await (await group.join('Bob')).score(100);
    await group.finish();
    expect(standings(group).filter((line) => line.includes('Bob'))).toEqual([
      expect.stringMatching(/from 1$/),
    ]);
  });

  test('a match that is stopped counts for nothing', async () => {
    const group = await cupOf([...TWO, 'Cy'], {}, 'brawl');
    await group.start();
    await group.people[2].leave();
    await group.host.ask({ type: 'lobby' });
    expect(group.room.playlist).toMatchObject({ played: 0, table: [] });
  });

  test('a new name shows in the table', async () => {
    const group = await cupOf(TWO);
    await group.play(group.host);
    await group.host.ask({ type: 'rename', name: 'Annie' });
    expect(standings(group)[0]).toBe('1 Annie 10 from 1');
  });
});

test('changing its modes and length keeps the score, and ending it does not', async () => {
  const group = await cupOf(TWO);
  await group.play(group.host);
  await group.host.ask({ type: 'configure', cup: { modes: ['brawl'], matches: 9 } });
  await group.play(group.host);
  expect(group.room).toMatchObject({ mode: 'brawl', playlist: { matches: 9, played: 2, held: true } });
  expect(standings(group)).toEqual(['1 Ann 20 from 2', '2 Bob 0 from 2']);
  await group.host.ask({ type: 'configure', playlist: false });
  expect(group.room.playlist).toBeNull();
  await group.host.ask({ type: 'configure', cup: {} });
  expect(group.room.playlist).toMatchObject({ played: 0, table: [] });
});

test('a match that ends while it is being started again counts, and the cup moves on', async () => {
  const group = await cupOf(TWO, { modes: ['duel', 'doubles'] });
  await group.start();
  await group.pass(19_000);
  group.server.workerDelayMs = 2000;
  await group.host.ask({ type: 'start' });
  await group.pass(3000);
  expect(group.room).toMatchObject({ phase: 'results', playlist: { played: 1, next: 'doubles' } });
});

test('the score waits while the room sleeps', async () => {
  const group = await cupOf(TWO, { held: false });
  await group.play(group.people[1]);
  for (const person of group.people) await person.closeTab();
  await group.pass(120_000);
  await group.join('Bob');
  expect([group.room.phase, ...standings(group)]).toEqual(['lobby', '1 Bob 10 from 1', '2 Ann 0 from 1']);
});

test.each([
  [{ modes: ['duel', 'chess'] }, /chess/],
  [{ modes: [] }, /mode/],
  [{ matches: MAX_CUP_MATCHES + 1 }, /matches/],
  [{ matches: -1 }, /matches/],
])('the settings %j are turned down with the cause, and start no cup', async (cup, cause) => {
  const group = await createGroup(TWO, { mode: 'duel' });
  const [ann] = group.people;
  expect((await ann.ask({ type: 'configure', cup })) ?? ann.session.goodbye?.message).toMatch(cause);
  expect(group.room.playlist).toBeNull();
});
