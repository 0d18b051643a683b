import { describe, expect, test } from 'vitest';
import { MOON, SUN } from '../../../shared/engine/mode/teams.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { createGroup, rowOf } from '../../support/simulated-group.ts';

const LEAGUE = { mode: 'league' };
const FOUR = ['Ann', 'Bob', 'Cy', 'Di'];

const sides = (group) => [group.seated(SUN), group.seated(MOON)];
const sizes = (group) => sides(group).map(({ length }) => length);
/** The team of each seat in the world that this person is sent. */
const worldTeams = ({ session }) => session.replica.reader.world.tables.seat.map(({ team }) => team);

async function choose(team, ...people) {
  for (const person of people) expect(await person.ask({ type: 'team', team })).toBeUndefined();
}

test('the lobby shows even teams, and none for a spectator or in a mode without them', async () => {
  const group = await createGroup(FOUR, LEAGUE);
  const watcher = await group.join('Eve', { spectate: true });
  expect([sizes(group), watcher.info.team]).toEqual([[2, 2], 0]);
  await group.host.ask({ type: 'configure', mode: 'brawl' });
  expect(group.room.members.map(({ team }) => team)).toEqual([0, 0, 0, 0, 0]);
  await group.host.ask({ type: 'configure', mode: 'doubles' });
  expect(sizes(group)).toEqual([2, 2]);
});

test.each(MODES.filter((mode) => mode.teamScores))(
  'in $title two friends choose one team, and two bots take the other',
  async ({ rules }) => {
    const group = await createGroup(['Ann', 'Bob'], { mode: rules.name }, { modes: MODES });
    await choose(MOON, ...group.people);
    await group.start();
    expect(sides(group)).toEqual([
      ['bot', 'bot'],
      ['Ann', 'Bob'],
    ]);
    expect(worldTeams(group.host)).toEqual([MOON, MOON, SUN, SUN]);
  },
);

test('a choice holds from match to match, and one made in mid-match is for the next', async () => {
  const group = await createGroup(FOUR, LEAGUE);
  const [ann, bob, cy, di] = group.people;
  await choose(SUN, ann, bob);
  await choose(MOON, cy, di);
  await group.start();
  await choose(MOON, bob);
  await choose(SUN, cy);
  const teamsIn = (result) => group.people.map((person) => rowOf(result, person).team);
  expect([bob.info.team, worldTeams(ann)]).toEqual([MOON, [SUN, SUN, MOON, MOON]]);
  expect(teamsIn(await group.finish())).toEqual([SUN, SUN, MOON, MOON]);
  expect(teamsIn(await group.play())).toEqual([SUN, MOON, SUN, MOON]);
});

describe('the host', () => {
  test('moves people and bots, which nobody else may', async () => {
    const group = await createGroup(['Ann', 'Bob'], { ...LEAGUE, bots: 1 });
    const [ann, bob] = group.people;
    const bot = group.room.members.find((member) => member.bot);
    await ann.ask({ type: 'team', team: SUN, member: ann.id });
    await ann.ask({ type: 'team', team: SUN, member: bob.id });
    await ann.ask({ type: 'team', team: MOON, member: bot.id });
    expect(await bob.ask({ type: 'team', team: MOON, member: ann.id })).toMatch(/Only the host/);
    expect(await bob.ask({ type: 'shuffle' })).toMatch(/Only the host/);
    expect(sides(group)).toEqual([['Ann', 'Bob'], ['bot']]);
  });

  test('shuffles people into even teams, and in time into every pairing', async () => {
    const group = await createGroup(FOUR, LEAGUE);
    const [ann] = group.people;
    await choose(SUN, ...group.people);
    const pairs = new Set();
    for (let round = 0; round < 20; round++) {
      await ann.ask({ type: 'shuffle' });
      expect(sizes(group)).toEqual([2, 2]);
      pairs.add(group.seated(ann.info.team).join());
    }
    expect([...pairs].sort()).toEqual(['Ann,Bob', 'Ann,Cy', 'Ann,Di']);
  });
});

test('a request that cannot be granted is refused with its cause, and changes nothing', async () => {
  const group = await createGroup(FOUR, { mode: 'doubles' });
  const [ann] = group.people;
  await choose(SUN, ...group.people.slice(0, 3));
  const last = group.people[3];
  expect(await last.ask({ type: 'team', team: SUN })).toMatch(/team|side/);
  expect(await last.ask({ type: 'team', team: 3 })).toMatch(/no team 3/);
  expect(await ann.ask({ type: 'team', team: SUN, member: 999 })).toMatch(/room/);
  expect(sides(group)).toEqual([['Ann', 'Bob', 'Cy'], ['Di']]);
  await ann.ask({ type: 'configure', mode: 'brawl' });
  expect(await ann.ask({ type: 'team', team: SUN })).toMatch(/no teams/);
  expect(await ann.ask({ type: 'shuffle' })).toMatch(/no teams/);
});

describe('three people and a filling bot', () => {
  async function playing() {
    const group = await createGroup(['Ann', 'Bob', 'Cy'], LEAGUE);
    await group.start();
    expect([sizes(group), group.seated()]).toEqual([
      [2, 2],
      ['Ann', 'Bob', 'Cy', 'bot'],
    ]);
    return group;
  }

  test.each([1, 2])('are still 2 against 2 when person %i leaves and another joins', async (index) => {
    const group = await playing();
    await group.people[index].leave();
    expect([sizes(group), worldTeams(group.host).sort()]).toEqual([
      [2, 2],
      [SUN, SUN, MOON, MOON],
    ]);
    await group.join('Di');
    await group.pass(300);
    expect([sizes(group), worldTeams(group.host).sort()]).toEqual([
      [2, 2],
      [SUN, SUN, MOON, MOON],
    ]);
    expect(group.seated().filter((name) => name === 'bot')).toHaveLength(1);
  });

  test('become four people when a friend comes between matches', async () => {
    const group = await playing();
    await group.finish();
    await group.join('Di');
    await group.start();
    expect([sizes(group), group.seated()]).toEqual([[2, 2], FOUR]);
  });
});

test('filling bots do not pile up as people change sides', async () => {
  const group = await createGroup(['Ann', 'Bob'], LEAGUE);
  await choose(SUN, ...group.people);
  await group.play();
  await choose(MOON, group.people[1]);
  await group.start();
  expect(sides(group)).toEqual([['Ann'], ['Bob']]);
});
