import { expect, test } from 'vitest';
import { pack } from '../../../shared/engine/net/codec/msgpack.ts';
import { memberOf } from '../../../shared/engine/net/local-players.ts';
import { addLocalPlayer, removeLocalPlayer, setAway, setInput } from '../../../shared/engine/net/session.ts';
import { NO_INPUT } from '../../../shared/engine/world/input.ts';
import { createGroup, rowOf } from '../../support/simulated-group.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';
import { TINY_MODES, tapFor } from '../../support/tiny-modes.ts';

async function addLocals(group, { session }, ...names) {
  for (const [index, name] of names.entries()) addLocalPlayer(session, index + 1, name);
  await group.pass(300);
  return names.map((_, index) => memberOf(session, index + 1));
}

async function score(group, { session }, local, points) {
  for (const input of [tapFor(points), NO_INPUT]) {
    setInput(session, input, local);
    await group.pass(300);
  }
}

const removals = ({ notices }) => notices.filter(({ type }) => type === 'localRemoved');

test('each player on a socket has a name, a team, a row in the result and cup points', async () => {
  const group = await createGroup(['Ada', 'Eve'], { mode: 'league' });
  const [ada] = group.people;
  const [bo, cy] = await addLocals(group, ada, 'Bo', 'Cy');
  expect(bo).toMatchObject({ name: 'Bo', owner: ada.id, local: 1, away: false });
  await ada.ask({ type: 'configure', cup: { modes: ['league'], held: true } });
  await ada.ask({ type: 'rename', name: 'Cyd', local: 2 });
  await ada.ask({ type: 'team', team: 2, local: 2 });
  expect(memberOf(ada.session, 2)).toMatchObject({ name: 'Cyd', team: 2 });
  await group.start();
  await score(group, ada, 1, 7);
  await score(group, ada, 2, 30);
  const result = await group.finish();
  expect([ada, bo, cy].map((each) => rowOf(result, each).score)).toEqual([0, 7, 30]);
  expect(group.room.playlist.table.find(({ member }) => member === cy.id).points).toBeGreaterThan(0);
  expect((await ada.history()).map(({ row }) => row.member)).toEqual([ada.id]);
});

test('a socket is sent everything once, however many play on it', async () => {
  const group = await createGroup(['Ada', 'Eve'], { mode: 'brawl' });
  const [ada, eve] = group.people;
  await addLocals(group, ada, 'Bo', 'Cy', 'Di');
  await group.start();
  await eve.ask({ type: 'chat', text: 'Hello' });
  await group.pass(2000);
  expect(ada.notices.filter(({ type }) => type === 'chat')).toHaveLength(1);
  expect(ada.session.totals).toMatchObject({ keyframes: 1, diffs: eve.session.totals.diffs });
});

test('a bot stands in for a player who is away, until they are back', async () => {
  const group = await createGroup(['Ada'], { mode: 'brawl' });
  const [ada] = group.people;
  await addLocals(group, ada, 'Bo');
  await group.start();
  const scores = () => ada.session.replica.reader.world.tables.seat.map((seat) => seat.score);
  setAway(ada.session, 1, true);
  await group.pass(3000);
  expect(group.room.members.map(({ away }) => away)).toEqual([false, true]);
  setAway(ada.session, 1, false);
  await group.pass(600);
  const [own, byBot] = scores();
  expect([own, byBot > 1]).toEqual([0, true]);
  await score(group, ada, 1, 50);
  await group.pass(2000);
  expect(scores()).toEqual([0, byBot + 50]);
});

test('after a minute away in the lobby a further player is removed, and the first is still the host', async () => {
  const group = await createGroup(['Ada', 'Eve'], { mode: 'brawl' });
  const [ada] = group.people;
  const [bo] = await addLocals(group, ada, 'Bo');
  for (const local of [0, 1]) setAway(ada.session, local, true);
  await group.pass(61_000);
  expect(removals(ada)).toMatchObject([{ local: 1, reason: 'idle' }]);
  expect([group.seated(), group.host, ada.session.totals.drops]).toEqual([['Ada', 'Eve'], ada, 0]);
  expect(await addLocals(group, ada, 'Other')).toMatchObject([{ id: bo.id, name: 'Bo', away: false }]);
});

test.each(['lost socket', 'refresh', 'crash'])('after a %s everyone has their seat back', async (mishap) => {
  const group = await createGroup(['Ada'], { mode: 'brawl' });
  const [ada] = group.people;
  const before = await addLocals(group, ada, 'Bo', 'Cy');
  await group.start();
  await score(group, ada, 2, 100);
  await group.pass(1500);
  if (mishap === 'lost socket') ada.session.transport.socket.close();
  else if (mishap === 'refresh') await ada.refresh();
  else await group.restart('crash');
  if (mishap !== 'lost socket') await addLocals(group, ada, '', '');
  await group.pass(1000);
  await group.until(() => group.room.phase === 'play');
  expect([1, 2].map((local) => memberOf(ada.session, local))).toEqual(before);
  await score(group, ada, 2, 100);
  expect(rowOf(await group.finish(), before[1]).score).toBeGreaterThanOrEqual(200);
});

test('a new tab of the same browser takes back the first player, never a further one', async () => {
  const group = await createGroup(['Ada', 'Eve'], { mode: 'brawl' });
  const [ada] = group.people;
  await addLocals(group, ada, 'Bo');
  removeLocalPlayer(ada.session, 1);
  await group.pass(300);
  expect([group.seated(), removals(ada)]).toEqual([['Ada', 'Eve'], []]);
  expect((await group.join('Ada')).info).toMatchObject({ name: 'Ada 2' });
});

test('a kick removes one further player, and all go with the first', async () => {
  const group = await createGroup(['Eve', 'Ada'], { mode: 'brawl' });
  const [eve, ada] = group.people;
  const [bo] = await addLocals(group, ada, 'Bo', 'Cy');
  expect(await eve.ask({ type: 'host', member: bo.id })).toMatch(/shares a screen/);
  await eve.ask({ type: 'kick', member: bo.id });
  expect(removals(ada)).toMatchObject([{ local: 1, reason: 'kicked' }]);
  expect([group.seated(), ada.session.locals[1]]).toEqual([['Ada', 'Cy', 'Eve'], undefined]);
  expect(await ada.ask({ type: 'rename', name: 'X', local: 1 })).toMatch(/no longer/);
  await ada.leave();
  expect(group.seated()).toEqual(['Eve']);
});

test('a locked room admits further players only on the socket of its host', async () => {
  const group = await createGroup(['Eve', 'Ada'], { mode: 'brawl' });
  const [eve, ada] = group.people;
  await eve.ask({ type: 'configure', locked: true });
  await addLocals(group, ada, 'Bo');
  await addLocals(group, eve, 'Fay');
  expect(removals(ada)).toMatchObject([{ local: 1, reason: 'locked' }]);
  expect(group.seated()).toEqual(['Ada', 'Eve', 'Fay']);
});

test.each([
  [4, []],
  [1, ['flood']],
])('with %i on a socket, 240 packets a second drop it for %j', async (count, dropped) => {
  const server = createSimulatedServer({ modes: TINY_MODES });
  const { players } = await server.play({ mode: 'brawl' });
  const [{ session, wire }] = players;
  for (let local = 1; local < count; local++) addLocalPlayer(session, local, '');
  for (let frame = 0; frame < 15 * 60; frame++) {
    for (let sent = 0; sent < 4; sent++) wire.send(pack([4, 3, [2, -1, 0, 0]]));
    await server.run(1000 / 60);
  }
  expect(server.seen.dropped).toEqual(dropped);
});

test.each([[[4, 4, [2, 1, 0, 0]]], [[4, 1, 7]], [[4, 1, [2, 1, 0]]], [{ type: 'addLocal', local: 0 }]])(
  '%j is malformed',
  async (message) => {
    const server = createSimulatedServer({ modes: TINY_MODES });
    const { players } = await server.play({ mode: 'brawl' });
    players[0].wire.send(pack(message));
    await server.run(100);
    expect(server.seen).toMatchObject({ dropped: ['malformed'], errors: [] });
  },
);
