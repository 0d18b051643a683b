import { expect, onTestFinished, vi } from 'vitest';
import { positionOf, setPosition } from '../../shared/engine/math/fixed.ts';
import { vec } from '../../shared/engine/math/vec2.ts';
import { all, only } from '../../shared/engine/world/entities.ts';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { formatTime } from '../../shared/engine/world/units.ts';
import { SWING } from '../../shared/modes/swing/mode.ts';
import { CHECKPOINT, RACER, raceTicks, spawnBall } from '../../shared/modes/swing/state.ts';
import { Mount } from '../../shared/physics/bodies/body.ts';
import { CHROMIUM, onPage, read, until } from '../support/browser.ts';
import { finishLesson, LESSON_DEVICES } from '../support/lessons.ts';
import { testWith } from '../support/needs.ts';
import { shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

test('a player hooks by mouse, reels by key, finishes, and finds their time after a reload', async () => {
  // On a busy machine the page can fall silent, and the bot that stands in must not race off.
  vi.spyOn(SWING.bots, 'create').mockReturnValue(() => NO_INPUT);
  onTestFinished(() => vi.restoreAllMocks());
  const { server, openRoom } = game;
  const page = await openRoom({ mode: 'swing', map: 'meadow' });
  const keel = await onPage(page, vec(29, 19));
  await page.mouse.move(keel.x, keel.y);
  await page.mouse.down();
  await page.keyboard.down('KeyW');
  await until(page, ({ frame }) => frame.confirmed.tables.rope[0]?.rest === 2 * 65536);
  await page.keyboard.up('KeyW');
  await page.keyboard.down('KeyS');
  await until(page, ({ frame }) => frame.confirmed.tables.rope[0]?.rest > 10 * 65536);
  await page.keyboard.up('KeyS');
  await page.mouse.up();
  await until(page, ({ frame }) => frame.confirmed.tables.rope.length === 0);

  // Swinging a course through is tested without a browser. Here the ball is carried from hoop to hoop.
  const { match } = [...server.registry.rooms.values()][0].state;
  for (const checkpoint of all(match.world, CHECKPOINT).slice(1)) {
    const ball = spawnBall(match.world, only(match.world, RACER));
    ball.mount = Mount.Falls;
    setPosition(ball, positionOf(checkpoint));
    await until(page, ({ frame }, id) => frame.confirmed.tables.racer[0].passed >= id, checkpoint.id);
  }
  await page.getByRole('heading', { name: /Finished in/ }).waitFor();
  const time = formatTime(raceTicks(match.world, only(match.world, RACER)));
  await page.getByRole('button', { name: `Firefly Meadow ${time}` }).waitFor();
  await page.reload();
  await page.getByRole('button', { name: `Firefly Meadow ${time}` }).waitFor();

  await page.getByRole('button', { name: /Windmill Bay/ }).click();
  await until(page, ({ frame }) => frame.world.setup.map === 'bay');
  expect(await read(page, ({ session }) => session.totals.desyncs)).toBe(0);
});

async function hook({ press, read }, x, y) {
  const from = positionOf(await read(({ tables }) => tables.body[0] ?? tables.checkpoint[0]));
  await press('Hook', { from, at: vec(from.x + x, from.y + y) });
}

const swingOnce = (player) => hook(player, 7, -8);

/** It holds and lets go to a beat, with no regard to where the ball is. */
async function swingOn(player) {
  for (let swings = 0; swings < 40; swings++) {
    await swingOnce(player);
    if (await player.run(40)) return;
    await player.release();
    if (await player.run(15)) return;
  }
}

async function reelUp(player) {
  await hook(player, 0, -6);
  await player.move(0, -1);
}

for (const device of LESSON_DEVICES) {
  test(`the lesson is finished by ${device}`, () =>
    finishLesson(game, 'swing', device, [swingOnce, swingOn, swingOn, reelUp, swingOn]));
}
