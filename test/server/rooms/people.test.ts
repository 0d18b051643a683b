// Going away and coming back, the host's role, keeping order, and the chat.
import { describe, expect, test } from 'vitest';
import { createGroup, guestOf } from '../../support/simulated-group.ts';

const BRAWL = { mode: 'brawl' };
const THREE = ['Ann', 'Bob', 'Cy'];

const names = (group) => group.room.members.map(({ name }) => name);
const farewell = ({ session }) => session.goodbye?.reason;

describe('a name and its cup points wait', () => {
  test.each([
    ['for a tab that was away for 66 s', 'closeTab', 66_000, (_group, bob) => bob.refresh().then(() => bob)],
    ['for a new tab', 'closeTab', 0, (group) => group.join('Bob')],
    ['for a new tab after 66 s', 'closeTab', 66_000, (group) => group.join('Bob')],
    ['for someone who left', 'leave', 0, (group) => group.join('Bob')],
    ['over a restart', 'closeTab', 66_000, (group) => group.restart().then(() => group.join('Bob'))],
  ])('%s', async (_title, going, awayMs, comeBack) => {
    const group = await createGroup(['Ann', 'Bob'], BRAWL);
    const bob = group.people[1];
    await group.host.ask({ type: 'configure', cup: { held: true } });
    await group.play(bob);
    await bob[going]();
    await group.pass(awayMs);
    expect(names(group).includes('Bob')).toBe(going === 'closeTab' && awayMs === 0);
    const back = await comeBack(group, bob);
    await group.pass(200);
    expect([back.id, names(group), group.seated()]).toEqual([bob.id, ['Ann', 'Bob'], ['Ann', 'Bob']]);
    expect(group.room.playlist.table[0]).toMatchObject({ member: bob.id, name: 'Bob', points: 10 });
  });
});

test('a second tab is another player while the first is open', async () => {
  const group = await createGroup(['Ann'], BRAWL);
  await group.join('Ann');
  expect([group.seated(), group.people[0].session.status]).toEqual([['Ann', 'Ann 2'], 'open']);
});

test("a stranger of the same name is not given an absent person's place", async () => {
  const group = await createGroup(['Ann', 'Bob'], BRAWL);
  const bob = group.people[1];
  await bob.leave();
  const stranger = await group.join('Bob', { guest: guestOf('Other') });
  const back = await group.join('Bob');
  expect([stranger.id === bob.id, back.id, new Set(names(group)).size]).toEqual([false, bob.id, 3]);
});

describe("the host's role", () => {
  test('comes back to the host after an absence', async () => {
    const group = await createGroup(THREE, BRAWL);
    const [ann, bob] = group.people;
    await ann.closeTab();
    await group.pass(66_000);
    expect(group.room.host).toBe(bob.id);
    await group.join('Ann');
    expect(group.room.host).toBe(ann.id);
  });

  test('can be handed on, for good', async () => {
    const group = await createGroup(THREE, BRAWL);
    const [ann, , cy] = group.people;
    await ann.ask({ type: 'host', member: cy.id });
    await ann.refresh();
    await group.restart();
    expect(group.room.host).toBe(cy.id);
    expect(await ann.ask({ type: 'host', member: ann.id })).toMatch(/Only the host/);
    expect(await cy.ask({ type: 'start' })).toBeUndefined();
  });

  test('is not for a bot, or for someone who has gone', async () => {
    const group = await createGroup(THREE, { ...BRAWL, bots: 1 });
    const [ann, bob] = group.people;
    await bob.leave();
    for (const member of [group.room.members.find(({ bot }) => bot).id, bob.id, 999])
      expect(await ann.ask({ type: 'host', member })).toEqual(expect.any(String));
    expect(group.room.host).toBe(ann.id);
  });
});

describe('a ban', () => {
  test('keeps a guest out under any name or token, also after a restart and after the room has slept', async () => {
    const group = await createGroup(THREE, BRAWL);
    const [ann, bob, cy] = group.people;
    const tries = async () => [
      farewell(await group.join('Angel', { guest: guestOf('Bob') })),
      farewell(await group.join('Bob', { token: bob.session.token })),
    ];
    await ann.ask({ type: 'kick', member: bob.id, ban: true });
    expect([bob.session.status, names(group)]).toEqual(['ended', ['Ann', 'Cy']]);
    expect(await tries()).toEqual(['banned', 'banned']);
    await group.restart();
    expect(await tries()).toEqual(['banned', 'banned']);
    for (const person of [ann, cy]) await person.closeTab();
    await group.pass(70_000);
    expect(await tries()).toEqual(['banned', 'banned']);
    expect((await group.join('Di')).session.status).toBe('open');
  });

  test.each(['closeTab', 'leave'])('reaches someone who has just gone, by %s', async (going) => {
    const group = await createGroup(THREE, BRAWL);
    const [ann, bob] = group.people;
    await bob[going]();
    await ann.ask({ type: 'kick', member: bob.id, ban: true });
    expect([farewell(await group.join('Bob')), names(group)]).toEqual(['banned', ['Ann', 'Cy']]);
  });

  test("removes the guest's other tabs too", async () => {
    const group = await createGroup(['Ann', 'Bob', 'Bob'], BRAWL);
    await group.host.ask({ type: 'kick', member: group.people[1].id, ban: true });
    expect(names(group)).toEqual(['Ann']);
  });

  test("of the host's own second tab does not shut the host out", async () => {
    const group = await createGroup(['Ann', 'Ann'], BRAWL);
    const [ann, second] = group.people;
    await ann.ask({ type: 'kick', member: second.id, ban: true });
    await ann.refresh();
    expect(ann.session.room?.host).toBe(ann.id);
  });

  test('of a client with no guest goes by its address, but spares those inside and every guest', async () => {
    const group = await createGroup(['Ann'], BRAWL);
    const join = (name) => group.join(name, { guest: undefined });
    const [pest, cy] = [await join('Pest'), await join('Cy')];
    await group.host.ask({ type: 'kick', member: pest.id, ban: true });
    await cy.refresh();
    await group.join('Di');
    expect([farewell(await join('Pest')), cy.session.status]).toEqual(['banned', 'open']);
    expect(names(group)).toEqual(['Ann', 'Cy', 'Di']);
  });

  test('is not what a plain kick does', async () => {
    const group = await createGroup(THREE, BRAWL);
    const [ann, bob] = group.people;
    await ann.ask({ type: 'kick', member: bob.id });
    expect([farewell(bob), (await group.join('Bob')).session.status]).toEqual(['kicked', 'open']);
  });
});

describe('a locked room', () => {
  test('admits only those who have been in it, also after a restart, until it is unlocked', async () => {
    const group = await createGroup(THREE, BRAWL);
    const [ann, bob, cy] = group.people;
    expect(await bob.ask({ type: 'configure', locked: true })).toMatch(/Only the host/);
    await ann.ask({ type: 'configure', locked: true });
    await bob.leave();
    await group.restart();
    await cy.refresh();
    await group.join('Bob');
    expect([group.room.locked, farewell(await group.join('Di')), names(group).sort()]).toEqual([
      true,
      'locked',
      THREE,
    ]);
    await ann.ask({ type: 'configure', locked: false });
    expect((await group.join('Di')).session.status).toBe('open');
  });

  test('keeps out someone who was removed', async () => {
    const group = await createGroup(THREE, BRAWL);
    await group.host.ask({ type: 'configure', locked: true });
    await group.host.ask({ type: 'kick', member: group.people[1].id });
    expect(farewell(await group.join('Bob'))).toBe('locked');
  });
});

test('whoever refreshes or arrives late is sent the last 30 lines of chat, straight after the welcome', async () => {
  const group = await createGroup(['Ann'], BRAWL);
  const [ann] = group.people;
  expect(ann.notices[1]).toEqual({ type: 'history', lines: [] });
  const lines = Array.from({ length: 32 }, (_, index) => ({ type: 'chat', text: `Line ${index}` }));
  for (const line of lines) await ann.ask(line);
  await ann.refresh();
  for (const { notices } of [ann, await group.join('Bob')]) {
    expect(notices.slice(0, 2)).toMatchObject([
      { type: 'welcome' },
      { type: 'history', lines: lines.slice(2).map((line) => ({ ...line, member: ann.id, name: 'Ann' })) },
    ]);
  }
});
