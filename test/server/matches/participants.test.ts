// What results, records and replays say when seats change hands.
import { describe, expect, test } from 'vitest';
import { verifyReplay } from '../../../server/matches/replay-files.ts';
import { MOON, SUN } from '../../../shared/engine/mode/teams.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { createGroup, rowOf } from '../../support/simulated-group.ts';
import { TINY_MODES } from '../../support/tiny-modes.ts';

const DUEL = { mode: 'duel' };
const TWO = ['Ann', 'Bob'];

const rows = ({ ranking }) =>
  ranking.map(({ name, bot, score, outcome, left }) =>
    bot ? `bot ${left ? 'left' : outcome}` : `${name} ${score} ${left ? 'left' : outcome}`,
  );

async function verifiedReplay({ database }, id, modes = TINY_MODES) {
  const replay = await database.replay(id);
  expect([replay.from, verifyReplay(modes, replay)]).toEqual([0, { hashes: expect.any(Number) }]);
  return replay;
}

/** Bob has 5 points, two seconds into a match. */
async function bobLeads(names = TWO, request = DUEL) {
  const group = await createGroup(names, request);
  const [ann, bob] = group.people;
  await group.start();
  await bob.score(5);
  await group.pass(1400);
  return { group, ann, bob };
}

describe('leaving in mid-match with 5 points', () => {
  test('leaves a row that says so, and the successor starts at 0', async () => {
    const { group, bob } = await bobLeads([...TWO, 'Cy']);
    const cy = group.people[2];
    await bob.leave();
    expect(cy.session.replica.reader.world.tables.seat[cy.info.seat].score).toBe(0);
    await cy.score(1);
    const result = await group.finish();
    expect(rows(result)).toEqual(['Cy 1 won', 'Ann 0 lost', 'Bob 5 left']);
    expect(rowOf(result, bob)).toMatchObject({ outcome: 'lost', place: 3, played: 0.1 });
  });

  test("keeps the points in that row and in the team's total", async () => {
    const { group, bob } = await bobLeads([...TWO, 'Cy', 'Di', 'Eve'], { mode: 'doubles' });
    const { team } = bob.info;
    await bob.leave();
    const result = await group.finish();
    expect(result.teams[team - 1]).toEqual({ team, score: 5, bonus: 0, outcome: 'won' });
    expect(result.ranking.filter(({ score }) => score > 0)).toMatchObject([
      { name: 'Bob', team, left: true },
    ]);
    expect(rowOf(result, group.people[4])).toMatchObject({ team, score: 0, outcome: 'won' });
  });

  test("is in the leaver's records at once, and gains its replay at the end", async () => {
    const { group, bob } = await bobLeads();
    await bob.leave();
    await group.pass(300);
    const row = { name: 'Bob', score: 5, left: true, outcome: 'lost' };
    expect(await bob.history()).toMatchObject([{ row, replay: null }]);
    expect(await group.people[0].history()).toEqual([]);
    const { replay } = await group.finish();
    expect(await bob.history()).toMatchObject([{ row, replay }]);
  });

  test('and coming back gives two rows, and one entry in the records', async () => {
    const { group, bob } = await bobLeads();
    await bob.leave();
    await (await group.join('Bob')).score(2);
    expect(rows(await group.finish()).filter((row) => row.startsWith('Bob'))).toEqual([
      'Bob 2 won',
      'Bob 5 left',
    ]);
    expect(await bob.history()).toMatchObject([{ row: { score: 2, left: false } }]);
  });

  test.each([
    ['the host stops the match', ({ ann }) => ann.ask({ type: 'lobby' })],
    ['the host starts it again', ({ ann }) => ann.ask({ type: 'start' })],
    ['the last person leaves', ({ ann }) => ann.leave()],
    ['the last tab is closed', ({ ann }) => ann.closeTab()],
  ])('has its row and its replay even if %s', async (_title, stop) => {
    const match = await bobLeads();
    const { group, bob } = match;
    await bob.leave();
    await stop(match);
    await group.pass(65_000);
    const [entry, ...others] = await bob.history();
    expect([entry.row, others]).toMatchObject([{ score: 5, left: true }, []]);
    await verifiedReplay(group, entry.replay);
  });

  test('shows in the replay: their name until they left, and then the next', async () => {
    const { group, bob } = await bobLeads([...TWO, 'Cy']);
    await bob.leave();
    const { players, result } = await verifiedReplay(group, (await group.finish()).replay);
    const [first, second, ...others] = players.filter(({ seat }) => seat === 1);
    expect([first, second, others]).toMatchObject([{ name: 'Bob', from: 0 }, { name: 'Cy' }, []]);
    expect([first.to, second.from, second.to]).toEqual([expect.closeTo(120, -1.3), first.to + 1, undefined]);
    expect(result.ranking).toEqual(group.room.result.ranking);
  });
});

test('a match that the host stops with nobody gone is in no records', async () => {
  const { group, ann, bob } = await bobLeads();
  await ann.ask({ type: 'lobby' });
  await group.pass(1000);
  expect([await ann.history(), await bob.history()]).toEqual([[], []]);
});

test('a match stops when its last person has left, and is stored as unfinished', async () => {
  const group = await createGroup(['Ann'], DUEL);
  await group.start();
  await group.pass(1000);
  await group.people[0].leave();
  await group.pass(500);
  const [{ result, row, replay }] = await group.people[0].history();
  expect([result.title, row.left]).toEqual(['Unfinished', true]);
  await verifiedReplay(group, replay);
  expect((await group.join('Bob')).session.room.result.title).toBe('Unfinished');
});

describe('closing the page', () => {
  test("gives a row that says so, and no win by the stand-in's play", async () => {
    const { group, bob } = await bobLeads();
    await bob.closeTab();
    const result = await group.finish();
    expect(rowOf(result, bob)).toMatchObject({ left: true, outcome: 'lost' });
    expect(await bob.history()).toMatchObject([{ row: rowOf(result, bob), replay: result.replay }]);
  });

  test('costs nothing if one is back before the end', async () => {
    const { group, bob } = await bobLeads();
    await bob.closeTab();
    await group.pass(8000);
    await group.join('Bob');
    expect((await group.finish()).ranking).toMatchObject([{ name: 'Bob', outcome: 'won', played: 1 }, {}]);
  });

  test('costs nothing in the last 5 s', async () => {
    const { group, bob } = await bobLeads();
    await group.pass(14_000);
    await bob.closeTab();
    expect(rowOf(await group.finish(), bob)).toMatchObject({ left: false, outcome: 'won' });
  });
});

test("someone who joins on the results screen, in a leaver's seat, has no row and no record", async () => {
  const { group, bob } = await bobLeads();
  const before = await group.finish();
  await bob.leave();
  const cy = await group.join('Cy');
  expect([cy.info.seat, cy.session.room.result]).toEqual([rowOf(before, bob).seat, before]);
  expect([rowOf(before, cy), await cy.history()]).toEqual([undefined, []]);
});

test('someone who leaves in the countdown has no row', async () => {
  const group = await createGroup([...TWO, 'Cy'], DUEL);
  await group.host.ask({ type: 'start' });
  await group.people[1].leave();
  expect((await group.finish()).ranking.filter(({ played }) => played > 0)).toMatchObject([
    { name: 'Ann', played: 1 },
    { name: 'Cy', played: 1 },
  ]);
});

test("the records have each match's score, with its unit, and its length", async () => {
  const { group, ann, bob } = await bobLeads();
  await group.finish();
  const figures = [
    { value: 5, unit: 'points' },
    { value: 1, unit: 'tap' },
  ];
  expect(await bob.history()).toMatchObject([{ ticks: 1200, row: { outcome: 'won', place: 1, figures } }]);
  expect(await ann.history()).toMatchObject([{ row: { name: 'Ann', outcome: 'lost', score: 0 } }]);
});

test.each(['shutdown', 'crash'])('rows, counts and teams survive a %s in mid-match', async (how) => {
  const group = await createGroup([...TWO, 'Cy', 'Di', 'Eve'], { mode: 'doubles' });
  const [ann, bob, cy, di, eve] = group.people;
  await bob.ask({ type: 'team', team: SUN });
  await cy.ask({ type: 'team', team: MOON });
  await group.start();
  await bob.score(5);
  await bob.leave();
  await eve.score(2);
  await di.score(3);
  await ann.ask({ type: 'team', team: MOON });
  await group.pass(2000);
  await group.restart(how);
  await group.until(() => group.room.phase === 'play');
  await eve.score(1);
  const result = await group.finish();
  expect(rows(result)).toEqual(['Eve 3 won', 'Ann 0 won', 'Di 3 lost', 'Cy 0 lost', 'Bob 5 left']);
  expect(result.teams).toMatchObject([
    { score: 8, bonus: 0 },
    { score: 3, bonus: 0 },
  ]);
  expect([rowOf(result, eve).figures[1].value, ann.info.team]).toEqual([2, MOON]);
  expect((await verifiedReplay(group, result.replay)).players).toHaveLength(5);
  expect(await bob.history()).toMatchObject([{ replay: result.replay }]);
});

test.each([0, 150, 300, 450, 600])(
  'a crash %i ms after a seat changed hands neither loses nor doubles a point',
  async (delayMs) => {
    const { group, bob } = await bobLeads([...TWO, 'Cy', 'Di', 'Eve'], { mode: 'doubles' });
    await bob.leave();
    await group.pass(delayMs);
    await group.restart('crash');
    const result = await group.finish();
    expect(result.teams.map(({ bonus }) => bonus)).toEqual([0, 0]);
    expect(result.ranking.filter(({ score }) => score > 0)).toMatchObject([{ name: 'Bob', score: 5 }]);
    await verifiedReplay(group, result.replay);
  },
);

test.each(MODES.filter(({ cup, bots }) => cup && bots))(
  'in $title the replay verifies after a seat has changed hands twice',
  { tags: 'slow' },
  async (mode) => {
    const { options, map } = mode.cup[0];
    const request = { mode: mode.rules.name, options, map, bots: 8 };
    const group = await createGroup(['Ann'], request, { modes: MODES });
    const [ann] = group.people;
    await group.start();
    await group.pass(5000);
    const bob = await group.join('Bob');
    await group.pass(200);
    expect(group.room.phase).toBe('play');
    await group.pass(2000);
    await bob.leave();
    await group.pass(2000);
    await ann.ask({ type: 'lobby' });
    await group.pass(500);
    const { players } = await verifiedReplay(group, (await bob.history())[0].replay, MODES);
    expect(players.filter(({ name }) => name === 'Bob')).toMatchObject([{ to: expect.any(Number) }]);
  },
);
