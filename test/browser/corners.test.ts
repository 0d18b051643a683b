// Each device plays the three tools, as far as the server's world shows their effect.
import { expect, onTestFinished, vi } from 'vitest';
import { vec } from '../../shared/engine/math/vec2.ts';
import { teamOf } from '../../shared/engine/mode/teams.ts';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { blocksOf } from '../../shared/modes/corners/blocks.ts';
import { CORNERS } from '../../shared/modes/corners/mode.ts';
import { isHooked } from '../../shared/physics/bodies/rope.ts';
import { spawnGnome } from '../../shared/physics/gnomes/gnome.ts';
import { serveBall } from '../../shared/physics/grid/ball.ts';
import { CHROMIUM, onPage, PHONE, until } from '../support/browser.ts';
import { finishLesson, LESSON_DEVICES } from '../support/lessons.ts';
import { testWith } from '../support/needs.ts';
import { SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

const soon = (read) => expect.poll(read, { timeout: 60_000 });

/** The player stands on the yard's west ledge, with the ball held still and a rival who does nothing. */
async function enterYard(device) {
  const bots = vi.spyOn(CORNERS.bots, 'create').mockReturnValue(() => NO_INPUT);
  onTestFinished(() => bots.mockRestore());
  const page = await game.openRoom({ mode: 'corners', map: 'yard', options: { length: 'long' } }, device);
  const { world } = [...game.server.registry.rooms.values()].at(-1).state.match;
  const seat = await until(page, ({ frame }) => frame.seat + 1).then((value) => value - 1);
  spawnGnome(world, 1 - seat, vec(44.5, 13));
  spawnGnome(world, seat, vec(3.5, 13.25));
  const roll = (x, y, dx, dy, waitTicks) =>
    serveBall(world, { id: 0, cell: vec(x, y), heading: vec(dx, dy), stepTicks: 8, waitTicks });
  roll(23, 10, 1, 1, 1e6);
  await until(page, ({ frame }, tick) => frame.confirmed.tick > tick, world.tick);
  const own = (table) => world.tables[table].find(({ id }) => id === seat);
  const block = () => blocksOf(world).find((candidate) => candidate.seat === seat);
  return { page, world, seat, roll, own, block };
}

async function expectShot({ own }, press, release) {
  await press();
  await soon(() => own('bow').drawnAt).toBeGreaterThan(0);
  await release();
  await soon(() => own('bow').shots).toBe(1);
}

async function expectLift({ own }, press) {
  const { y } = own('gnome');
  await press();
  await soon(() => isHooked(own('rope')) && own('gnome').y < y - 2 * 65536).toBe(true);
}

test('by keyboard and mouse, the block knocks the ball into a corner, and the bow and bungee work', async () => {
  const yard = await enterYard(SMALL);
  const { page, world, seat } = yard;
  const pointAt = (x, y) => onPage(page, vec(x, y)).then((place) => page.mouse.move(place.x, place.y));
  await pointAt(5.5, 12.5);
  await soon(yard.block).toMatchObject({ x: 5, y: 12 });
  await expectShot(
    yard,
    () => page.mouse.down(),
    () => page.mouse.up(),
  );

  // From the floor, a ball that rises past the block is turned down into the corner.
  spawnGnome(world, seat, vec(4.5, 25.25));
  await pointAt(5.5, 22.9);
  await soon(yard.block).toMatchObject({ x: 5, y: 22 });
  yard.roll(6, 24, -1, -1, 0);
  await soon(() => world.tables.team[teamOf(world, seat) - 1].hearts).toBeGreaterThanOrEqual(3);
  await until(page, ({ frame }) => frame.confirmed.tables.corner[2].takenAt > 0);

  yard.roll(23, 10, 1, 1, 1e6);
  spawnGnome(world, seat, vec(3.5, 13.25));
  await pointAt(3.5, 2);
  await soon(yard.block).toMatchObject({ y: 10 });
  await expectLift(yard, () => page.mouse.down({ button: 'right' }));
  await page.keyboard.down('KeyD');
  await soon(() => yard.own('gnome').vx).toBeGreaterThan(0);
});

test('by touch, the block places itself, and thumbs work the bow, the bungee and the feet', async () => {
  const yard = await enterYard(PHONE);
  const { page, world, seat } = yard;
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  const drag = async (locator, x, y) => {
    const box = await locator.boundingBox();
    const start = vec(box.x + box.width / 2, box.y + box.height / 2);
    await touch('touchStart', start);
    await touch('touchMove', vec(start.x + x, start.y + y));
  };
  const pad = (hasText) => page.locator('.touch-button', { hasText });

  // The ball waits, so that a slow machine has time to place the block.
  const ball = yard.roll(6, 11, -1, 1, 1e6);
  await until(page, ({ frame }) => frame.confirmed.tables.ball[0].x === 6);
  await soon(() =>
    [
      [5, 11],
      [6, 12],
      [5, 12],
    ].some(([x, y]) => yard.block()?.x === x && yard.block().y === y),
  ).toBe(true);
  ball.movedAt = world.tick - ball.stepTicks;
  await soon(() => ball.owner).toBe(seat);
  yard.roll(23, 10, 1, 1, 1e6);

  await expectShot(
    yard,
    () => drag(pad('Bow'), 40, 0),
    () => touch('touchEnd'),
  );
  await drag(page.locator('.touch-stick'), -40, 0);
  await soon(() => yard.own('gnome').x / 65536).toBeLessThan(2);
  await touch('touchEnd');
  await expectLift(yard, () => drag(pad('Bungee'), 0, -40));
});

test('by gamepad, the right stick places the block and aims the bow and the bungee', async () => {
  const yard = await enterYard(SMALL);
  const { page } = yard;
  const [LT, RT] = [6, 7];
  const set = (axes, down) =>
    page.evaluate(
      ([axes, down]) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === down }));
        navigator.getGamepads = () => [{ axes, buttons }];
      },
      [axes, down],
    );
  await set([0, 0, 1, 0]);
  await soon(yard.block).toMatchObject({ x: 6, y: 13 });
  await expectShot(
    yard,
    () => set([0, 0, 1, 0], RT),
    () => set([0, 0, 1, 0]),
  );
  await set([-1, 0, 0, 0]);
  await soon(() => yard.own('gnome').x / 65536).toBeLessThan(2);
  await expectLift(yard, () => set([0, 0, 0, -1], LT));
});

const ownPlace = ({ read }) =>
  read(({ tables }) => ({ x: tables.gnome[0].x / 65536, y: tables.gnome[0].y / 65536 }));

async function runEastTo({ move, runUntil }, x) {
  await move(1);
  await runUntil(({ tables }, x) => tables.gnome[0].x / 65536 >= x, x);
  await move(0);
}

/** A thumb has nothing to do, since its block places itself. */
const aimBlock = async ({ isTouch, pointAt, goal }) => isTouch || pointAt(await goal());

async function shootRival(player) {
  const { x, y } = await player.goal();
  await player.press('Bow', { at: { x, y: y - 0.5 }, from: await ownPlace(player) });
  await player.run(55);
  await player.release('Bow');
}

const LESSON_STEPS = [
  ({ move }) => move(1),
  aimBlock,
  (player) => runEastTo(player, 10.5).then(() => aimBlock(player)),
  async (player) => player.press('Bungee', { at: await player.goal(), from: await ownPlace(player) }),
  shootRival,
  shootRival,
  async (player) => {
    await runEastTo(player, 16);
    await player.runUntil(({ tick }) => tick > 420);
    await player.move(-1);
  },
];

for (const device of LESSON_DEVICES)
  test(`the lesson is finished by ${device}`, () => finishLesson(game, 'corners', device, LESSON_STEPS));
