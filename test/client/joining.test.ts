// Whose each device is, against the real server on a fake clock.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  createJoining,
  hearMessage,
  join,
  keySetOf,
  leave,
  padOf,
  updateJoining,
} from '../../client/input/joining.ts';
import { heldInputs, pollPads } from '../../client/input/pads.ts';
import { endSession } from '../../shared/engine/net/session.ts';
import { installPads, PAD } from '../support/pads.ts';
import { createSimulatedServer } from '../support/simulated-server.ts';

beforeEach(() => {
  vi.stubGlobal('navigator', {});
  installPads();
  pollPads(0);
});
afterEach(() => vi.unstubAllGlobals());

async function openPage(request = { mode: 'swing' }, hello = {}) {
  const server = createSimulatedServer();
  const room = await server.open(request);
  const page = { server, room, usesPad: false };
  page.load = async (more) => {
    const player = server.join(room, { ...more, onMessage: (message) => hearMessage(page.joining, message) });
    Object.assign(page, {
      ask: player.ask,
      session: player.session,
      joining: createJoining(player.session, () => {}),
    });
    player.beforeFrame = () => {
      pollPads(server.clock.nowMs());
      updateJoining(page.joining, page.usesPad, server.clock.nowMs());
    };
    await server.run(100);
  };
  page.press = async (index, button = PAD.A, ms = 50) => {
    if (!pads[index]) plugPad(index);
    for (const pressed of [true, false]) {
      pads[index].buttons[button].pressed = pressed;
      await server.run(ms);
    }
  };
  page.people = () => page.session.room.members.filter(({ bot }) => !bot);
  page.padIndices = () => [0, 1, 2, 3].map((local) => padOf(page.joining, local)?.index);
  page.start = async () => {
    page.ask({ type: 'start' });
    await server.run(100);
  };
  await page.load(hello);
  return page;
}

test('a lone player stays one player, whatever they press, and on a second pad once the first has gone', async () => {
  const page = await openPage();
  for (let button = 0; button < 17; button++) await page.press(0, button);
  pads[0] = null;
  await page.press(1);
  expect([page.people().length, page.padIndices()[0]]).toEqual([1, 1]);
});

test('a pad that a driver shows twice is one pad', async () => {
  const page = await openPage();
  plugPad(0);
  plugPad(1, { id: 'Wireless Controller', mapping: '' });
  pads[1].buttons = pads[0].buttons;
  for (const _ of [1, 2]) await page.press(0);
  expect(page.people()).toHaveLength(1);
});

test('holding Start gives the first pad to a new player', async () => {
  const page = await openPage();
  await page.press(0, PAD.START, 1000);
  expect(page.padIndices()).toEqual([undefined, 0, undefined, undefined]);
  expect(page.people().map(({ name }) => name)).toEqual(['Player', 'Player 2']);
});

test('further pads join with a press that does nothing else, and a fifth player is told why not', async () => {
  const page = await openPage();
  await page.press(0);
  plugPad(1);
  pads[1].buttons[PAD.A].pressed = true;
  await page.server.run(50);
  expect(heldInputs(padOf(page.joining, 1))).toEqual([]);
  for (const index of [2, 3, 4]) await page.press(index);
  expect([page.people().length, page.padIndices()]).toEqual([4, [0, 1, 2, 3]]);
  expect(page.joining.notice.text).toMatch(/^One screen holds 4 players/);
  leave(page.joining, 2);
  await page.press(4);
  expect([page.people().length, page.padIndices()]).toEqual([4, [0, 1, 4, 3]]);
});

test('on a page that only watches, the first pad is a new player', async () => {
  const page = await openPage(undefined, { spectate: true });
  await page.press(0);
  expect(page.people().map(({ seat }) => seat >= 0)).toEqual([false, true]);
});

test('an unplugged pad leaves its seat to a bot, and takes it back under another index', async () => {
  const page = await openPage();
  for (const index of [0, 1]) await page.press(index);
  await page.start();
  page.usesPad = true;
  pads.fill(null);
  await page.server.run(100);
  expect(page.people().map(({ away }) => away)).toEqual([true, true]);
  expect(page.joining.notice.text).toMatch(/^Player 2's gamepad is unplugged/);
  plugPad(1);
  plugPad(3);
  await page.server.run(100);
  expect(page.people().map(({ away }) => away)).toEqual([false, false]);
  expect(page.padIndices()).toEqual([3, 1, undefined, undefined]);
});

test('a first player who goes on with the keyboard takes their seat back', async () => {
  const page = await openPage();
  await page.press(0);
  await page.start();
  pads[0] = null;
  for (const usesPad of [true, false]) {
    page.usesPad = usesPad;
    await page.server.run(100);
    expect(page.people()[0].away).toBe(usesPad);
  }
});

test('a refresh brings the same members back, and a pad finds its own again', async () => {
  const page = await openPage();
  join(page.joining, 'keys');
  await page.press(2);
  const ids = page.people().map(({ id }) => id);
  endSession(page.session);
  pads.fill(null);
  await page.load({ token: page.session.token });
  expect(page.people().map(({ id, away }) => [id, away])).toEqual(ids.map((id, local) => [id, local === 2]));
  await page.press(2);
  expect(page.people().map(({ away }) => away)).toEqual([false, false, false]);
  expect([0, 1, 2].map((local) => keySetOf(page.joining, local))).toEqual(['first', 'second', null]);
});

test('in a style with one seat the newcomer waits, is told why, and takes no keys', async () => {
  const page = await openPage({ mode: 'caves', options: { style: 'campaign' } });
  join(page.joining, 'keys');
  await page.server.run(100);
  expect(page.joining.notice.text).toMatch(/^Player 2 waits in the queue, since this style has one seat/);
  expect(keySetOf(page.joining, 0)).toBe('whole');
});

test('a player whom the host removes is named, and their pad is free again', async () => {
  const page = await openPage();
  for (const index of [0, 1]) await page.press(index);
  page.ask({ type: 'kick', member: page.people()[1].id });
  await page.server.run(100);
  expect(page.joining.notice.text).toMatch(/^Player 2 is out of the room\. .*host/);
  expect(page.padIndices()[1]).toBeUndefined();
});
