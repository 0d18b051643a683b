import { expect, test } from 'vitest';
import { subjectOf } from '../../../shared/engine/mode/device.ts';
import { pack } from '../../../shared/engine/net/codec/msgpack.ts';
import { CONTROLLER_INPUT, INPUT } from '../../../shared/engine/net/protocol.ts';
import { find, SEAT } from '../../../shared/engine/world/entities.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { chunksTouching } from '../../../shared/engine/world/layer.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { FIREFIGHTER, placeFirefighter } from '../../../shared/modes/wildfire/state.ts';
import { createGroup, crowdOf, rowOf } from '../../support/simulated-group.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';
import { createTinyMode } from '../../support/tiny-modes.ts';

const CONTROLS = [{ button: Button.Primary, label: 'Tap', aims: true }];

/** A tap scores ten points for a stick that is pushed fully right, and counts as a hit on the player. */
function withController(mode) {
  const read = (_, { buttons, stick }) => ({ buttons, aimX: Math.round(10 * (stick?.x ?? 0)), aimY: 0 });
  const hitSeat = subjectOf(mode.eventCounts.taps.event);
  return { ...mode, controller: { controls: () => CONTROLS, mapping: { createState() {}, read }, hitSeat } };
}

const TINY = [
  withController(createTinyMode('duel', { max: 2, ticks: 600 })),
  withController(createTinyMode('league', { max: 8, hasTeams: true, ticks: 600 })),
  createTinyMode('plain', { max: 2 }),
];

/** A big screen, which is the host, and a controller for each name. */
async function gather(names, request, modes = TINY) {
  const group = await createGroup([], request, { modes });
  const screen = await group.join('Screen', { spectate: true });
  await screen.ask({ type: 'bigScreen', on: true });
  const phones = [];
  for (const name of names) phones.push(await group.join(name, { controller: true }));
  return { group, screen, phones };
}

const hold = (phone, buttons, x = 0, y = 0) => phone.send([CONTROLLER_INPUT, buttons, x, y]);
const matchOf = ({ server, code }) => server.registry.rooms.get(code).state.match;
const seatOf = (group, phone) => find(matchOf(group).world, SEAT, phone.info.seat);
const received = ({ notices }, wanted) => notices.filter(({ type }) => type === wanted);

async function tap(group, phone, x) {
  hold(phone, Button.Primary, x);
  hold(phone, 0, x);
  await group.pass(300);
}

test("a controller plays by the mode's mapping, is told of its hits, and is sent no world", async () => {
  const { group, screen, phones } = await gather(['Ada', 'Bo'], { mode: 'league' });
  const [ada, bo] = phones;
  expect(group.room.members).toMatchObject([
    { bigScreen: true, seat: -1 },
    { controller: true },
    { controller: true },
  ]);
  await screen.ask({ type: 'configure', cup: { modes: ['league'], held: true } });
  await group.start();
  await ada.ask({ type: 'team', team: 2 });
  expect(ada.session.room.playing).toEqual({ controls: CONTROLS, team: 1 });
  await tap(group, ada, 100);
  await tap(group, ada, 50);
  const result = await group.finish();
  expect(phones.map((phone) => rowOf(result, phone).score)).toEqual([15, 0]);
  expect(phones.map((phone) => received(phone, 'hit').length)).toEqual([2, 0]);
  expect(ada.session.totals).toMatchObject({ keyframes: 0, diffs: 0 });
  expect(ada.session.room).toMatchObject({
    members: [{ id: screen.id }, { id: ada.id }],
    result: { ranking: [{ member: ada.id, outcome: 'won' }] },
    playlist: { table: [{ member: ada.id, points: 10 }] },
  });
  expect(bo.session.room.playing).toBeUndefined();
  expect(await ada.history()).toHaveLength(1);
});

test('a mode that says nothing of controllers gets their buttons as they are, until they fall silent', async () => {
  const { group, phones } = await gather(['Ada'], { mode: 'plain' });
  const [ada] = phones;
  await group.start();
  expect(ada.session.room.playing.controls.map(({ label }) => label)).toContain('Jump');
  hold(ada, Button.Left | Button.Point, 100);
  await group.pass(800);
  expect(seatOf(group, ada)).toMatchObject({ buttons: Button.Left, aimX: 0 });
  await group.pass(200);
  expect(seatOf(group, ada).buttons).toBe(0);
  hold(ada, Button.Left);
  await group.pass(50);
  expect(seatOf(group, ada).buttons).toBe(Button.Left);
});

test('the big screen has a press before the tick that applies it, and a burst of presses costs one relay', async () => {
  const server = createSimulatedServer({ modes: TINY, link: { roundTripMs: 2, jitterMs: 0 } });
  const { room, players } = await server.play({ mode: 'duel' }, 1, { spectate: true });
  const [screen, phone] = [players[0], server.join(room, { controller: true })];
  await server.run(500);
  const { world } = room.state.match;
  const { seat } = room.members.find(({ role }) => role === 'controller');
  const heard = [];
  screen.onMessage = () => {
    const last = screen.session.replica.reader.relayed[seat]?.at(-1);
    if (last?.buttons === Button.Jump && last.stamp > world.tick) heard.push(last.stamp - world.tick);
  };
  for (let press = 0; press < 60; press++)
    phone.ask([CONTROLLER_INPUT, press % 2 ? Button.Left : Button.Jump, 0, 0]);
  await server.run(300);
  expect(heard).toEqual([1]);
  expect(find(world, SEAT, seat).buttons).toBe(Button.Left);
  expect(server.seen).toMatchObject({ errors: [], desyncs: 0 });
});

test('a bot stands in for a lost controller, and both roles outlast a refresh and a crash', async () => {
  const { group, screen, phones } = await gather(['Ada'], { mode: 'duel' });
  const [ada] = phones;
  await group.start();
  await ada.closeTab();
  await group.until(() => seatOf(group, ada).score > 0);
  expect(ada.info).toMatchObject({ away: true, controller: true });
  await ada.refresh();
  await group.pass(1000);
  await group.restart('crash');
  await group.until(() => group.room.phase === 'play');
  expect([screen.info, ada.info]).toMatchObject([
    { bigScreen: true, seat: -1 },
    { controller: true, away: false },
  ]);
  const before = seatOf(group, ada).score;
  await tap(group, ada, 100);
  expect(seatOf(group, ada).score).toBe(before + 10);
});

test('a controller becomes a screen as the same member, and waits in the queue like anyone', async () => {
  const { group, phones } = await gather(['Ada', 'Bo', 'Cy', 'Di'], { mode: 'duel' });
  const [ada, , cy] = phones;
  await group.start();
  expect(cy.session.room).toMatchObject({ queue: [cy.id] });
  await tap(group, cy, 100);
  const page = await group.join('Ada', { token: ada.session.token });
  await page.score(7);
  expect([page.id, page.info.controller, page.session.totals.keyframes]).toEqual([ada.id, undefined, 1]);
  expect((await group.finish()).ranking.map(({ score }) => score)).toEqual([7, 0]);
  expect(group.seated()).toEqual(['Cy', 'Di']);
});

test('a room has one big screen, which gets no seat by coming back', async () => {
  const { group, screen, phones } = await gather(['Ada'], { mode: 'league' });
  const eve = await group.join('Eve');
  const claim = { type: 'bigScreen', on: true };
  expect(await eve.ask(claim)).toBe('This room has a big screen already.');
  expect(await phones[0].ask(claim)).toBe('A controller cannot be the big screen.');
  expect(await phones[0].ask({ type: 'addLocal', local: 1, name: 'Bo' })).toBe(
    'A controller has only one player.',
  );
  await screen.leave();
  const back = await group.join('Screen');
  expect(back.info).toMatchObject({ id: screen.id, bigScreen: true, seat: -1 });
  await back.closeTab();
  expect(await eve.ask(claim)).toBeUndefined();
  expect(eve.session.room.members.filter(({ bigScreen }) => bigScreen)).toMatchObject([{ id: eve.id }]);
});

test.each([
  ['a stick out of range', true, [CONTROLLER_INPUT, 0, 101, 0], 'two axes'],
  ['a fraction of a button', true, [CONTROLLER_INPUT, 0.5, 0, 0], 'two axes'],
  ['a missing axis', true, [CONTROLLER_INPUT, 0, 0], 'two axes'],
  ['a stamped input from a controller', true, [INPUT, 1, 0, 0], 'no clock'],
  ["a controller's packet from a page", false, [CONTROLLER_INPUT, 0, 0, 0], 'as a controller'],
])('%s closes that socket and says why', async (_, controller, packet, cause) => {
  const server = createSimulatedServer({ modes: TINY });
  const { session, wire } = server.join(await server.open({ mode: 'duel' }), { controller });
  await server.until(() => session.room);
  wire.send(pack(packet));
  await server.until(() => session.goodbye);
  expect(session.goodbye).toMatchObject({ reason: 'malformed', message: expect.stringContaining(cause) });
});

test('a controller hears nothing of other people coming, chatting and going', async () => {
  const { group, phones } = await gather(['Ada'], { mode: 'league' });
  const before = received(phones[0], 'room').length;
  for (const name of crowdOf(10)) await group.join(name);
  await group.people.at(-1).ask({ type: 'chat', text: 'Hello' });
  await group.people.at(-1).leave();
  expect([received(phones[0], 'room').length, received(phones[0], 'chat')]).toEqual([before, []]);
});

test("in a streamed world the big screen is sent each controller's surroundings", {
  tags: 'slow',
}, async () => {
  const { group, screen, phones } = await gather(['Ada', 'Bo'], { mode: 'wildfire' }, MODES);
  await group.start();
  const { world } = matchOf(group);
  const corners = [
    { x: 3, y: 3 },
    { x: world.width - 4, y: world.height - 4 },
  ];
  const [stream] = [...group.server.registry.connections].map((each) => each.stream);
  const areHeld = () =>
    corners.map((at) => stream.heldChunks.has(chunksTouching(world, { ...at, width: 1, height: 1 })[0]));
  expect(areHeld()).toContain(false);
  for (const [index, { info }] of phones.entries())
    placeFirefighter(find(world, FIREFIGHTER, info.seat), corners[index]);
  await group.pass(500);
  expect([areHeld(), screen.session.totals.desyncs]).toEqual([[true, true], 0]);
});
