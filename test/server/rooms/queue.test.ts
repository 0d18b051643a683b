import { describe, expect, test } from 'vitest';
import { MAX_PEOPLE } from '../../../shared/engine/net/protocol.ts';
import { createGroup, crowdOf, rowOf } from '../../support/simulated-group.ts';
import { createTinyMode } from '../../support/tiny-modes.ts';

const DUEL = { mode: 'duel' };
const FOUR = ['Ann', 'Bob', 'Cy', 'Di'];

test('thirty people all get in, and have all had a turn after four matches', async () => {
  const names = crowdOf(30);
  const modes = [createTinyMode('dash', { max: 8, ticks: 30 })];
  const group = await createGroup(names, {}, { modes });
  expect([group.seated(), group.queue()]).toEqual([names.slice(0, 8), names.slice(8)]);
  const turns = [];
  for (let match = 0; match < 4; match++) turns.push((await group.play()).ranking.map(({ name }) => name));
  expect(turns.slice(0, 3).map((players) => new Set(players))).toEqual(
    [0, 8, 16].map((first) => new Set(names.slice(first, first + 8))),
  );
  expect(new Set(turns.flat())).toEqual(new Set(names));
});

test('a room holds 64 people, who can all refresh, and takes another once someone has left', async () => {
  const group = await createGroup(crowdOf(MAX_PEOPLE), DUEL);
  expect(group.room.queue).toHaveLength(62);
  const refused = await group.join('Late');
  expect(refused.session.goodbye).toMatchObject({ reason: 'full', retry: false });
  await group.people[40].refresh();
  expect(group.people[40].session.status).toBe('open');
  await group.people[30].leave();
  await group.join('Late');
  expect([group.room.members.length, group.queue().at(-1)]).toEqual([MAX_PEOPLE, 'Late']);
});

describe('a seat that comes free', () => {
  test.each(['leave', 'spectate'])('by %s goes to the first in the queue', async (type) => {
    const group = await createGroup(FOUR, DUEL);
    await group.people[1].ask({ type });
    expect([group.seated(), group.queue()]).toEqual([['Ann', 'Cy'], ['Di']]);
  });

  test('passes over someone who is away, and they keep their place', async () => {
    const group = await createGroup([...FOUR, 'Eve'], DUEL);
    const [, bob, cy] = group.people;
    await cy.closeTab();
    await bob.leave();
    await cy.refresh();
    await group.pass(100);
    expect([group.seated(), group.queue()]).toEqual([
      ['Ann', 'Di'],
      ['Cy', 'Eve'],
    ]);
  });

  test('is not for someone who came to watch, until they ask', async () => {
    const group = await createGroup(['Ann', 'Bob'], DUEL);
    const cy = await group.join('Cy', { spectate: true });
    await group.play();
    expect([group.seated(), group.queue()]).toEqual([['Ann', 'Bob'], []]);
    await group.join('Di');
    await cy.ask({ type: 'sit' });
    await cy.ask({ type: 'sit' });
    expect(group.queue()).toEqual(['Di', 'Cy']);
  });
});

test('asking for a seat neither jumps the queue nor loses a place in it, and watching does', async () => {
  const group = await createGroup(FOUR, DUEL);
  const [, , cy, di] = group.people;
  expect(await di.ask({ type: 'sit', seat: 0 })).toMatch(/not free/);
  await cy.ask({ type: 'sit' });
  expect([group.seated(), group.queue()]).toEqual([
    ['Ann', 'Bob'],
    ['Cy', 'Di'],
  ]);
  await cy.ask({ type: 'spectate' });
  expect(group.queue()).toEqual(['Di']);
  await cy.ask({ type: 'sit' });
  expect(group.queue()).toEqual(['Di', 'Cy']);
});

test('a mode with more seats seats the queue, and one with fewer sends people to its front', async () => {
  const group = await createGroup([...FOUR, 'Eve'], DUEL);
  await group.host.ask({ type: 'configure', mode: 'doubles' });
  expect([group.seated(), group.queue()]).toEqual([FOUR, ['Eve']]);
  await group.host.ask({ type: 'configure', mode: 'duel' });
  expect([group.seated(), group.queue()]).toEqual([
    ['Ann', 'Bob'],
    ['Cy', 'Di', 'Eve'],
  ]);
});

describe('when everyone plays in turn', () => {
  test('five people on two seats have each played twice after five matches, whoever wins', async () => {
    const modes = [createTinyMode('dash', { max: 2, ticks: 30, luck: 5 })];
    const group = await createGroup([...FOUR, 'Eve'], {}, { modes });
    const players = [];
    for (let match = 0; match < 5; match++) players.push(...(await group.play()).ranking);
    expect(group.room.rotation).toBe('turns');
    expect(players.map(({ name }) => name).sort()).toEqual([...FOUR, 'Eve'].flatMap((name) => [name, name]));
  });

  test('whoever has sat longest gives way, and the results screen already shows the next seats', async () => {
    const group = await createGroup(['Ann', 'Bob', 'Cy'], DUEL);
    const [ann, bob, cy] = group.people;
    await group.play();
    const [first, second] = ann.info.seat < 0 ? [ann, bob] : [bob, ann];
    expect([group.room.phase, group.room.queue, cy.info.seat >= 0]).toEqual(['results', [first.id], true]);
    await group.play(second);
    expect(group.room.queue).toEqual([second.id]);
  });

  test('a match that is stopped moves nobody', async () => {
    const group = await createGroup(FOUR, DUEL);
    await group.start();
    await group.host.ask({ type: 'lobby' });
    expect(group.queue()).toEqual(['Cy', 'Di']);
  });
});

describe('when winners stay', () => {
  async function winnersStay(names, request) {
    const group = await createGroup(names, request);
    await group.host.ask({ type: 'configure', rotation: 'winners' });
    return group;
  }

  test('the winner meets each challenger, and the loser goes to the end of the queue', async () => {
    const group = await winnersStay(FOUR, DUEL);
    const [, bob, , di] = group.people;
    const lines = [];
    for (const winner of [bob, bob, di]) {
      await group.play(winner);
      lines.push(`${group.seated()} | ${group.queue()}`);
    }
    expect(lines).toEqual(['Bob,Cy | Di,Ann', 'Bob,Di | Ann,Cy', 'Ann,Di | Cy,Bob']);
  });

  test('nobody stays after a draw', async () => {
    const group = await winnersStay(FOUR, DUEL);
    await group.play();
    expect(group.seated()).toEqual(['Cy', 'Di']);
  });

  test('the winning team stays together, and the queue takes the other side', async () => {
    const group = await winnersStay([...FOUR, 'Eve', 'Flo'], { mode: 'doubles' });
    const bob = group.people[1];
    const { team } = bob.info;
    const winners = group.seated(team);
    await group.play(bob);
    expect([group.seated(team), group.seated(3 - team)]).toEqual([winners, ['Eve', 'Flo']]);
  });
});

describe('sitting one out', () => {
  test('lasts for one match, after which one waits behind the others', async () => {
    const group = await createGroup([...FOUR, 'Eve'], DUEL);
    const [ann] = group.people;
    await ann.ask({ type: 'spectate', once: true });
    expect([ann.info, group.queue()]).toMatchObject([{ seat: -1, sitsOut: true }, ['Di', 'Eve']]);
    expect(rowOf(await group.play(), ann)).toBeUndefined();
    expect([ann.info.sitsOut, group.seated(), group.queue()[0]]).toEqual([false, ['Di', 'Eve'], 'Ann']);
  });

  test("gives the seat back, and a bot's if need be, when nobody waits", async () => {
    const group = await createGroup(['Ann', 'Bob'], DUEL);
    await group.people[1].ask({ type: 'spectate', once: true });
    await group.start();
    expect(group.seated()).toEqual(['Ann', 'bot']);
    await group.finish();
    expect(group.seated()).toEqual(['Ann', 'Bob']);
  });

  test('can be called off', async () => {
    const group = await createGroup(['Ann', 'Bob'], DUEL);
    const bob = group.people[1];
    await bob.ask({ type: 'spectate', once: true });
    await bob.ask({ type: 'sit' });
    expect(bob.info).toMatchObject({ seat: 1, sitsOut: false });
  });
});

test('the queue, the rotation and who sits out survive a restart', async () => {
  const group = await createGroup([...FOUR, 'Eve'], DUEL);
  const [ann, , cy, di] = group.people;
  await ann.ask({ type: 'configure', rotation: 'winners' });
  await cy.ask({ type: 'spectate' });
  await cy.ask({ type: 'sit' });
  await di.ask({ type: 'spectate', once: true });
  await group.restart();
  expect([group.queue(), group.room.rotation, di.info.sitsOut]).toEqual([['Eve', 'Cy'], 'winners', true]);
});
