// Touch alone, and a gamepad alone, play every mode, as far as the server's world shows the effect.

import { expect } from 'vitest';
import { Button, NO_INPUT } from '../../shared/engine/world/input.ts';
import { MODES } from '../../shared/modes/index.ts';
import { Hook } from '../../shared/physics/bodies/rope.ts';
import { CHROMIUM, onPage, PHONE, read, until } from '../support/browser.ts';
import { touchOn } from '../support/controllers.ts';
import { testWith } from '../support/needs.ts';
import { button, SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

const [RIGHT, UP_RIGHT, UP_LEFT] = [
  [1, 0],
  [0.6, -0.8],
  [-0.6, -0.8],
];

async function fingersOn(page) {
  const thumb = await touchOn(page);
  return { ...thumb, pointAt: async (place) => thumb.touch('touchStart', await onPage(page, place)) };
}

function gamepadOn(page) {
  const [BACK, LT, RT] = [8, 6, 7];
  const indices = { Bow: RT, Shoot: RT, Hook: RT, Hose: RT, Bungee: LT, Restart: BACK };
  const set = (axes, down) =>
    page.evaluate(
      ([axes, down]) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === down }));
        navigator.getGamepads = () => [{ axes, buttons }];
      },
      [axes, down],
    );
  return {
    move: (way) => set([...way, 0, 0]),
    use: (label, way = [0, 0]) => set([0, 0, ...way], indices[label]),
    letGo: () => set([0, 0, 0, 0]),
  };
}

const soon = (value) => expect.poll(value, { timeout: 60_000, interval: 20 });

async function walk({ device, own }, table, way = RIGHT) {
  const { x } = await own(table);
  await device.move(way);
  await soon(async () => (await own(table)).x).toBeGreaterThan(x);
  await device.letGo();
}

async function shoot({ device, own }, label) {
  await device.use(label, UP_LEFT);
  await soon(async () => (await own('bow')).drawnAt).toBeGreaterThan(0);
  await soon(async () => (await own('seat')).aimX).toBeLessThan(0);
  await device.letGo();
  await soon(async () => (await own('bow')).shots).toBeGreaterThan(0);
}

const PLAYS = {
  async corners(player) {
    await shoot(player, 'Bow');
    await walk(player, 'gnome');
  },
  async archery(player) {
    await shoot(player, 'Shoot');
    await walk(player, 'gnome');
  },
  async ricochet(player) {
    const { device, own } = player;
    // On a slant, a block slides past whatever stands beside it.
    if (!device.pointAt) return walk(player, 'block', UP_RIGHT);
    const { x, y } = await own('block');
    await device.pointAt({ x: x + 3.5, y: y + 0.5 });
    await soon(async () => (await own('block')).x).toBeGreaterThan(x);
    await device.letGo();
  },
  async caves(player) {
    const { device, own } = player;
    await soon(async () => (await own('hero')).life).toBeGreaterThan(0);
    const { x, life } = await own('hero');
    await walk(player, 'hero');
    await device.use('Restart');
    await soon(() => own('hero')).toMatchObject({ x, life: life + 1 });
    await device.letGo();
  },
  async swing({ device, own }) {
    const { x } = await own('body');
    await device.use('Hook', UP_RIGHT);
    await soon(async () => (await own('rope'))?.hook).toBeGreaterThan(Hook.Flying);
    await soon(async () => (await own('body')).x).toBeGreaterThan(x);
    await device.letGo();
    await soon(() => own('rope')).toBeUndefined();
    await device.move(UP_LEFT);
    await soon(async () => (await own('seat')).buttons).toBe(Button.Up | Button.Left);
    await device.letGo();
  },
  async wildfire(player) {
    const { device, own } = player;
    await walk(player, 'gnome');
    await device.use('Hose', UP_LEFT);
    await soon(async () => (await own('gnome')).readyAt).toBeGreaterThan(0);
    await soon(async () => (await own('seat')).aimX).toBeLessThan(0);
    await device.letGo();

    // An old aim must not keep the hose from pointing ahead again.
    await soon(async () => (await own('seat')).buttons).toBe(0);
    if (device.pointAt) await device.use('Hose');
    await soon(() => own('seat')).toMatchObject({ aimX: 0, aimY: 0 });
  },
};

async function playEveryMode(screen, deviceOn) {
  const page = await game.newPage(screen);
  const own = (table) =>
    read(
      page,
      ({ frame }, table) => frame.confirmed.tables[table].find(({ id }) => id === frame.seat),
      table,
    );
  const device = await deviceOn(page);
  const { code, url } = await game.server.openRoom({ mode: 'ricochet' });
  await page.goto(url);
  for (const { title, rules } of MODES.filter((mode) => mode.rules.name in PLAYS)) {
    await button(page, title).click();
    await page.getByRole('heading', { name: title, exact: true }).waitFor();
    game.server.registry.rooms.get(code).seed = 7;
    await button(page, 'Start').click();
    await until(
      page,
      ({ frame }, mode) => frame.world.setup.mode === mode && frame.phase === 'play' && !frame.countdownTicks,
      rules.name,
    );
    // A rival's arrow would spoil a draw.
    const { occupants } = game.server.registry.rooms.get(code).state.match;
    for (const occupant of occupants) occupant.bot &&= { ...occupant.bot, think: () => NO_INPUT };
    await PLAYS[rules.name]({ device, own });
    await page.keyboard.press('Escape');
    await button(page, 'Lobby').dispatchEvent('click');
  }
}

test('touch alone plays every mode on a phone', () => playEveryMode(PHONE, fingersOn));
test('a gamepad alone plays every mode', () => playEveryMode(SMALL, gamepadOn));
